package remainpool

import (
	"context"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"go.mongodb.org/mongo-driver/v2/bson"

	"railpool/dictionary"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/rules"
	"railpool/internal/store/mongod/mongodtest"
)

const g1 inventory.RunID = "20270320-G1"

func TestDocumentsAgreeWithANaiveCount(t *testing.T) {
	for _, run := range newWorld(t, 1).runs {
		var document Document
		require.NoError(t, bson.Unmarshal(appendDocument(nil, run.Run), &document))
		require.Equal(t, []any{run.ID, run.Version, run.Legs()}, []any{document.ID, document.Version, len(document.Remaining)})
		for a, from := range run.Train.Calls {
			require.Len(t, document.Remaining[from.Key], run.Legs()-a)
			for b := a + 1; b <= run.Legs(); b++ {
				for class, c := range run.Train.Consist.Classes {
					want := []dictionary.SeatID{}
					for n, place := range c.Places {
						if run.free(class, n, inventory.Ride{From: a, To: b}) {
							want = append(want, place.ID)
						}
					}
					got, listed := document.Remaining[from.Key][run.Train.Calls[b].Key][c.Name]
					seats, err := c.Expand(got.Seats)
					require.NoError(t, err)
					require.Equal(t, []any{true, len(want), want}, []any{listed, got.Count, seats})
				}
			}
		}
	}
}

// nodes returns two pools on one database, each with the same day open in memory.
func nodes(t *testing.T) (a, b *Pool) {
	client, prefix := mongodtest.Client(t)
	open := func() *Pool {
		p, err := Open(t.Context(), client, prefix, new(rules.Default()))
		require.NoError(t, err)
		openDay(p, smallLine(t, smallStops), day)
		return p
	}
	return open(), open()
}

// stored returns the version of a run's document, or 0.
func stored(t *testing.T, p *Pool, id inventory.RunID) int64 {
	document, err := p.Stored(t.Context(), id)
	require.NoError(t, err)
	if document == nil {
		return 0
	}
	return document.Version
}

func writeBehind(t *testing.T, p *Pool, mine bool) {
	ctx, cancel := context.WithCancel(t.Context())
	var group sync.WaitGroup
	group.Go(func() { p.WriteBehind(ctx, func(inventory.RunID) bool { return mine }) })
	t.Cleanup(func() { cancel(); group.Wait() })
}

func awaitVersion(t *testing.T, p *Pool, id inventory.RunID, version int64) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); stored(t, p, id) != version; time.Sleep(50 * time.Millisecond) {
		require.True(t, time.Now().Before(deadline), "%s never reached version %d", id, version)
	}
}

func TestHighestVersionWinsInTheDatabase(t *testing.T) {
	a, b := nodes(t)
	b.Publish(sell(b.Run(g1), 0, 1, 0))
	a.Publish(sell(b.Run(g1), 0, 1, 1))
	require.NoError(t, a.Flush(t.Context()))
	require.NoError(t, b.write(t.Context(), b.cells(day)))
	document, err := b.Document(t.Context(), g1)
	require.NoError(t, err)
	require.EqualValues(t, 3, document.Version)
	require.Equal(t, Places{5, []string{"02:01C-02B"}}, document.Remaining["A"]["C"]["second"])
}

func TestReadingBringsADocumentUpToDate(t *testing.T) {
	p, _ := nodes(t)
	require.NoError(t, p.Flush(t.Context()))
	p.Publish(sell(p.Run(g1), 0, 1, 0))
	require.EqualValues(t, 1, stored(t, p, g1))
	document, err := p.Document(t.Context(), g1)
	require.NoError(t, err)
	require.EqualValues(t, 2, document.Version)
}

func TestWriteBehindCatchesUpAtStartAndFollowsSales(t *testing.T) {
	t.Parallel()
	before, p := nodes(t)
	require.NoError(t, before.Flush(t.Context()))
	_, err := p.documents.DeleteOne(t.Context(), bson.M{"_id": "20270320-K9"})
	require.NoError(t, err)
	writeBehind(t, p, true)
	awaitVersion(t, p, "20270320-K9", 1)
	p.Publish(sell(p.Run(g1), 0, 1, 0))
	p.Publish(sell(p.Run(g1), 0, 1, 1))
	awaitVersion(t, p, g1, 3)
}

func TestWriteBehindStandsInForAnotherNode(t *testing.T) {
	t.Parallel()
	p, _ := nodes(t)
	p.Publish(sell(p.Run(g1), 0, 1, 0))
	writeBehind(t, p, false)
	awaitVersion(t, p, g1, 2)
}

func TestRewriteRepairsAndRetireRemoves(t *testing.T) {
	p, _ := nodes(t)
	openDay(p, smallLine(t, smallStops), day+1)
	require.NoError(t, p.Flush(t.Context()))
	_, err := p.documents.UpdateByID(t.Context(), g1, bson.M{"$set": bson.M{"remaining.A.B.second.count": 99}})
	require.NoError(t, err)
	require.NoError(t, p.Rewrite(t.Context(), p.Run(g1)))
	document, err := p.Stored(t.Context(), g1)
	require.NoError(t, err)
	require.Equal(t, 7, document.Remaining["A"]["B"]["second"].Count)

	require.NoError(t, p.Retire(t.Context(), day))
	require.Zero(t, stored(t, p, g1))
	require.EqualValues(t, 1, stored(t, p, "20270321-D3"))
}

func TestBacklogGathersSalesAndPutsThemFirst(t *testing.T) {
	p := smallPool(t)
	p.Publish(sell(p.Run(g1), 0, 1, 0))
	p.Publish(sell(p.Run(g1), 0, 1, 1))
	later := time.Now().Add(time.Minute)
	q, entries := p.backlog.take(later)
	require.Equal(t, []any{changed, 1}, []any{q, len(entries)})

	// A sale during a write that fails keeps the age of the first.
	p.Publish(sell(p.Run(g1), 0, 1, 2))
	p.backlog.putBack(q, entries)
	_, again := p.backlog.take(later)
	require.Equal(t, entries, again)

	p.Publish(sell(p.Run(g1), 0, 1, 3))
	q, entries = p.backlog.take(later)
	require.Equal(t, []any{opened, 3}, []any{q, len(entries)}, "steady sales leave room for the rest")
}

func TestWriterRestsOnlyInARush(t *testing.T) {
	var pace pacer
	now := time.Now()
	pace.observe(now, 0)
	pace.observe(now.Add(time.Second), 900)
	require.Zero(t, pace.pause(changed, 10*time.Millisecond))
	pace.observe(now.Add(2*time.Second), 10_000_000)
	require.True(t, pace.rush)
}

func TestNarrowSpellsOutOnePair(t *testing.T) {
	p := memoryPool(smallLine(t, smallStops+"G1,A,11:00,11:05,400,\nG1,B,11:10,,410,\n"))
	openDay(p, p.Dictionary(), day)
	p.Publish(sell(p.Run(g1), 3, 4, 0, 1, 2, 3, 4))
	narrow := func(from, to string) (map[string]map[string]map[string]Places, error) {
		var d Document
		require.NoError(t, bson.Unmarshal(appendDocument(nil, p.Run(g1)), &d))
		err := p.Narrow(&d, from, to)
		return d.Remaining, err
	}
	shortest, err := narrow("aaa", "B")
	require.NoError(t, err)
	require.Equal(t, map[string]map[string]map[string]Places{"A#2": {"B#2": {"second": {2, []string{"02-02A", "02-02B"}}}}}, shortest)
	byKey, err := narrow("A", "B#2")
	require.NoError(t, err)
	require.Equal(t, 2, byKey["A"]["B#2"]["second"].Count)
	_, err = narrow("C", "C")
	require.ErrorContains(t, err, "does not run from")
	_, err = narrow("Z", "C")
	require.ErrorContains(t, err, "from: G1 does not call")
}
