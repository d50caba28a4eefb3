package outbox_test

import (
	"context"
	"errors"
	"strconv"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.mongodb.org/mongo-driver/v2/bson"

	"railpool/internal/store/commit"
	"railpool/internal/store/mongod/mongodtest"
	"railpool/internal/store/outbox"
	"railpool/internal/store/outbox/outboxtest"
)

func TestMain(m *testing.M) { mongodtest.Main(m) }

// fill adds n tasks, whose payloads count from 0.
func fill(t testing.TB, r *outboxtest.Rig, kind string, n int) {
	const batch = 2000
	for first := 0; first < n; first += batch {
		require.NoError(t, r.Commit(func(tx *commit.Tx) {
			for i := first; i < min(n, first+batch); i++ {
				r.Add(tx, outbox.Task{ID: kind + strconv.Itoa(i), Kind: kind, Payload: i})
			}
		}))
	}
}

func succeed(context.Context, int, int) error { return nil }

func TestTasksFollowTheirTransactionAndTheClock(t *testing.T) {
	t.Parallel()
	r := outboxtest.New(t)
	done := make(chan string, 10)
	outbox.Handle(r.Outbox, "k", func(_ context.Context, _ int, name string) error {
		done <- name
		return nil
	})
	r.Start(r.Outbox)
	task := func(name string, wait time.Duration) outbox.Task {
		return outbox.Task{ID: name, Kind: "k", Payload: name, Due: r.Now().Add(wait)}
	}
	require.NoError(t, r.Commit(func(tx *commit.Tx) {
		r.Add(tx, task("now", 0))
		r.Add(tx, task("later", time.Hour))
		r.Add(tx, task("removed", time.Hour))
	}))
	require.NoError(t, r.Post(t.Context(), task("later", 0)), "the waiting task stands")
	require.NoError(t, r.Commit(func(tx *commit.Tx) {
		r.Remove(tx, "removed")
		r.Remove(tx, "never there")
	}))
	require.Error(t, r.Commit(func(tx *commit.Tx) {
		r.Add(tx, task("aborted", 0))
		tx.Update(r.Tasks(), "missing", bson.M{"$set": bson.M{"a": 1}})
	}))
	r.AwaitBacklog("k", outbox.Count{Waiting: 1})
	require.Equal(t, "now", <-done)
	require.Empty(t, done)

	r.Advance(time.Hour)
	r.AwaitBacklog("k", outbox.Count{})
	require.Equal(t, "later", <-done)
	require.Empty(t, done)
}

func TestLiveNodesDoEachTaskOnce(t *testing.T) {
	t.Parallel()
	r := outboxtest.New(t)
	calls := make([]atomic.Int32, 3000)
	fill(t, r, "k", len(calls))
	for _, node := range []*outbox.Outbox{r.Outbox, r.Node(), r.Node()} {
		outbox.Handle(node, "k", func(_ context.Context, _, i int) error {
			calls[i].Add(1)
			return nil
		})
		r.Start(node)
	}
	r.AwaitBacklog("k", outbox.Count{})
	for i := range calls {
		require.EqualValues(t, 1, calls[i].Load(), "task %d", i)
	}
}

func TestHungKindIsBoundedAndDelaysNoOther(t *testing.T) {
	t.Parallel()
	r := outboxtest.New(t)
	var hung atomic.Int32
	outbox.HandleUpTo(r.Outbox, "mail", 4, func(ctx context.Context, _, _ int) error {
		hung.Add(1)
		<-ctx.Done()
		return ctx.Err()
	})
	outbox.Handle(r.Outbox, "refund", succeed)
	stop := r.Start(r.Outbox)
	fill(t, r, "mail", 20)
	r.AwaitBacklog("mail", outbox.Count{Waiting: 20, Due: 16})
	fill(t, r, "refund", 600)
	r.AwaitBacklog("refund", outbox.Count{})
	require.EqualValues(t, 4, hung.Load())

	stop()
	r.AwaitBacklog("mail", outbox.Count{Waiting: 20, Due: 20})
	failed, err := r.Tasks().CountDocuments(t.Context(), bson.M{"failures": bson.M{"$gt": 0}})
	require.NoError(t, err)
	require.Zero(t, failed, "a shutdown gives tasks back without blame")
}

func TestLapsedClaimPassesToAnotherNode(t *testing.T) {
	t.Parallel()
	r := outboxtest.New(t)
	frozen, thaw := r.Node(), make(chan struct{})
	outbox.HandleUpTo(frozen, "k", 1, func(context.Context, int, int) error {
		select {
		case <-thaw:
		case <-t.Context().Done():
		}
		return nil
	})
	var calls atomic.Int32
	outbox.Handle(r.Outbox, "k", func(context.Context, int, int) error {
		calls.Add(1)
		return nil
	})
	fill(t, r, "k", 1)
	stopFrozen := r.Start(frozen)
	r.AwaitBacklog("k", outbox.Count{Waiting: 1})
	r.Start(r.Outbox)
	r.Advance(time.Minute)
	r.AwaitBacklog("k", outbox.Count{})
	require.EqualValues(t, 1, calls.Load())

	require.NoError(t, r.Post(t.Context(), outbox.Task{ID: "k0", Kind: "k", Payload: 0, Due: r.Now().Add(time.Hour)}))
	close(thaw)
	stopFrozen()
	require.NoError(t, r.Tasks().FindOne(t.Context(), bson.M{"_id": "k0"}).Err(), "the late node spares a new task with the old ID")
}

func TestLaterIsNoFailure(t *testing.T) {
	t.Parallel()
	r := outboxtest.New(t)
	start := r.Now()
	outbox.Handle(r.Outbox, "k", func(_ context.Context, attempt, _ int) error {
		assert.Equal(t, 1, attempt)
		if r.Now().Equal(start) {
			return outbox.Later(time.Hour)
		}
		return nil
	})
	fill(t, r, "k", 1)
	r.Start(r.Outbox)
	r.Await(func() bool { return r.Tasks().FindOne(t.Context(), bson.M{"due": start.Add(time.Hour)}).Err() == nil })
	r.Advance(time.Hour)
	r.AwaitBacklog("k", outbox.Count{})
}

func TestAwaitCountsFromItsFirstCall(t *testing.T) {
	t.Parallel()
	r := outboxtest.New(t)
	outbox.Handle(r.Outbox, "k", func(context.Context, int, int) error { return outbox.Await(time.Minute, time.Hour) })
	fill(t, r, "k", 1)
	r.Advance(24 * time.Hour)
	r.Start(r.Outbox)
	for _, step := range []struct{ passed, pause time.Duration }{{0, time.Minute}, {time.Hour, 15 * time.Minute}, {9 * time.Hour, time.Hour}} {
		r.Advance(step.passed)
		r.Await(func() bool {
			return r.Tasks().FindOne(t.Context(), bson.M{"due": r.Now().Add(step.pause), "claim": nil}).Err() == nil
		})
	}
}

func TestNewerFormatIsLeftAlone(t *testing.T) {
	t.Parallel()
	r := outboxtest.New(t)
	outbox.Handle(r.Outbox, "k", succeed)
	fill(t, r, "k", 1)
	_, err := r.Tasks().UpdateByID(t.Context(), "k0", bson.M{"$inc": bson.M{"format": 1}})
	require.NoError(t, err)
	r.Start(r.Outbox)
	require.Contains(t, r.AwaitError("k0"), "format 2")
}

func TestNothingScansTheCollection(t *testing.T) {
	r := outboxtest.New(t)
	db := r.Tasks().Database()
	if err := db.RunCommand(t.Context(), bson.M{"profile": 2}).Err(); err != nil {
		t.Skipf("this deployment has no profiler: %v", err)
	}
	outbox.Handle(r.Outbox, "k", func(_ context.Context, _, i int) error {
		if i == 0 {
			return outbox.Permanent(errors.New("no"))
		}
		return nil
	})
	fill(t, r, "k", 300)
	r.Start(r.Outbox)
	r.AwaitBacklog("k", outbox.Count{Waiting: 1, Stuck: 1})
	_, _, err := outbox.Stuck[any](t.Context(), r.Outbox, "", "", 10)
	require.NoError(t, err)

	var plans []string
	require.NoError(t, db.Collection("system.profile").Distinct(t.Context(), "planSummary", bson.M{"ns": db.Name() + ".tasks"}).Decode(&plans))
	require.NotEmpty(t, plans)
	require.NotContains(t, plans, "COLLSCAN")
}

func BenchmarkDrain(b *testing.B) {
	r := outboxtest.New(b)
	var calls atomic.Int64
	done := make(chan struct{})
	outbox.Handle(r.Outbox, "k", func(context.Context, int, int) error {
		if calls.Add(1) == int64(b.N) {
			close(done)
		}
		return nil
	})
	fill(b, r, "k", b.N)
	b.ResetTimer()
	stop := r.Start(r.Outbox)
	<-done
	stop()
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "tasks/s")
}
