package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"time"

	"railpool/bench/load"
	"railpool/bench/rig"
)

const (
	warmUp         = 500 * time.Millisecond
	sampleInterval = 200 * time.Millisecond
)

type step = func(c *load.Client, n int)

// play runs plans whose figures do not matter, but whose bad answers do.
func (s *session) play(ctx context.Context, plans ...load.Plan) (*load.Result, error) {
	result, err := s.target.Run(ctx, plans...)
	if err != nil {
		return nil, err
	}
	s.row.noteBad(result)
	if result.Good(load.All) == 0 {
		return nil, errors.Join(fmt.Errorf("no answer was good: %s", result.FirstBad), ctx.Err())
	}
	return result, ctx.Err()
}

// sustain warms the product up, and then measures a step at full speed for the length of a run.
func (s *session) sustain(ctx context.Context, connections int, do step) (*load.Result, error) {
	if _, err := s.play(ctx, load.Plan{Connections: connections, Duration: warmUp, Step: do}); err != nil {
		return nil, err
	}
	return s.measure(ctx, "", load.All, load.Plan{Connections: connections, Duration: s.duration(), Step: do})
}

// measure runs plans and notes the figures of one kind of answer. A load's
// main phase has no name; another's name goes before each of its figures.
func (s *session) measure(ctx context.Context, phase string, kind load.Kind, plans ...load.Plan) (*load.Result, error) {
	return s.meter(ctx, phase, kind, func() (*load.Result, error) { return s.play(ctx, plans...) })
}

func (s *session) meter(ctx context.Context, phase string, kind load.Kind, work func() (*load.Result, error)) (*load.Result, error) {
	note := func(name string, value float64) {
		if phase != "" {
			name = phase + ": " + name
		}
		s.row.note(name, value)
	}
	countersBefore, err := s.counters(ctx)
	if err != nil {
		return nil, err
	}
	profiled := s.startProfile(ctx, phase)
	before := processes()
	result, err := work()
	used := cpuSince(before)
	if err := errors.Join(err, <-profiled); err != nil {
		return nil, err
	}
	note(rateFigure, result.Rate(kind))
	note(p50Figure, result.Millis(kind, 50))
	note(p99Figure, result.Millis(kind, 99))
	for _, u := range used {
		note("CPU µs/request, "+u.Name, float64(u.CPU.Microseconds())/float64(result.Good(load.All)))
	}
	counters, err := s.counters(ctx)
	grown := func(name string) float64 { return counters[name] - countersBefore[name] }
	if batches := grown("railpool_commit_batch_jobs_count"); batches > 0 {
		note("jobs/batch", grown("railpool_commit_batch_jobs_sum")/batches)
		note("ms/batch", 1000*grown("railpool_commit_batch_seconds_sum")/batches)
		note("commit retries", grown("railpool_commit_retries_total"))
		note("remaining documents written/s", grown("railpool_remaining_writes_total")/result.Elapsed.Seconds())
		note("remaining lag at the end, s", counters[lagMetric])
	}
	return result, err
}

func (s *session) counters(ctx context.Context) (map[string]float64, error) {
	if s.node == nil {
		return nil, nil
	}
	return s.node.scrape(ctx)
}

// startProfile saves a CPU profile of railpool as long as a run, if one is due.
func (s *session) startProfile(ctx context.Context, phase string) <-chan error {
	done := make(chan error, 1)
	if s.profile == "" || s.node == nil || s.row.runs > 1 {
		close(done)
		return done
	}
	name := s.row.load.name
	if phase != "" {
		name += "-" + phase
	}
	go func() {
		profile, err := rig.Fetch(ctx, s.node.metrics, fmt.Sprint("/debug/pprof/profile?seconds=", math.Ceil(s.seconds)))
		if err == nil {
			err = errors.Join(os.MkdirAll(s.profile, 0o750), os.WriteFile(filepath.Join(s.profile, name+".prof"), profile, 0o600))
		}
		done <- err
	}()
	return done
}

// watch samples a value until the returned function is called, which notes its peak.
func (s *session) watch(name string, sample func() (float64, error)) func() error {
	stop, stopped := make(chan struct{}), make(chan error)
	peak := 0.0
	go func() {
		for {
			value, err := sample()
			if err != nil {
				stopped <- err
				return
			}
			peak = max(peak, value)
			select {
			case <-stop:
				stopped <- nil
				return
			case <-time.After(sampleInterval):
			}
		}
	}()
	return func() error {
		close(stop)
		err := <-stopped
		if err == nil {
			s.row.note(name, peak)
		}
		return err
	}
}

// whoseTurn says which of two rivals has the nth turn. They take it in turn to go first, so that a drift favours neither.
func whoseTurn(n int) int { return (n + n/2) % 2 }

// timed notes how long some work takes.
func (s *session) timed(name string, work func() error) error {
	start := time.Now()
	err := work()
	if err == nil {
		s.row.note(name+", s", time.Since(start).Seconds())
	}
	return err
}

func (s *session) timeCommand(ctx context.Context, name string, args ...string) error {
	return s.timed(name, func() error { return s.node.run(ctx, args...) })
}
