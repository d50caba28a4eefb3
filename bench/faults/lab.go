package main

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"railpool/bench/rig"
	"railpool/internal/store/mongod"
)

// rowLimit bounds one row, and with it all load.
const rowLimit = 15 * time.Minute

// lab is what all rows share.
type lab struct {
	seed           uint64
	short          bool
	dir            string
	binary, mongod string
	common         func() (*deployment, error) // a one-member replica set, for rows that do it no harm
	sites          atomic.Int64
	cleanups
}

func newLab(ctx context.Context, seed uint64, short bool) (_ *lab, err error) {
	l := &lab{seed: seed, short: short}
	if l.mongod, err = mongod.Install(ctx, io.Discard); err != nil {
		return nil, err
	}
	if l.dir, err = os.MkdirTemp("", "faults"); err != nil {
		return nil, err
	}
	l.common = sync.OnceValues(func() (*deployment, error) { return l.replicaSet(ctx, &l.cleanups, 1) })
	if l.binary, err = rig.Build(ctx, "cmd/railpool", l.dir); err != nil {
		return nil, errors.Join(err, l.close(false))
	}
	return l, nil
}

func (l *lab) close(keepLogs bool) error {
	l.cleanUp()
	if keepLogs {
		return nil
	}
	return os.RemoveAll(l.dir)
}

// either chooses by the form of the run.
func either[T any](t *trial, full, short T) T {
	if t.short {
		return short
	}
	return full
}

// cleanups are run last to first.
type cleanups struct {
	mu   sync.Mutex
	list []func()
}

func (c *cleanups) add(f func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.list = append(c.list, f)
}

func (c *cleanups) cleanUp() {
	for _, f := range slices.Backward(c.list) {
		f()
	}
}

// trial is one run of one row.
type trial struct {
	*lab
	name    string
	own     cleanups
	figures []figure
}

// figure is one line of the table.
type figure struct {
	what, measured, target string
	missed                 bool
}

func (l *lab) try(ctx context.Context, r row) ([]figure, error) {
	t := &trial{lab: l, name: r.name}
	defer t.own.cleanUp()
	limit := either(t, rowLimit, rowLimit/3)
	if r.form == onRequest {
		limit = 4 * rowLimit
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	err := r.run(ctx, t)
	return t.figures, err
}

// random returns one of the row's seeded streams.
func (t *trial) random(stream string) *rand.Rand {
	return rand.New(rand.NewPCG(t.seed, uint64(crc32.ChecksumIEEE([]byte(t.name+stream)))))
}

func (t *trial) folder(name string) (string, error) {
	dir := filepath.Join(t.dir, t.name+"-"+name)
	return dir, os.MkdirAll(dir, 0o700)
}

func (t *trial) note(what, format string, args ...any) {
	t.figures = append(t.figures, figure{what: what, measured: fmt.Sprintf(format, args...)})
}

// within reports a percentile of some times against its limit.
func (t *trial) within(what string, times []time.Duration, percentile int, limit time.Duration) {
	slices.Sort(times)
	at := func(p int) time.Duration { return times[max(0, (len(times)*p+99)/100-1)].Round(time.Millisecond) }
	measured, name := at(percentile).String(), fmt.Sprint("p", percentile)
	if percentile == 100 {
		name = "worst"
	}
	if len(times) > 1 {
		measured = fmt.Sprintf("%s %s, median %s of %d", name, measured, at(50), len(times))
	}
	t.figures = append(t.figures, figure{what, measured, limit.String(), at(percentile) > limit})
}

// asTest lends a trial to the fake gateways, which use only these two of a test's methods.
type asTest struct {
	testing.TB
	ctx   context.Context
	trial *trial
}

func (a asTest) Context() context.Context { return a.ctx }
func (a asTest) Cleanup(f func())         { a.trial.own.add(f) }

// pause reports whether ctx outlasts a sleep.
func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
	return ctx.Err() == nil
}

// eventually repeats a check until it passes, and otherwise returns its last complaint.
func eventually(ctx context.Context, limit time.Duration, check func() error) error {
	for began := time.Now(); ; {
		if err := check(); err == nil || time.Since(began) > limit || !pause(ctx, 100*time.Millisecond) {
			return err
		}
	}
}
