package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"railpool/bench/load"
	"railpool/bench/rig"
	"railpool/dictionary"
)

const (
	soakWindow     = 3 // days on sale; the last is sold, so its tickets are archived a few nights on
	samplesPerLife = 4
)

// soak keeps up the mixed load. A clock can be set only at a start, so each
// night is a process of its own, which passes midnight halfway through its life.
func (b *bench) soak(ctx context.Context) (err error) {
	all, err := b.corridors(b.rollovers + soakWindow)
	if err != nil {
		return err
	}
	life := time.Duration(b.minutes * float64(time.Minute) / float64(b.rollovers))
	n := b.newNode(filepath.Join(b.work, "data"), b.date, evening, rig.Settings{
		"sale.days": fmt.Sprint(soakWindow), "rollover.schedule": "0 0 * * *",
	})
	key, err := n.install(ctx, all.folder)
	if err != nil {
		return err
	}
	s := b.newSession(railpool, &stage{trains: all.trains, pairs: all.pairs})
	s.adopt(n, key)
	defer func() { err = errors.Join(err, s.stop()) }()

	for night := range b.rollovers {
		if err := s.night(ctx, b.date+dictionary.Date(night), life); err != nil {
			s.row.failed = true
			return err
		}
	}
	return s.check(ctx)
}

// night's samples are the runs of one row, so the second table shows them in order.
func (s *session) night(ctx context.Context, today dictionary.Date, life time.Duration) error {
	s.row = s.report.row(workload{name: today.String(), title: "Mixed load in the night after " + today.String(), goal: "flat memory"}, railpool)
	// A short life must not leave the newest day half open for the next to sell.
	if err := s.node.stop(); err != nil {
		return err
	}
	s.node.setClock(today, evening)
	if err := s.node.run(ctx, "rollover"); err != nil {
		return err
	}
	s.node.setClock(today, 24*time.Hour-life/2)
	if err := s.restart(ctx); err != nil {
		return err
	}
	s.stage.dates = dates(today+soakWindow-1, 1)
	s.deck = load.NewDeck(s.stage.trains, s.stage.dates, 1, s.seed)
	for range samplesPerLife {
		s.row.runs++
		plan := load.Plan{Connections: searchConnections, Duration: life / samplesPerLife, Step: s.mixer()}
		if _, err := s.measure(ctx, "", load.All, plan); err != nil {
			return err
		}
		if err := s.noteFootprint(ctx); err != nil {
			return err
		}
	}
	return nil
}
