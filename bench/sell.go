package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"railpool/bench/load"
	"railpool/dictionary"
)

const (
	orderConnections = 512
	peakRate         = 1000 // orders a second
	typicalCalls     = 10
	lagMetric        = "railpool_remaining_lag_seconds"
)

func (s *session) order(c *load.Client, _ int) { c.Order(s.deck.Deal(c.Random)) }

func (s *session) orders(ctx context.Context) error {
	_, err := s.sustain(ctx, orderConnections, s.order)
	return err
}

func (s *session) single(ctx context.Context) error {
	_, err := s.sustain(ctx, 1, s.order)
	return err
}

func (s *session) lag(ctx context.Context) error {
	stop := s.watch("peak remaining lag, s", func() (float64, error) { return s.node.metric(ctx, lagMetric) })
	_, err := s.measure(ctx, "", load.Orders,
		load.Plan{Connections: orderConnections, Duration: s.duration(), Rate: peakRate, Step: s.order})
	return errors.Join(err, stop())
}

// rush sends a crowd at one train until all of it has been answered, and then
// at the next, until the run has lasted long enough. A fixed crowd gives each
// product the same mix of sales and refusals, however fast it is.
func (s *session) rush(ctx context.Context) error {
	var sum load.Verdict
	crowds := 0
	result, err := s.meter(ctx, "", load.Orders, func() (*load.Result, error) {
		total := &load.Result{}
		for _, train := range rushTrains(s.stage.trains) {
			rush := load.NewRush(train, s.date)
			result, err := s.play(ctx, load.Plan{Connections: orderConnections, Count: s.crowd * rush.Places(), Step: rush.Step})
			if err != nil {
				return nil, err
			}
			sum.Add(rush.Verdict())
			crowds++
			if total.Add(result); total.Elapsed >= s.duration() {
				return total, nil
			}
		}
		return nil, errors.New("too few trains for a rush of this length")
	})
	if err != nil {
		return err
	}
	s.row.note("trains rushed", float64(crowds))
	s.row.note("buyers seated, %", 100*float64(sum.Sold)/float64(result.Good(load.Orders)))
	s.row.note("buyers refused with a seat left", float64(sum.Wronged))
	// SKIP LOCKED may pass over a seat, which the baseline is forgiven.
	if sum.SoldTwice > 0 || sum.Wronged > 0 && s.product == railpool {
		return fmt.Errorf("%d seats were sold twice, and %d buyers refused with a seat left", sum.SoldTwice, sum.Wronged)
	}
	return nil
}

// rushTrains puts trains of a typical length first, so that the crowds are alike.
// It leaves out ring trains, whose rides the baseline reads differently.
func rushTrains(trains []*dictionary.Train) []*dictionary.Train {
	trains = slices.DeleteFunc(slices.Clone(trains), func(t *dictionary.Train) bool {
		stations := map[string]bool{}
		for _, call := range t.Calls {
			stations[call.Station] = true
		}
		return len(stations) < len(t.Calls)
	})
	oddness := func(t *dictionary.Train) int { return max(len(t.Calls)-typicalCalls, typicalCalls-len(t.Calls)) }
	slices.SortStableFunc(trains, func(a, b *dictionary.Train) int { return cmp.Compare(oddness(a), oddness(b)) })
	return trains
}
