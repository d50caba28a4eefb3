package e2e

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"railpool/internal/app/config"
	"railpool/internal/e2e/railway"
)

func TestALapsedHoldFreesItsSeatForGood(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{Timetable: railway.Line(railway.Seats(1))})
	a, ride := r.Passenger().Keyed("first try"), railway.Through()
	held := a.Hold(ride)
	require.Equal(t, "unpaid", held.Status)
	require.WithinDuration(t, r.Clock.Now().Add(45*time.Minute), held.ExpiresAt, 0)

	r.Clock.Set(held.ExpiresAt.Add(-time.Second))
	r.Restart()
	r.Window.Post("/v1/orders", railway.Tickets(railway.Through())).Refused(http.StatusConflict, "sold_out")

	r.Stop()
	r.Clock.Set(held.ExpiresAt)
	r.Boot()
	a.AwaitStatus(held.ID, "expired")
	b := r.Window.Buy(railway.Through()).Tickets[0]
	require.Equal(t, held.Tickets[0].Seat, b.Seat)

	a.Post("/v1/orders/"+held.ID+"/payments", railway.JSON{"method": "sandbox"}).Refused(http.StatusConflict, "order_closed")
	r.Window.Post("/v1/orders/"+held.ID+"/payments", railway.JSON{"method": "cash"}).Refused(http.StatusConflict, "order_closed")
	a.Post("/v1/orders/"+held.ID+"/cancel", nil).Refused(http.StatusConflict, "order_closed")
	a.Post("/v1/tickets/"+held.Tickets[0].ID+"/refund", nil).Refused(http.StatusConflict, "not_refundable")
	require.Equal(t, "expired", a.Hold(ride).Status, "a retry gets the order as it now stands")
	require.Equal(t, "valid", r.Window.Ticket(b.ID).Status)
	require.Zero(t, r.Left(ride))

	// A cancellation is the one release that a caller can replay.
	other := railway.Through().By("G1013")
	cancelled := r.Agency.Cancel(r.Agency.Hold(other).ID)
	r.Window.Buy(other)
	require.Equal(t, "cancelled", r.Agency.Cancel(cancelled.ID).Status)
	require.Zero(t, r.Left(other))
}

func TestHoldsLapseByThemselvesOnARunningClock(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{Timetable: railway.Line(railway.Seats(3))})
	orders := []railway.Order{r.Phone.Hold(railway.Through()), r.Agency.Hold(railway.Through()), r.Window.Hold(railway.Through())}
	r.Clock.Set(orders[0].ExpiresAt.Add(-time.Second))
	require.Zero(t, r.Left(railway.Through()))

	r.Clock.Run()
	r.Eventually("a seat is back", func() bool { return r.Left(railway.Through()) > 0 })
	require.False(t, r.Clock.Now().Before(orders[0].ExpiresAt))
	for _, order := range orders {
		require.Equal(t, "released", r.Window.AwaitStatus(order.ID, "expired").Tickets[0].Status)
	}
	require.Equal(t, 3, r.Left(railway.Through()))
}

func TestTicketsNotCollectedByThePickupDeadlineAreRefunded(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{
		Timetable: railway.Line(railway.Seats(3)),
		Configure: func(c *config.Config) { c.Rules.Pickup.Deadline = 2 * time.Hour },
	})
	party := railway.Through().Party(2)
	order := r.Agency.Buy(party...)
	require.WithinDuration(t, railway.At("03-20 06:00"), order.Tickets[1].CollectBy, 0)
	r.Kiosk.Post("/v1/kiosk/collect", party[0].Passenger.Document(order.Tickets[0].ID)).Is(http.StatusOK)

	r.Clock.Set(railway.At("03-20 06:00"))
	r.Eventually("the seat is on sale again", func() bool { return r.Left(railway.Through()) == 2 })
	order = r.Agency.Order(order.ID)
	require.Equal(t, []string{"issued", "refunded"}, []string{order.Tickets[0].Status, order.Tickets[1].Status})
	require.Equal(t, 43050, order.Refunded())
	require.Equal(t, "not_collected", order.Refunds[0].Reason)
	require.Zero(t, r.Agency.Buy(railway.Through()).Tickets[0].CollectBy, "a ticket bought after the deadline has none")
}
