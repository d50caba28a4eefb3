package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
	"strconv"
	"time"

	"railpool/bench/load"
	"railpool/bench/rig"
	"railpool/bench/timetable"
	"railpool/dictionary"
)

const (
	// evening is the time of day of railpool's clock: every station has opened
	// the newest date, and no rollover is due.
	evening    = 21 * time.Hour
	daysBefore = 3 // from that evening to the first date sold, so that a refund has a fee
)

// A stage is the part of the timetable that a load runs on.
type stage struct {
	folder string
	trains []*dictionary.Train
	dates  []dictionary.Date
	pairs  []timetable.Pair

	data string // a data directory with the dates open and nothing sold, once there is one
	key  string
}

func dates(first dictionary.Date, count int) []dictionary.Date {
	list := make([]dictionary.Date, count)
	for i := range list {
		list[i] = first + dictionary.Date(i)
	}
	return list
}

func (b *bench) running(on ...dictionary.Date) ([]*dictionary.Train, error) {
	trains := timetable.Running(b.whole, on, b.seed)
	if len(trains) == 0 {
		return nil, fmt.Errorf("no train with a price runs on %v: choose another -date", on)
	}
	return trains, nil
}

// spread is a seeded sample of trains, running on some days.
func (b *bench) spread(days int) (*stage, error) {
	return b.stage("spread", days, func(s *stage) { s.trains = s.trains[:min(b.trains, len(s.trains))] })
}

// corridors is every train between some pairs of stations, so that a search
// for them finds what it would in the whole timetable.
func (b *bench) corridors(days int) (*stage, error) {
	return b.stage("corridors", days, func(s *stage) {
		s.pairs = timetable.Pairs(s.trains, b.pairs, b.seed)
		s.trains = timetable.Serving(s.pairs)
	})
}

func (b *bench) stage(name string, days int, narrow func(*stage)) (*stage, error) {
	folder := filepath.Join(b.work, fmt.Sprint(name, "-", days))
	if s := b.stages[folder]; s != nil {
		return s, nil
	}
	trains, err := b.running(b.date)
	if err != nil {
		return nil, err
	}
	s := &stage{folder: folder, trains: trains, dates: dates(b.date, days)}
	narrow(s)
	b.stages[folder] = s
	return s, timetable.WriteSubset(folder, b.whole, s.trains, b.date, s.dates[days-1])
}

// lineStage is a timetable of its own, whatever the flags say, on sale for one day.
func (b *bench) lineStage(name string, lines ...timetable.Line) (*stage, error) {
	folder := filepath.Join(b.work, name)
	if s := b.stages[folder]; s != nil {
		return s, nil
	}
	if err := timetable.WriteLines(folder+"-daily", lines...); err != nil {
		return nil, err
	}
	d, err := readFolder(folder + "-daily")
	if err != nil {
		return nil, err
	}
	s := &stage{folder: folder, trains: d.Trains, dates: dates(b.date, 1)}
	b.stages[folder] = s
	return s, timetable.WriteSubset(folder, d, s.trains, b.date, b.date)
}

// queries returns a search for each pair on each date.
func (s *stage) queries() []load.Query {
	var queries []load.Query
	for _, date := range s.dates {
		for _, pair := range s.pairs {
			queries = append(queries, load.NewQuery(date, pair.From, pair.To, len(pair.Trains)))
		}
	}
	return queries
}

// stageNode returns a railpool, not yet started, that has all of a stage's dates on sale.
func (b *bench) stageNode(s *stage, data string) *node {
	return b.newNode(data, b.date-daysBefore, evening, rig.Settings{"sale.days": strconv.Itoa(daysBefore + len(s.dates) + 1)})
}

// open makes the data directory that each of railpool's runs gets a copy of.
func (b *bench) open(ctx context.Context, s *stage) error {
	if s.data != "" {
		return nil
	}
	slog.Info("opening", "trains", len(s.trains), "days", len(s.dates))
	data := s.folder + "-data"
	n := b.stageNode(s, data)
	var err error
	if s.key, err = n.install(ctx, s.folder); err != nil {
		return err
	}
	// What a first start does in the background is then no part of any run.
	if err := n.start(ctx); err != nil {
		return err
	}
	settle(ctx)
	if err := errors.Join(n.stop(), ctx.Err()); err != nil {
		return err
	}
	s.data = data
	return nil
}
