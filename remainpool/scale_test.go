package remainpool

import (
	"math/rand/v2"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"railpool/dictionary"
	"railpool/dictionary/sample"
	"railpool/dictionary/source"
	"railpool/internal/rail/inventory"
)

// large returns a world on the dictionary that RAILPOOL_TEST_DICTIONARY names, or else on the sample.
func large(t testing.TB, first, last dictionary.Date) *world {
	d, err := sample.Dictionary(shanghai)
	if path := os.Getenv("RAILPOOL_TEST_DICTIONARY"); path != "" {
		d, _, err = source.Read(path, source.Options{Zone: shanghai})
	}
	require.NoError(t, err)
	w := &world{Rand: rand.New(rand.NewPCG(1, 1)), dict: d, pool: memoryPool(d)}
	for start := first; start <= last; start++ {
		openDay(w.pool, d, start)
	}
	return w
}

// travelled returns a query for a ride of a random train, so busy stations come up most.
func (w *world) travelled() *Query {
	calls := w.dict.Trains[w.IntN(len(w.dict.Trains))].Calls
	from := w.IntN(len(calls) - 1)
	return &Query{From: calls[from].Station, To: calls[from+1+w.IntN(len(calls)-from-1)].Station, Date: day, Buyer: public}
}

// anyCities returns a query between the cities of two random calls.
func (w *world) anyCities() *Query {
	q := w.travelled()
	q.To, q.City = w.travelled().To, true
	return q
}

// crowd sells random rides on every run of the day.
func (w *world) crowd(rides int) {
	for _, run := range w.pool.Runs(day) {
		run = next(run)
		for range rides {
			class, from := w.IntN(len(run.Train.Consist.Classes)), w.IntN(run.Legs())
			run.Mark(class, w.IntN(len(run.Class(class).Places)), inventory.Ride{From: from, To: from + 1 + w.IntN(run.Legs()-from)}, true)
		}
		w.pool.Publish(run)
	}
}

func TestTransfersAgreeWithBruteForceOnARealTimetable(t *testing.T) {
	w := large(t, day-4, day+5)
	compared := 0
	for range 12 {
		q := w.anyCities()
		q.Sort = []Sort{ByDuration, ByArrival, ByDeparture, ByPrice}[w.IntN(4)]
		w.runs = nil
		for run := range w.pool.All() {
			if slices.ContainsFunc(run.Train.Calls, func(c dictionary.Call) bool { return w.covers(q, q.From, c.Station) || w.covers(q, q.To, c.Station) }) {
				w.runs = append(w.runs, &modelRun{Run: run})
			}
		}
		compared += w.checkTransfers(t, q, 20)
	}
	require.Positive(t, compared)
}

// measure runs do on 2,000 queries in turn, and reports the slowest hundredth too.
func measure(b *testing.B, query func() *Query, do func(*Query) error) {
	queries := make([]*Query, 2000)
	for i := range queries {
		queries[i] = query()
	}
	took := make([]time.Duration, 0, 1<<20)
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		began := time.Now()
		if err := do(queries[i%len(queries)]); err != nil {
			b.Fatal(err)
		}
		took = append(took, time.Since(began))
	}
	slices.Sort(took)
	b.ReportMetric(float64(took[len(took)*99/100].Microseconds()), "p99-µs")
	b.ReportMetric(float64(took[len(took)-1].Microseconds()), "max-µs")
}

func BenchmarkSearch(b *testing.B) {
	w := large(b, day-3, day+4)
	w.crowd(300)
	var answer Availability
	search := func(q *Query) error { return w.pool.Search(q, &answer) }
	b.Run("stations", func(b *testing.B) { measure(b, w.travelled, search) })
	b.Run("stations again", func(b *testing.B) {
		measure(b, w.travelled, func(q *Query) error { _, err := w.pool.Encoded(q, appendJSON); return err })
	})
	b.Run("cities", func(b *testing.B) {
		measure(b, func() *Query { q := w.travelled(); q.City = true; return q }, search)
	})
	for _, by := range []Sort{ByDuration, ByPrice} {
		b.Run("transfers by "+string(by), func(b *testing.B) {
			measure(b, w.anyCities, func(q *Query) error {
				q.Sort = by
				_, err := w.pool.Transfers(q, "", 20)
				return err
			})
		})
	}
}

func BenchmarkDocument(b *testing.B) {
	w := large(b, day, day)
	w.crowd(20)
	runs, size := w.pool.Runs(day), 0
	var buffer []byte
	for b.Loop() {
		buffer = appendDocument(buffer[:0], runs[w.IntN(len(runs))])
		size += len(buffer)
	}
	b.ReportMetric(float64(size/b.N), "bytes")
}
