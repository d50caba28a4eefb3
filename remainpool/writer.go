package remainpool

import (
	"context"
	"log/slog"
	"runtime"
	"slices"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"railpool/internal/rail/inventory"
)

var (
	lagSeconds = promauto.NewGauge(prometheus.GaugeOpts{
		Name: "railpool_remaining_lag_seconds", Help: "Age of the oldest sale that its remaining document does not show.",
	})
	backlogRuns = promauto.NewGauge(prometheus.GaugeOpts{
		Name: "railpool_remaining_backlog_runs", Help: "Runs whose remaining documents wait to be checked or written.",
	})
	written = promauto.NewCounter(prometheus.CounterOpts{
		Name: "railpool_remaining_writes_total", Help: "Remaining documents sent to the database.",
	})
)

const (
	batchRuns    = 128
	batchTimeout = 20 * time.Second
	idlePause    = 100 * time.Millisecond
	failurePause = time.Second
	longestPause = 2 * time.Second

	// Above this many changed runs a second for each processor, sales need the whole machine.
	rushRate = 1000
	// The writer's share of the machine in a rush, and when it writes runs that were only opened.
	rushShare, openedShare = 0.05, 0.2
)

// WriteBehind keeps the stored documents up to date until ctx ends. A run for
// which mine is false is left to another node for a few seconds first.
func (p *Pool) WriteBehind(ctx context.Context, mine func(inventory.RunID) bool) {
	var pace pacer
	for failing := false; ; {
		began := time.Now()
		lag, size, changes := p.backlog.state(began)
		lagSeconds.Set(lag.Seconds())
		backlogRuns.Set(float64(size))
		pace.observe(began, changes)

		q, entries := p.backlog.take(began)
		err := p.writeQueued(ctx, q, entries, mine)
		pause := pace.pause(q, time.Since(began))
		if err != nil {
			if !failing && ctx.Err() == nil {
				slog.Warn("remaining documents are falling behind", "error", err)
			}
			p.backlog.putBack(q, entries)
			pause = failurePause
		} else if len(entries) == 0 {
			pause = max(pause, idlePause)
		}
		failing = err != nil
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
	}
}

func (p *Pool) writeQueued(ctx context.Context, q queue, entries []entry, mine func(inventory.RunID) bool) error {
	var cells []*cell
	for _, e := range entries {
		switch {
		case !e.cell.behind():
		case (q == changed || q == opened) && !mine(e.cell.run.Load().ID):
			p.backlog.add(q+1, time.Now(), e.cell)
		default:
			cells = append(cells, e.cell)
		}
	}
	ctx, cancel := context.WithTimeout(ctx, batchTimeout)
	defer cancel()
	if q == changed {
		return p.write(ctx, cells)
	}
	return p.catchUp(ctx, cells)
}

// pacer keeps the writer within its share of the machine. It charges the writer
// all the time that a batch takes, which covers the database's work too.
type pacer struct {
	since   time.Time
	changes int
	rush    bool
}

func (p *pacer) observe(now time.Time, changes int) {
	if elapsed := now.Sub(p.since); elapsed >= time.Second {
		p.rush = float64(changes-p.changes)/elapsed.Seconds() > float64(rushRate*runtime.GOMAXPROCS(0))
		p.since, p.changes = now, changes
	}
}

// pause returns how long to rest after working on a queue.
func (p *pacer) pause(q queue, worked time.Duration) time.Duration {
	share := 1.0
	if p.rush {
		share = rushShare
	} else if q >= opened {
		share = openedShare
	}
	duty := min(1, share*float64(runtime.GOMAXPROCS(0)))
	longest := longestPause
	if !p.rush {
		longest = idlePause // so that a sale's document is not kept waiting
	}
	return min(longest, time.Duration(float64(worked)*(1/duty-1)))
}

// Flush writes every document that is behind, those of runs with sales first.
func (p *Pool) Flush(ctx context.Context) error {
	var sold, fresh []*cell
	for _, start := range p.starts() {
		for _, s := range p.cells(start) {
			switch {
			case !s.behind():
			case s.stored.Load() < 0 && s.run.Load().Unsold():
				fresh = append(fresh, s)
			default:
				sold = append(sold, s)
			}
		}
	}
	for batch := range slices.Chunk(append(sold, fresh...), 8*batchRuns) {
		if err := p.catchUp(ctx, batch); err != nil {
			return err
		}
	}
	return nil
}
