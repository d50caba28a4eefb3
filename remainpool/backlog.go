package remainpool

import (
	"slices"
	"sync"
	"time"

	"railpool/dictionary"
)

// queue is a reason for which a document may be behind. The most urgent is first.
type queue int

const (
	changed          queue = iota
	changedElsewhere       // the document is another node's to write
	opened                 // the run is new to this process, so its document may be there already
	openedElsewhere
	queues
)

// waits is how long a run stays in each queue. The first gathers a run's sales
// into one write; the long ones give the other node time to do its work.
var waits = [queues]time.Duration{
	changed:          1200 * time.Millisecond,
	changedElsewhere: 4 * time.Second,
	openedElsewhere:  10 * time.Second,
}

// backlog is the runs whose documents may be behind. A run is in a queue at
// most once, so it stays bounded on a node that never writes.
type backlog struct {
	mu      sync.Mutex
	queues  [queues][]entry // oldest first
	changes int             // ever added to the first queue, repeats included
	next    queue           // where take looks first
}

type entry struct {
	cell  *cell
	since time.Time
}

func (b *backlog) add(q queue, now time.Time, s *cell) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if q == changed {
		b.changes++
	}
	if s.queued&(1<<q) == 0 {
		s.queued |= 1 << q
		b.queues[q] = append(b.queues[q], entry{s, now})
	}
}

// take removes a batch of entries that are due. A full batch sends the next call back to the most
// urgent queue. After any other the next queue has its turn, so a trickle of sales starves none.
func (b *backlog) take(now time.Time) (queue, []entry) {
	b.mu.Lock()
	defer b.mu.Unlock()
	first := b.next
	b.next = changed
	for q := first; q < queues; q++ {
		entries, n := b.queues[q], 0
		for ; n < min(batchRuns, len(entries)) && now.Sub(entries[n].since) >= waits[q]; n++ {
			entries[n].cell.queued &^= 1 << q
		}
		if n > 0 {
			taken := slices.Clone(entries[:n])
			clear(entries[:n])
			b.queues[q] = entries[n:]
			if n < batchRuns {
				b.next = q + 1
			}
			return q, taken
		}
	}
	return queues, nil
}

// putBack returns entries that could not be written to the head of their queue.
func (b *backlog) putBack(q queue, entries []entry) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, e := range entries {
		e.cell.queued &^= 1 << q
	}
	// A run that was queued again meanwhile has just lost its bit. Its newer entry goes, so that it keeps its older place.
	rest := slices.DeleteFunc(b.queues[q], func(e entry) bool { return e.cell.queued&(1<<q) == 0 })
	for _, e := range entries {
		e.cell.queued |= 1 << q
	}
	b.queues[q], b.next = slices.Concat(entries, rest), changed
}

func (b *backlog) forget(through dictionary.Date) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for q := range queues {
		b.queues[q] = slices.DeleteFunc(b.queues[q], func(e entry) bool { return e.cell.run.Load().Start <= through })
	}
}

// state returns the age of the oldest change, the number of entries, and changes.
func (b *backlog) state(now time.Time) (lag time.Duration, size, changes int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if entries := b.queues[changed]; len(entries) > 0 {
		lag = now.Sub(entries[0].since)
	}
	for _, entries := range b.queues {
		size += len(entries)
	}
	return lag, size, b.changes
}
