package running

import (
	"context"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	rw "railpool/internal/e2e/railway"
	"railpool/internal/office/dispatch"
	"railpool/internal/rail/inventory"
)

// tripwire is a context that ends when it is first consulted after a condition has come to hold.
type tripwire struct {
	context.Context
	tripped func() bool
	cancel  func()
}

func (c tripwire) Done() <-chan struct{} {
	_ = c.Err()
	return c.Context.Done()
}

func (c tripwire) Err() error {
	if c.tripped() {
		c.cancel()
	}
	return c.Context.Err()
}

// orders is more than a cancellation follows in two steps.
const orders = 450

// interruptedCancel sells a run out, and cuts its cancellation short as soon as the first seats have come back.
func interruptedCancel(t *testing.T) *rw.Railway {
	r := rw.Start(t, rw.Options{Timetable: rw.Line(rw.Seats(orders))})
	var buying sync.WaitGroup
	for range 30 {
		buying.Go(func() {
			for range orders / 30 {
				r.Window.Buy(rw.Through())
			}
		})
	}
	buying.Wait()

	const id = inventory.RunID("20270320-G1011")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	begun := func() bool { return r.App.Remaining.Run(id).Free(0, inventory.Ride{To: 1}).Any() }
	desk := r.App.Dispatch
	_, err := desk.Replan(tripwire{ctx, begun, cancel}, dispatch.Edit{By: "test"}, dispatch.Scope{Run: id}, desk.Cancel(dispatch.Rebooking{}))
	require.Error(t, err)
	r.Restart()
	left := rw.As[run](r.Operator.Get(g1011))
	require.Equal(t, "cancelled", left.State)
	require.Positive(t, left.Peak)
	require.Less(t, left.Peak, orders)
	return r
}

func requireAllOwed(t *testing.T, r *rw.Railway) {
	count := 0
	for after := ""; ; {
		page := rw.As[struct {
			Orders []rw.Order
			Next   string
		}](r.Window.Get("/v1/orders", "limit", "200", "after", after))
		for _, order := range page.Orders {
			require.Equal(t, 53800, order.Refunded())
		}
		if count, after = count+len(page.Orders), page.Next; after == "" {
			break
		}
	}
	require.Equal(t, orders, count)
}

func TestAnInterruptedCancellationFinishesByItself(t *testing.T) {
	t.Parallel()
	r := interruptedCancel(t)
	r.Clock.Advance(time.Minute)
	r.Eventually("every seat is back", func() bool { return rw.As[run](r.Operator.Get(g1011)).Peak == 0 })
	requireAllOwed(t, r)
}

func TestRepeatingACancellationFinishesIt(t *testing.T) {
	t.Parallel()
	r := interruptedCancel(t)
	require.Zero(t, printed[run](t, r, "run", "cancel", rw.D, "G1011").Peak)
	require.Len(t, rw.As[run](r.Operator.Post(g1011+"/cancel", nil)).Actions, 1)
	requireAllOwed(t, r)

	r.Operator.Post(g1011+"/resume", nil).Refused(409, "conflict")
	r.Operator.Post(g1011+"/retime", rw.JSON{"minutes": 5}).Refused(409, "conflict")
	upload(t, r, revised(t))
	require.Equal(t, "cancelled", offer(r.Anyone, rw.Through()).Status)
}
