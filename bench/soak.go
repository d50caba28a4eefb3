package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"go.mongodb.org/mongo-driver/v2/mongo"

	"railpool/bench/load"
	"railpool/bench/rig"
	"railpool/dictionary"
	"railpool/internal/store/database"
)

const (
	soakWindow = 4    // days on sale; the one before the last is sold, which is open all day
	soakRate   = 3000 // searches a second, with their share of orders
	// A figure is flat if its last value is within these of the highest that it had in the middle third.
	flatFactor, flatSlack = 1.1, 20
)

// books are the collections that are meant to grow.
var books = []string{
	"orderpool.ledger", "orderpool.turnover", "orderpool.receiptbook", "orderpool.sales", "orderpool.salesdays",
	"journal.pages", "seatpool.loads", "seatpool.refusals",
}

// soak keeps up the mixed load on one process whose clock runs fast, and takes its measure at each day's end.
func (b *bench) soak(ctx context.Context) (err error) {
	all, err := b.corridors(b.rollovers + soakWindow + 1)
	if err != nil {
		return err
	}
	day := time.Duration(b.minutes * float64(time.Minute) / float64(b.rollovers))
	n := b.newNode(filepath.Join(b.work, "data"), b.date, 0, rig.Settings{
		"sale.days": fmt.Sprint(soakWindow), "rollover.schedule": "@every " + (day / 10).String(), "rollover.retention": "96h", "order.hold": "6h",
	})
	key, err := n.install(ctx, all.folder)
	if err != nil {
		return err
	}
	s := b.newSession(railpool, &stage{trains: all.trains, pairs: all.pairs})
	s.adopt(n, key)
	defer func() { err = errors.Join(err, s.stop()) }()
	s.row = b.report.row(workload{name: "soak", title: "Mixed load, with a sample at each midnight", goal: "flat"}, railpool)

	hurried, err := rig.Build(ctx, "bench/hurried", filepath.Join(b.work, "fast"))
	n.railpool.Binary = filepath.Join(b.work, "fast", railpool) // the figures go by a process's name
	if err := cmp.Or(err, os.Rename(hurried, n.railpool.Binary)); err != nil {
		return err
	}
	n.setClock(b.date, 0)
	began := time.Now()
	if err := errors.Join(os.Setenv("HURRIED_SPEED", fmt.Sprint(int(24*time.Hour/day))), s.restart(ctx)); err != nil {
		return err
	}
	for i := range b.rollovers {
		if err := s.soakDay(ctx, b.date+dictionary.Date(i), time.Until(began.Add(time.Duration(i+1)*day))); err != nil {
			s.row.failed = true
			return err
		}
	}
	if err := n.stop(); err != nil {
		return err
	}
	n.railpool.Binary = b.railpool.Binary
	n.setClock(b.date+dictionary.Date(b.rollovers), 0)
	return errors.Join(s.row.flat(), s.check(ctx))
}

func (s *session) soakDay(ctx context.Context, today dictionary.Date, lasts time.Duration) error {
	s.stage.dates = dates(today+soakWindow-2, 1)
	s.deck = load.NewDeck(s.stage.trains, s.stage.dates, 1, s.seed+uint64(today))
	if _, err := s.measure(ctx, "", load.All, load.Plan{Connections: searchConnections, Duration: lasts, Rate: soakRate, Step: s.mixer()}); err != nil {
		return err
	}
	return errors.Join(s.noteFootprint(ctx), s.node.withMongo(ctx, func(client *mongo.Client) error { return s.noteDocuments(ctx, client) }))
}

// noteDocuments counts each collection, and all days' seats as one.
func (s *session) noteDocuments(ctx context.Context, client *mongo.Client) error {
	counts := map[string]int64{}
	databases, err := database.Names(ctx, client, railpool)
	if err != nil {
		return err
	}
	for _, db := range databases {
		names, err := client.Database(db).ListCollectionNames(ctx, struct{}{})
		if err != nil {
			return err
		}
		for _, name := range names {
			count, err := client.Database(db).Collection(name).EstimatedDocumentCount(ctx)
			if err != nil {
				return err
			}
			counts[strings.TrimPrefix(db, railpool+"_")+"."+strings.TrimRight(name, "_0123456789")] += count
		}
	}
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		s.row.note("documents, "+name, float64(counts[name]))
	}
	return nil
}

// flat says which of railpool's memory, goroutines and collections went on growing.
func (r *row) flat() (err error) {
	for _, name := range r.names {
		collection, counted := strings.CutPrefix(name, "documents, ")
		if name != "goroutines" && name != "RSS MiB, "+railpool && (!counted || slices.Contains(books, collection)) {
			continue
		}
		values := r.values[name]
		middle, last := slices.Max(values[len(values)/3:max(1, 2*len(values)/3)]), values[len(values)-1]
		if last > flatFactor*middle+flatSlack {
			err = errors.Join(err, fmt.Errorf("%s grew from %s to %s", name, number(middle), number(last)))
		}
	}
	return err
}
