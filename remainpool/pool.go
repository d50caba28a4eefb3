// Package remainpool knows what is left to sell. It is handed the state of
// every run, answers all searches from memory, and writes one remaining
// document for each run behind the sales. In memory and in the database alike,
// the highest version of a run wins, so states may arrive late, twice or out of order.
package remainpool

import (
	"context"
	"iter"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"go.mongodb.org/mongo-driver/v2/mongo"

	"railpool/dictionary"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/pricing"
	"railpool/internal/rail/rules"
	"railpool/internal/store/database"
)

// Pool is the remaining pool. Its methods may be called concurrently.
type Pool struct {
	documents *mongo.Collection
	rules     *rules.Rules
	backlog   backlog
	recent    recent
	prices    atomic.Pointer[pricing.List]
	epoch     atomic.Int64 // grows after anything that may change which trains a search lists

	// mu guards which runs and routes exist. A sale changes neither, so it
	// shares the lock with searches and never waits for one.
	mu        sync.RWMutex
	newest    *dictionary.Dictionary
	days      map[dictionary.Date][]*cell // by start date, then by line
	forgotten dictionary.Date
	network
}

// cell holds the latest state of one run.
type cell struct {
	run    atomic.Pointer[inventory.Run]
	stored atomic.Int64 // a version that its document is known to have reached
	queued uint8        // a bit for each queue that it is in; guarded by the backlog
}

// Open returns an empty pool that stores its documents in PREFIX_remainpool.
func Open(ctx context.Context, client *mongo.Client, prefix string, r *rules.Rules) (*Pool, error) {
	p := newPool(r)
	p.documents = client.Database(prefix + "_remainpool").Collection("remaining")
	layout := database.Layout{Indexes: []mongo.IndexModel{{Keys: versionIndex}}, Shard: database.RangeByID}
	// A node that only searches may lack the right to write.
	if err := database.Ensure(ctx, p.documents, layout); err != nil && !database.Unauthorized(err) {
		return nil, err
	}
	return p, nil
}

func newPool(r *rules.Rules) *Pool {
	p := &Pool{rules: r, days: map[dictionary.Date][]*cell{}, forgotten: math.MinInt32, network: newNetwork()}
	p.recent.open()
	p.prices.Store(&pricing.List{})
	return p
}

// SetDictionary gives the pool the newest dictionary, from which it takes
// stations, cities, and the trains whose runs are not open yet.
func (p *Pool) SetDictionary(d *dictionary.Dictionary) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if d != nil && d != p.newest && (p.newest == nil || d.Version >= p.newest.Version) {
		p.newest = d
		p.plan(d)
		p.epoch.Add(1)
	}
}

// SetPrices gives the pool a price list, unless it is nil or the pool has a newer one.
func (p *Pool) SetPrices(list *pricing.List) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if list != nil && list.Revision > p.Prices().Revision {
		p.prices.Store(list)
		p.epoch.Add(1)
	}
}

// Prices returns the list by which this node prices its searches and its sales alike.
func (p *Pool) Prices() *pricing.List { return p.prices.Load() }

// Dictionary returns the newest dictionary, or nil if there is none.
func (p *Pool) Dictionary() *dictionary.Dictionary {
	p.mu.RLock()
	defer p.mu.RUnlock()
	return p.newest
}

// Publish makes run states visible to searches, except those that are no newer
// than what the pool has. The caller must not change them afterwards.
func (p *Pool) Publish(runs ...*inventory.Run) {
	now := time.Now()
	for batch := range slices.Chunk(runs, 1024) {
		if unknown := p.update(batch, now); len(unknown) > 0 {
			p.mu.Lock()
			for _, run := range unknown {
				p.admit(run, now)
			}
			p.mu.Unlock()
		}
	}
}

// update publishes the runs that need no new cell or route, and returns the rest.
func (p *Pool) update(runs []*inventory.Run, now time.Time) (unknown []*inventory.Run) {
	p.mu.RLock()
	defer p.mu.RUnlock()
	for _, run := range runs {
		if s := p.cell(run.Start, run.Train.Name); s != nil && p.knows(run.Train) {
			p.advance(s, run, now)
		} else {
			unknown = append(unknown, run)
		}
	}
	return unknown
}

func (p *Pool) advance(s *cell, run *inventory.Run, now time.Time) {
	for old := s.run.Load(); old.Version < run.Version; old = s.run.Load() {
		if s.run.CompareAndSwap(old, run) {
			if old.State != run.State || old.Train.Fingerprint() != run.Train.Fingerprint() {
				p.epoch.Add(1)
			}
			p.backlog.add(changed, now, s)
			return
		}
	}
}

// admit publishes a run that is new, or that follows a new route.
func (p *Pool) admit(run *inventory.Run, now time.Time) {
	if run.Start <= p.forgotten {
		return
	}
	maps.Insert(p.former, run.Train.FormerNames())
	line := p.addRoute(run.Train).line
	if s := p.slotOf(run.Start, line); s != nil {
		p.advance(s, run, now)
		return
	}
	s := &cell{}
	s.run.Store(run)
	s.stored.Store(math.MinInt64)
	day := p.days[run.Start]
	day = append(day, make([]*cell, len(p.lines)-len(day))...)
	day[line] = s
	p.days[run.Start] = day
	p.epoch.Add(1)
	p.backlog.add(opened, now, s)
}

func (p *Pool) cell(start dictionary.Date, train string) *cell {
	if l := p.lines[train]; l != nil {
		return p.slotOf(start, l.index)
	}
	return nil
}

func (p *Pool) slotOf(start dictionary.Date, line int) *cell {
	if day := p.days[start]; line < len(day) {
		return day[line]
	}
	return nil
}

func (p *Pool) find(id inventory.RunID) *cell {
	date, train, _ := strings.Cut(string(id), "-")
	start, err := time.Parse("20060102", date)
	if err != nil {
		return nil
	}
	p.mu.RLock()
	defer p.mu.RUnlock()
	return p.cell(dictionary.DateOf(start), train)
}

// Run returns the latest state of a run, or nil.
func (p *Pool) Run(id inventory.RunID) *inventory.Run {
	if s := p.find(id); s != nil {
		return s.run.Load()
	}
	return nil
}

// Runs returns the runs that start on a date, by ID.
func (p *Pool) Runs(start dictionary.Date) []*inventory.Run {
	var runs []*inventory.Run
	for _, s := range p.cells(start) {
		runs = append(runs, s.run.Load())
	}
	slices.SortFunc(runs, func(a, b *inventory.Run) int { return strings.Compare(string(a.ID), string(b.ID)) })
	return runs
}

// All yields every run, by ID. The loop's body may call the pool.
func (p *Pool) All() iter.Seq[*inventory.Run] {
	return func(yield func(*inventory.Run) bool) {
		for _, start := range p.starts() {
			for _, run := range p.Runs(start) {
				if !yield(run) {
					return
				}
			}
		}
	}
}

func (p *Pool) starts() []dictionary.Date {
	p.mu.RLock()
	defer p.mu.RUnlock()
	return slices.Sorted(maps.Keys(p.days))
}

func (p *Pool) cells(start dictionary.Date) []*cell {
	p.mu.RLock()
	defer p.mu.RUnlock()
	return slices.DeleteFunc(slices.Clone(p.days[start]), func(s *cell) bool { return s == nil })
}

// Forget drops the runs that start on or before a date from memory, and
// ignores them if they are published again.
func (p *Pool) Forget(through dictionary.Date) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if through <= p.forgotten {
		return
	}
	p.forgotten = through
	maps.DeleteFunc(p.days, func(start dictionary.Date, _ []*cell) bool { return start <= through })
	p.epoch.Add(1)
	p.backlog.forget(through)
	p.prune(p.days)
}
