package load

import (
	"sync"
	"time"

	"github.com/HdrHistogram/hdrhistogram-go"
)

// Kind is a sort of answer that is counted apart.
type Kind int

// The kinds of answer.
const (
	Orders Kind = iota
	Searches
	Payments
	Refunds
	Lookups
	Boardings
	Shed // an order's 503 with Retry-After, where overload is the point
	All  // the kinds above together
)

// Result is what came of some plans. Only good answers have a latency.
type Result struct {
	Elapsed  time.Duration
	Bad      int    // wrong answers and failed requests
	FirstBad string // describes the first of them

	mu      sync.Mutex
	latency [All]*hdrhistogram.Histogram // in microseconds
	bytes   int
}

func newHistogram() *hdrhistogram.Histogram {
	return hdrhistogram.New(1, time.Hour.Microseconds(), 3)
}

func (r *Result) good(kind Kind, latency time.Duration, bytes int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.latency[kind] == nil {
		r.latency[kind] = newHistogram()
	}
	_ = r.latency[kind].RecordValue(min(latency, time.Hour).Microseconds()) // in range
	r.bytes += bytes
}

func (r *Result) bad(describe func() string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.Bad++; r.Bad == 1 {
		r.FirstBad = describe()
	}
}

// Add counts in a result that followed this one.
func (r *Result) Add(next *Result) {
	if r.Bad == 0 {
		r.FirstBad = next.FirstBad
	}
	r.Elapsed, r.Bad, r.bytes = r.Elapsed+next.Elapsed, r.Bad+next.Bad, r.bytes+next.bytes
	for kind := range All {
		r.latency[kind] = r.histogram(kind)
		r.latency[kind].Merge(next.histogram(kind))
	}
}

func (r *Result) histogram(kind Kind) *hdrhistogram.Histogram {
	sum := newHistogram()
	for k, h := range r.latency {
		if h != nil && (kind == All || kind == Kind(k)) {
			sum.Merge(h)
		}
	}
	return sum
}

// Good returns the number of good answers.
func (r *Result) Good(kind Kind) int { return int(r.histogram(kind).TotalCount()) }

// Rate returns the good answers per second.
func (r *Result) Rate(kind Kind) float64 { return float64(r.Good(kind)) / r.Elapsed.Seconds() }

// Millis returns a percentile of latency, from 0 to 100, in milliseconds.
func (r *Result) Millis(kind Kind, percentile float64) float64 {
	return float64(r.histogram(kind).ValueAtPercentile(percentile)) / 1000
}

// Within returns how many good answers took no longer than limit.
func (r *Result) Within(kind Kind, limit time.Duration) int {
	count := 0
	for _, bar := range r.histogram(kind).Distribution() {
		if bar.To <= limit.Microseconds() {
			count += int(bar.Count)
		}
	}
	return count
}

// MeanBytes returns the mean size of a good answer's body.
func (r *Result) MeanBytes() int { return r.bytes / max(1, r.Good(All)) }
