package main

import (
	"context"
	"fmt"
	"time"

	"railpool/bench/rig"
)

type availability struct {
	Trains []struct {
		Train   string
		Classes []struct {
			Class     string
			Remaining int
		}
	}
	StaleSeconds int `json:"stale_seconds"`
}

func search(token string, date int) rig.Request {
	return get(token, "/v1/availability?from=A&to=B&date="+day(date))
}

// remaining returns what a node shows of a train's second class on the second day, which sellingAgain leaves alone.
func (s *site) remaining(ctx context.Context, n *node, train int) int {
	for _, offer := range decode[availability](s.insist(ctx, search("", 1), n.Address)).Trains {
		for _, class := range offer.Classes {
			if offer.Train == trainName(train) && class.Class == "second" {
				return class.Remaining
			}
		}
	}
	return -1
}

// timeSales sells a train that the crowd leaves alone, and times each sale from its answer until another node shows it.
func (s *site) timeSales(ctx context.Context, other *node, train, count int) ([]time.Duration, error) {
	random, took := s.trial.random("sales"), make([]time.Duration, count)
	for i := range took {
		pause(ctx, time.Duration(random.IntN(20))*time.Millisecond)
		before, st := s.remaining(ctx, other, train), s.newStory(ctx, random)
		st.through = s.addresses
		r := st.place("order", "/v1/orders", st.ride(train, 1, "A", "B"))
		sold := time.Now()
		for s.remaining(ctx, other, train) != before-1 {
			if r == nil || time.Since(sold) > time.Minute || !pause(ctx, 2*time.Millisecond) {
				return nil, fmt.Errorf("a sale never showed on another node: %w", s.verdict())
			}
		}
		took[i] = time.Since(sold)
	}
	return took, nil
}

func showSales(ctx context.Context, t *trial) error {
	return t.showSales(ctx, nil, 200*time.Millisecond, 300)
}

// showSales measures first on an idle railway, where a quiet shard holds a change stream back, and then under load.
func (t *trial) showSales(ctx context.Context, d *deployment, limit time.Duration, count int) error {
	s, err := t.open(ctx, plan{mongo: d, nodes: 1, settings: map[string]string{"order.hold": "9m"}})
	if err != nil {
		return err
	}
	other, err := s.addSearchNode(ctx)
	if err != nil {
		return err
	}
	watched := s.timetable.trains - 1
	for _, state := range []string{"idle", "under load"} {
		if state != "idle" {
			s.startCrowd(ctx, watched)
		}
		took, err := s.timeSales(ctx, other, watched, count/either(t, 1, 10))
		if err != nil {
			return err
		}
		t.within("a sale until another node shows it, "+state, took, 99, limit)
	}
	other.Kill()
	return t.finish(ctx, s)
}
