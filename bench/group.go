package main

import (
	"context"
	"errors"

	"railpool/bench/load"
	"railpool/bench/timetable"
	"railpool/dictionary"
)

const (
	groupSize = 100
	// groupOrders is how often each outcome is timed, unless a run's time is up first.
	groupOrders = 1000
)

// group times a window's order for a group, one at a time: first with just enough places left, and then with one too few.
func (s *session) group(ctx context.Context) error {
	train := s.stage.trains[0]
	if err := s.fillButFor(ctx, train, groupSize); err != nil {
		return err
	}
	wish := load.Group(train, s.date, groupSize)
	timeOrders := func(phase string, do step) error {
		settle(ctx)
		_, err := s.measure(ctx, phase, load.Orders, load.Plan{Connections: 1, Count: groupOrders, Duration: s.duration(), Step: do})
		return err
	}
	if err := timeOrders("", func(c *load.Client, _ int) {
		if sale, held := c.Buy(wish); held {
			c.Cancel(sale)
		}
	}); err != nil {
		return err
	}
	takeOne := func(c *load.Client, _ int) { c.Order(load.Group(train, s.date, 1)) }
	if _, err := s.play(ctx, load.Plan{Connections: 1, Count: 1, Step: takeOne}); err != nil {
		return err
	}
	return timeOrders("refused", func(c *load.Client, _ int) { c.OrderInVain(wish) })
}

// fillButFor sells a run out, but for some places that are spread evenly over the cars of its largest class.
func (s *session) fillButFor(ctx context.Context, train *dictionary.Train, spare int) error {
	o, err := s.newOperator(ctx)
	if err != nil {
		return err
	}
	places := train.Consist.Classes[timetable.MainClass(train)].Places
	changeSpare := func(action string) (err error) {
		for i := 0; i < spare && err == nil; i++ {
			_, err = o.change(ctx, train, action, map[string]any{"seat": places[i*len(places)/spare].ID})
		}
		return err
	}
	if err := changeSpare("block"); err != nil {
		return err
	}
	if _, err := s.fill(ctx, train); err != nil {
		return err
	}
	unblocked := changeSpare("unblock")
	run, err := o.look(ctx, train)
	s.row.note("load of the train, %", 100*run.Load)
	return errors.Join(unblocked, err)
}
