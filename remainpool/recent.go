package remainpool

import (
	"bytes"
	"strings"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"railpool/dictionary"
	"railpool/internal/rail/rules"
)

// The bounds of the recent answers.
const (
	recentAnswers = 16384
	recentBytes   = 48 << 20
)

// recent keeps the latest answers to plain searches, since crowds ask the same
// thing. An answer is given again only while a new search would give the same.
type recent struct {
	mu      sync.Mutex
	answers *simplelru.LRU[question, *answer]
	bytes   int
}

// question is a query with no filter.
type question struct {
	from, to string
	date     dictionary.Date
	city     bool
	channel  rules.Channel
	agency   string
	sort     Sort
}

// answer is a search's encoded answer with all that it depends on.
type answer struct {
	text          []byte
	epoch         int64
	made, expires time.Time
	runs          []seen
}

type seen struct {
	cell    *cell
	version int64
}

var scratch = sync.Pool{New: func() any { return new(Availability) }}

// Encoded returns a search's answer as encode appends it. Every call must give the same encode, and leave the bytes alone.
func (p *Pool) Encoded(q *Query, encode func([]byte, *Availability) []byte) ([]byte, error) {
	key := question{q.From, q.To, q.Date, q.City, q.Buyer.Channel, q.Buyer.Agency, q.Sort}
	plain := len(q.Kinds) == 0 && q.Class == "" && q.After == nil && q.Before == nil && !q.Available && q.Party <= 1
	if plain {
		if old := p.recent.get(key); old != nil && old.holds(p.epoch.Load(), q.Buyer.Now) {
			return old.text, nil
		}
	}
	a := scratch.Get().(*Availability)
	defer scratch.Put(a)
	if err := p.Search(q, a); err != nil {
		return nil, err
	}
	a.text = encode(a.text[:0], a)
	made := &answer{text: bytes.Clone(a.text), epoch: a.epoch, made: q.Buyer.Now, expires: a.counter.expires}
	if plain {
		made.runs = make([]seen, 0, len(a.trips))
		for i := range a.trips {
			if t := &a.trips[i]; !t.planned() {
				made.runs = append(made.runs, seen{t.cell, t.Version})
			}
		}
		p.recent.put(key, made)
	}
	return made.text, nil
}

func (a *answer) holds(epoch int64, now time.Time) bool {
	if a.epoch != epoch || now.Before(a.made) || !now.Before(a.expires) {
		return false
	}
	for _, run := range a.runs {
		if run.cell.run.Load().Version != run.version {
			return false
		}
	}
	return true
}

func (r *recent) open() {
	// It fails only on a size that is not positive.
	r.answers, _ = simplelru.NewLRU(recentAnswers, func(key question, a *answer) { r.bytes -= key.size(a) })
}

func (q question) size(a *answer) int { return len(q.from) + len(q.to) + len(a.text) }

func (r *recent) get(key question) *answer {
	r.mu.Lock()
	defer r.mu.Unlock()
	a, _ := r.answers.Get(key)
	return a
}

func (r *recent) put(key question, a *answer) {
	// The key must not keep a whole request alive.
	key.from, key.to, key.sort = strings.Clone(key.from), strings.Clone(key.to), Sort(strings.Clone(string(key.sort)))
	r.mu.Lock()
	defer r.mu.Unlock()
	r.answers.Remove(key)
	r.answers.Add(key, a)
	for r.bytes += key.size(a); r.bytes > recentBytes; {
		r.answers.RemoveOldest()
	}
}
