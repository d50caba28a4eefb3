package outbox

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
)

const (
	// MaxConcurrency is how many tasks of a kind a node does at once, unless the kind has a limit of its own.
	MaxConcurrency = 256
	// handlerTimeout is well inside claimPeriod, so a live node keeps its claims.
	handlerTimeout = 30 * time.Second
	claimPeriod    = time.Minute
	// pollEvery bounds the wait for a task that falls due, or that another node wrote.
	pollEvery = 500 * time.Millisecond
	// gather is the least time between two rounds that were not full, so that a
	// steady stream of tasks is claimed and settled in batches.
	gather = 20 * time.Millisecond
	// storeTimeout bounds a round's writes, which go on during a shutdown.
	storeTimeout = 5 * time.Second
)

// Run does tasks until ctx ends. It then interrupts the handlers and gives their tasks back.
func (o *Outbox) Run(ctx context.Context) {
	// A process has one registry. Should it run several outboxes, the first reports.
	if prometheus.Register(collector{o}) == nil {
		defer prometheus.Unregister(collector{o})
	}
	var running sync.WaitGroup
	running.Go(func() { o.watchOrphans(ctx) })
	for _, w := range o.workers {
		running.Go(func() { w.run(ctx) })
	}
	running.Wait()
}

// worker does the tasks of one kind. Kinds share nothing, so one cannot delay another.
type worker struct {
	box     *Outbox
	kind    string
	limit   int
	handle  func(context.Context, claimed) error
	wake    chan struct{}
	results chan result // has room for every running handler
}

type result struct {
	task claimed
	err  error
}

func newWorker(o *Outbox, kind string, limit int, handle func(context.Context, claimed) error) *worker {
	return &worker{
		box: o, kind: kind, limit: limit, handle: handle,
		wake: make(chan struct{}, 1), results: make(chan result, limit),
	}
}

// run works in rounds: it settles what has finished, and claims as many tasks as it has room for.
func (w *worker) run(ctx context.Context) {
	poll := time.NewTicker(pollEvery)
	defer poll.Stop()
	var (
		finished []result
		running  int
		more     = true // tasks may be due
		failing  bool
	)
	for ctx.Err() == nil {
		for len(w.results) > 0 {
			finished = append(finished, <-w.results)
			running--
		}
		err := w.settle(ctx, finished)
		if err == nil {
			finished = finished[:0]
		}
		if room := w.limit - running; err == nil && more && room > 0 {
			var tasks []claimed
			tasks, more, err = w.box.claim(ctx, w.kind, room)
			running += len(tasks)
			for _, t := range tasks {
				go w.do(ctx, t)
			}
		}
		if err != nil && !failing && ctx.Err() == nil {
			slog.Warn("the outbox cannot reach its tasks", "kind", w.kind, "error", err)
		}
		failing = err != nil

		switch {
		case failing:
			sleep(ctx, pollEvery)
			more = true
			continue
		case more && running < w.limit: // another node took some of those found
			sleep(ctx, gather)
			continue
		case !more:
			sleep(ctx, gather)
		}
		select {
		case r := <-w.results:
			finished = append(finished, r)
			running--
		case <-w.wake:
			more = true
		case <-poll.C:
			more = true
		case <-ctx.Done():
		}
	}
	for ; running > 0; running-- {
		finished = append(finished, <-w.results)
	}
	if err := w.settle(ctx, finished); err != nil {
		slog.Warn("tasks stay claimed until their deadline", "kind", w.kind, "error", err)
	}
}

func (w *worker) do(ctx context.Context, t claimed) {
	bounded, cancel := context.WithTimeout(ctx, handlerTimeout)
	defer cancel()
	err := w.handle(bounded, t)
	if _, later := errors.AsType[laterError](err); err != nil && !later && ctx.Err() != nil {
		err = Later(0) // being interrupted is no failure of the task
	}
	w.results <- result{t, err}
}

func sleep(ctx context.Context, d time.Duration) {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
}
