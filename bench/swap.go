package main

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"railpool/bench/load"
	"railpool/bench/timetable"
	"railpool/dictionary"
	"railpool/internal/outside/notice"
)

const (
	swapCalls       = 20
	fillConnections = 64
	spareCars       = 21 // the first car of the other trainset
)

// longTrainset returns 1,200 places in 14 cars, which are numbered from some car on.
func longTrainset(first int) (cars []dictionary.Car) {
	for i := range 14 {
		car := dictionary.Car{Car: first + i, Class: "second", Places: 90, Layout: "ABC-DF"}
		if i < 2 {
			car.Class, car.Places, car.Layout = "first", 60, "AC-DF"
		}
		cars = append(cars, car)
	}
	return cars
}

func (b *bench) swapStage() (*stage, error) {
	return b.lineStage("swap", timetable.Line{Name: "G", Origin: "Terminus", Trains: 1, Calls: swapCalls, Cars: longTrainset(1)})
}

// swap fills a train, gives it a trainset that shares no seat with its own, and then retimes it and withdraws a car.
// Each ticket is an order of its own, so each gets a notice.
func (s *session) swap(ctx context.Context) error {
	hook, err := s.startWebhook(ctx)
	if err != nil {
		return err
	}
	o, err := s.newOperator(ctx)
	if err != nil {
		return err
	}
	train := s.stage.trains[0]
	tickets, err := s.fill(ctx, train)
	if err != nil {
		return err
	}
	if err := o.checkFull(ctx, train); err != nil {
		return err
	}
	if err := hook.await(ctx, notice.Paid, tickets); err != nil {
		return err
	}
	s.row.note("tickets on the full train", float64(tickets))

	trainset := map[string]any{"cars": longTrainset(spareCars)}
	for _, c := range []timedChange{
		{name: "dry run of the swap", action: "consist?dry_run=true", body: trainset, all: "moved"},
		{name: "swap", action: "consist", body: trainset, all: "moved", tells: notice.Replanned},
		{name: "retime", action: "retime", body: map[string]any{"minutes": 45}, all: "retimed", tells: notice.Retimed},
		{name: "withdraw a car", action: "withdraw", body: map[string]any{"car": spareCars + 7}, tells: notice.Replanned},
	} {
		if err := s.timeChange(ctx, o, hook, c, tickets); err != nil {
			return fmt.Errorf("%s: %w", c.name, err)
		}
	}
	return nil
}

// fill sells every place that is on sale, and returns the number of tickets that it took.
func (s *session) fill(ctx context.Context, train *dictionary.Train) (int, error) {
	// A buyer takes at least one leg of a place, or strikes out a ride, as may all the others who are asking for it.
	calls := len(train.Calls)
	buyers := train.Consist.Size()*calls + len(train.Consist.Classes)*calls*calls*fillConnections
	result, err := s.play(ctx, load.Plan{Connections: fillConnections, Count: buyers, Step: load.NewFill(train, s.date).Step})
	if err != nil {
		return 0, err
	}
	return result.Good(load.Payments), allGood(result)
}

// timedChange is a change to the stage's train, and what must come of it.
type timedChange struct {
	name, action string
	body         any
	all          string       // if set, the outcome for every ticket
	tells        notice.Event // if set, what each affected order hears
}

func (s *session) timeChange(ctx context.Context, o operator, hook *webhook, c timedChange, tickets int) error {
	settle(ctx)
	profiled := s.startProfile(ctx, strings.ReplaceAll(c.name, " ", "-"))
	heard, before, began := hook.count(c.tells), processes(), time.Now()
	run, err := o.change(ctx, s.stage.trains[0], c.action, c.body)
	if err != nil {
		return err
	}
	s.row.note(c.name+", s", time.Since(began).Seconds())
	for _, u := range cpuSince(before) {
		s.row.note(c.name+": CPU s, "+u.Name, u.CPU.Seconds())
	}
	for _, outcome := range slices.Sorted(maps.Keys(run.Effect.Outcomes)) {
		s.row.note(c.name+": tickets "+outcome, float64(run.Effect.Outcomes[outcome]))
	}
	if run.Effect.Tickets == 0 || c.all != "" && run.Effect.Outcomes[c.all] != tickets {
		return fmt.Errorf("the effect on %d tickets was %v", tickets, run.Effect.Outcomes)
	}
	if c.tells != "" {
		if err := hook.await(ctx, c.tells, heard+run.Effect.Tickets); err != nil {
			return err
		}
		s.row.note(c.name+": until all are told, s", time.Since(began).Seconds())
	}
	return <-profiled
}
