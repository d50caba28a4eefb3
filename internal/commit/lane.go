package commit

import (
	"cmp"
	"context"
	"slices"
	"sync/atomic"
)

// A lane with more than smallBatch jobs waiting takes one share of them at a time.
const (
	smallBatch = 64
	shares     = 3
)

// lane is a bounded queue that one goroutine empties. Under load it sweeps
// the slots in turn, like a lift, and does not serve in order of arrival. The
// jobs of one train then gather into one batch, which writes their run once.
// Jobs of one slot keep their order, and none waits longer than one sweep.
type lane[B any] struct {
	arrivals chan *job[B]
	length   atomic.Int64 // of arrivals and waiting together

	waiting []*job[B]
	next    int // the slot at which the sweep goes on
}

// offer adds a job, unless the lane is full.
func (l *lane[B]) offer(j *job[B]) bool {
	if l.length.Add(1) > int64(cap(l.arrivals)) {
		l.length.Add(-1)
		return false
	}
	queued.Inc()
	l.arrivals <- j
	return true
}

// await returns true once a job is waiting, or false once ctx has ended.
func (l *lane[B]) await(ctx context.Context) bool {
	if len(l.waiting) == 0 {
		select {
		case <-ctx.Done():
		case j := <-l.arrivals:
			l.waiting = append(l.waiting, j)
		}
	}
	return ctx.Err() == nil
}

// take returns the next batch, of at most limit jobs. It never waits for more to come.
func (l *lane[B]) take(limit int) []*job[B] {
	for range len(l.arrivals) {
		l.waiting = append(l.waiting, <-l.arrivals)
	}
	limit = min(limit, len(l.waiting))
	count := min(limit, max(smallBatch, len(l.waiting)/shares))
	if count < len(l.waiting) {
		// Slots that the sweep has passed wrap round to the end.
		slices.SortStableFunc(l.waiting, func(a, b *job[B]) int { return cmp.Compare(uint(a.slot-l.next), uint(b.slot-l.next)) })
		for count < limit && l.waiting[count].slot == l.waiting[count-1].slot {
			count++
		}
		l.next = l.waiting[count-1].slot + 1
	}
	jobs := slices.Clone(l.waiting[:count])
	l.waiting = slices.Delete(l.waiting, 0, count)
	l.length.Add(-int64(count))
	queued.Sub(float64(count))
	return jobs
}
