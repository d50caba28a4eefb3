package outbox_test

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"go.mongodb.org/mongo-driver/v2/bson"

	"railpool/internal/kit/fault"
	"railpool/internal/store/outbox"
	"railpool/internal/store/outbox/outboxtest"
)

func TestFailuresBackOffAndSurviveADay(t *testing.T) {
	t.Parallel()
	r := outboxtest.New(t)
	outbox.Handle(r.Outbox, "k", func(_ context.Context, attempt, _ int) error {
		switch {
		case attempt == 1:
			panic("bug")
		case attempt <= 10:
			return errors.New("550 <li@example.org> 13800138000 11010519491231002X refused")
		}
		return nil
	})
	since := r.Now()
	fill(t, r, "k", 1)
	r.Start(r.Outbox)
	for failures := 1; ; failures++ {
		var task struct{ Due time.Time }
		r.Await(func() bool { return r.Tasks().FindOne(t.Context(), bson.M{"failures": failures}).Decode(&task) == nil })
		longest := min(time.Second<<(failures-1), 5*time.Minute)
		require.WithinRange(t, task.Due, r.Now().Add(longest/2), r.Now().Add(longest))
		stuck, _, err := outbox.Stuck[int](t.Context(), r.Outbox, "k", "", 10)
		require.NoError(t, err)
		if failures == 10 {
			require.Equal(t, []outbox.StuckTask[int]{{Trouble: outbox.Trouble{ID: "k0", Kind: "k", Attempts: 10, LastError: "550 <…> … … refused", Since: since, Next: task.Due}}}, stuck)
			break
		}
		require.Empty(t, stuck)
		r.Advance(longest)
	}
	r.Advance(24 * time.Hour)
	r.AwaitBacklog("k", outbox.Count{})
}

func TestPermanentFailuresWaitForTheOperator(t *testing.T) {
	t.Parallel()
	r := outboxtest.New(t)
	var mended atomic.Bool
	for _, kind := range []string{"mail", "refund"} {
		outbox.Handle(r.Outbox, kind, func(context.Context, int, int) error {
			if mended.Load() {
				return nil
			}
			return outbox.Permanent(errors.New("no"))
		})
		fill(t, r, kind, 2)
	}
	r.AllowDiscard("mail")
	require.True(t, fault.Is(r.Discard(t.Context(), "mail0"), fault.NotFound), "not stuck yet")
	r.Start(r.Outbox)
	r.AwaitBacklog("mail", outbox.Count{Waiting: 2, Stuck: 2})
	r.AwaitBacklog("refund", outbox.Count{Waiting: 2, Stuck: 2})

	ids := func(prefix, after string) (ids []string) {
		stuck, _, err := outbox.Stuck[int](t.Context(), r.Outbox, prefix, after, 2)
		require.NoError(t, err)
		for _, task := range stuck {
			ids = append(ids, task.ID)
		}
		return ids
	}
	require.Equal(t, []string{"refund0", "refund1"}, ids("refund", ""))
	require.Equal(t, []string{"mail1", "refund0"}, ids("", "mail0"))
	var erased []string
	require.NoError(t, r.Tasks().Distinct(t.Context(), "kind", bson.M{"erase": bson.M{"$exists": true}}).Decode(&erased))
	require.Equal(t, []string{"mail"}, erased)

	mended.Store(true)
	r.Advance(24 * time.Hour)
	require.True(t, fault.Is(r.Discard(t.Context(), "refund0"), fault.NotFound), "a refund cannot be discarded")
	require.True(t, fault.Is(r.Retry(t.Context(), "unknown"), fault.NotFound))
	require.NoError(t, r.Discard(t.Context(), "mail0"))
	require.NoError(t, r.Retry(t.Context(), "refund0"))
	r.AwaitBacklog("refund", outbox.Count{Waiting: 1, Stuck: 1})
	require.Equal(t, []string{"mail1", "refund1"}, ids("", ""))
}
