package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
)

// A workload is one row of the table.
type workload struct {
	name, title string
	goal        string
	rivals      []string // the products besides railpool that run it
	stage       func(*bench) (*stage, error)
	fresh       bool // each run needs a product that has sold nothing
	run         func(*session, context.Context) error
}

const comparedLoads = "orders,rush,search,single,mixed"

func spread(b *bench) (*stage, error)    { return b.spread(1) }
func corridors(b *bench) (*stage, error) { return b.corridors(1) }

var workloads = []workload{
	{
		name: "orders", title: "Orders over many trains, 512 connections", goal: "2× baseline; p99 under 250 ms",
		rivals: []string{baseline}, stage: spread, fresh: true, run: (*session).orders,
	}, {
		name: "rush", title: "Rush on one train, 512 connections", goal: "4× baseline; nobody wrongly refused",
		rivals: []string{baseline}, stage: spread, fresh: true, run: (*session).rush,
	}, {
		name: "search", title: "Search, 64 connections", goal: "30× baseline; 0.6× gin",
		rivals: []string{baseline, gin}, stage: corridors, run: (*session).search,
	}, {
		name: "single", title: "One order at a time", goal: "p50 3 ms",
		rivals: []string{baseline}, stage: spread, run: (*session).single,
	}, {
		name: "mixed", title: "100 searches per order, 64 connections", goal: "15,000/s; search p99 under 25 ms",
		stage: corridors, run: (*session).mixed,
	}, {
		name: "cash", title: "Cash payments, then refunds", goal: halfOfOrders,
		stage: spread, fresh: true, run: (*session).cash,
	}, {
		name: "account", title: "One agency's payments on account", goal: "80% of the cash rate",
		stage: spread, fresh: true, run: (*session).account,
	}, {
		name: "stripe", title: "Stripe callbacks, then refunds", goal: halfOfOrders,
		stage: spread, fresh: true, run: (*session).stripe,
	}, {
		name: "alipay", title: "Alipay callbacks, then refunds", goal: halfOfOrders,
		stage: spread, fresh: true, run: (*session).alipay,
	}, {
		name: "lag", title: "Orders paced at 1,000/s", goal: "remaining documents at most 2 s behind",
		stage: spread, run: (*session).lag,
	}, {
		name: "kiosk", title: "Kiosk look-ups, 4 connections", goal: "p99 under 10 ms",
		stage: (*bench).kioskStage, run: (*session).kiosk,
	}, {
		name: "boarding", title: "Boardings by ID number, 512 connections", goal: "3,000/s; p99 under 50 ms at 1,000/s",
		stage: (*bench).kioskStage, run: (*session).boarding,
	}, {
		name: "desk", title: "Desk searches of all kinds, one at a time", goal: "each kind under 25 ms",
		stage: (*bench).deskStage, run: (*session).desk,
	}, {
		name: "lapse", title: "Orders at 1,000/s while holds lapse", goal: "released in 30 s; no stall",
		stage: func(b *bench) (*stage, error) { return b.spread(2) }, fresh: true, run: (*session).lapse,
	}, {
		name: "overload", title: "Searches at 1,000/s in a flood of orders", goal: "quick 503s; bounded memory",
		stage: corridors, fresh: true, run: (*session).overload,
	}, {
		name: "swap", title: "A full train of 1,200 places changes trainset", goal: "under 2 s",
		stage: (*bench).swapStage, fresh: true, run: (*session).swap,
	}, {
		name: "hub", title: "Orders at 500/s while a hub's full runs are cancelled", goal: "p99 under 1 s",
		stage: (*bench).hubStage, fresh: true, run: (*session).hub,
	}, {
		name: "group", title: "A group of 100 is seated on a nearly full train", goal: "seated or refused in under 20 ms",
		stage: (*bench).swapStage, fresh: true, run: (*session).group,
	}, {
		name: "steps", title: "Search with load steps on, 64 connections", goal: "90% of the rate without",
		stage: corridors, run: (*session).steps,
	},
}

const halfOfOrders = "half the order rate"

func (w workload) label() string { return w.name }

// compare runs each load on each product in turn. One that fails does not end the others.
func (b *bench) compare(ctx context.Context) error {
	loads, loadsErr := choose("loads", cmp.Or(b.loads, comparedLoads), workloads, workload.label)
	products, onlyErr := choose("only", b.only, []string{railpool, baseline, gin}, func(name string) string { return name })
	failures := errors.Join(loadsErr, onlyErr)
	if failures != nil {
		return failures
	}
	for _, w := range loads {
		for _, product := range slices.Concat([]string{railpool}, w.rivals) {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			if !slices.Contains(products, product) {
				continue
			}
			if err := b.repeat(ctx, w, product); err != nil {
				b.report.row(w, product).failed = true
				failures = errors.Join(failures, fmt.Errorf("%s on %s: %w", w.name, product, err))
			}
		}
	}
	return failures
}

func (b *bench) repeat(ctx context.Context, w workload, product string) error {
	stage, err := w.stage(b)
	if err != nil {
		return err
	}
	sessions, runs := 1, b.runs
	if w.fresh {
		sessions, runs = runs, sessions
	}
	for range sessions {
		s := b.newSession(product, stage)
		err := s.start(ctx)
		for i := 0; i < runs && err == nil; i++ {
			if err = s.once(ctx, w); err == nil {
				err = s.check(ctx)
			}
		}
		if err := errors.Join(err, s.stop()); err != nil {
			return err
		}
	}
	return nil
}

// once makes one run of a load, on a product that has come to rest.
func (s *session) once(ctx context.Context, w workload) error {
	s.row = s.report.row(w, s.product)
	s.row.runs++
	slog.Info("running", "load", w.name, "product", s.product, "run", s.row.runs)
	settle(ctx)
	return errors.Join(w.run(s, ctx), ctx.Err())
}
