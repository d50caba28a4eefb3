package e2e

import (
	"context"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"railpool/internal/app/config"
	"railpool/internal/e2e/railway"
	"railpool/internal/ops/rollover"
)

func TestAnOvernightTrainSellsByBoardingDate(t *testing.T) {
	t.Parallel()
	// The clock is read in UTC, as on a host in that zone.
	r := railway.Start(t, railway.Options{Timetable: railway.LineOn(railway.D, railway.D, railway.Seats(1)), Now: railway.At("03-20 21:00").UTC()})
	night := func(from, to, date string) railway.Ride { return railway.Between(from, to).By("K9001").On(date) }

	ticket := r.Agency.Buy(night("B", "C", railway.NextDay)).Tickets[0]
	require.Equal(t, railway.NextDay, ticket.Date)
	require.Equal(t, "2027-03-21T00:47:00+08:00", ticket.Departs.Format(time.RFC3339))
	require.Equal(t, []int{1, 0}, []int{r.Left(night("A", "B", railway.D)), r.Left(night("A", "C", railway.D))})
	r.Agency.Post("/v1/orders", railway.Tickets(night("B", "C", railway.D))).Refused(http.StatusConflict, "not_on_sale")

	r.Clock.Set(railway.At("03-21 00:05").UTC())
	r.Env = []string{"TZ=UTC"}
	r.Command("rollover")
	r.Restart()
	require.Zero(t, r.Left(night("B", "C", railway.NextDay)))
	ticket = r.Agency.Buy(night("C", "E", railway.NextDay)).Tickets[0]
	require.Equal(t, "2027-03-22T06:00:00+08:00", ticket.Arrives.Format(time.RFC3339))
}

func TestRolloverConvergesHoweverItIsRun(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{
		Timetable: railway.LineOn(railway.D, "2027-03-31", railway.Seats(2)), Now: railway.At("03-19 10:00"),
		Configure: func(c *config.Config) { c.Rules.Sale.Days = 5 },
	})
	second := r.AddNode()
	on := func(day string) railway.Ride { return railway.Through().By("G1015").On("2027-03-" + day) }
	requireLeft := func(want map[string]int) {
		t.Helper()
		for day, left := range want {
			r.Eventually("day "+day+" is as it should be", func() bool { return r.Left(on(day)) == left })
		}
	}
	r.Window.Buy(on("23"))

	r.Clock.Set(railway.At("03-20 09:00"))
	r.Window.Post("/v1/orders", railway.Tickets(on("24"))).Refused(http.StatusConflict, "not_on_sale")
	r.Rollover()
	r.Window.Buy(on("24"))
	r.Rollover()
	requireLeft(map[string]int{"23": 1, "24": 1, "25": 0})

	r.Clock.Set(railway.At("03-21 09:00"))
	opened := railway.Together(2, func(i int) int {
		result, _ := []*railway.Node{r.Node, second}[i].App.Rollover.Run(t.Context(), false, nil)
		return result.Runs.Opened
	})
	require.Equal(t, 4, opened[0]+opened[1])
	requireLeft(map[string]int{"23": 1, "24": 1, "25": 2, "26": 0})
	r.Window.Buy(on("25"))

	// Three nights are missed, and the run that should catch up is cut off on its second day.
	r.Clock.Set(railway.At("03-25 09:00"))
	ctx, cutOff := context.WithCancel(t.Context())
	defer cutOff()
	_, err := r.App.Rollover.Run(ctx, false, func(p rollover.Progress) {
		if p.Step == "opening 2027-03-27" {
			cutOff()
		}
	})
	require.Error(t, err)
	r.Window.Buy(on("26"))
	r.Window.Post("/v1/orders", railway.Tickets(on("29"))).Refused(http.StatusConflict, "not_on_sale")
	second.Rollover()
	requireLeft(map[string]int{"25": 1, "26": 1, "27": 2, "28": 2, "29": 2, "30": 0})
}

func TestTheNightlyJobRunsOnItsSchedule(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{Now: railway.At("03-05 23:59:59"), Configure: func(c *config.Config) { c.Rollover.Schedule = "0 0 * * *" }})
	r.Clock.Set(railway.At("03-06 09:00"))
	r.Eventually("the new day is on sale", func() bool { return r.Left(railway.Through()) == 10 })
}

func TestOldOrdersAreArchivedAndThenErased(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{Configure: func(c *config.Config) { c.Rollover.Retention = 96 * time.Hour }})
	buyer, ride, refunded := r.Passenger(), railway.Through(), railway.Through()
	travelled := buyer.Buy(ride)
	cancelled := buyer.Cancel(buyer.Hold(railway.Through()).ID)
	owed := r.Window.Pay(buyer.Hold(refunded).ID)
	buyer.Refund(owed.Tickets[0].ID) // cash, which nobody comes for
	live := func(pool, collection string) int64 {
		n, err := r.Mongo.Database(r.Prefix+"_"+pool).Collection(collection).CountDocuments(t.Context(), railway.JSON{})
		require.NoError(t, err)
		return n
	}
	history := func() []railway.Ticket {
		return railway.As[struct{ Tickets []railway.Ticket }](r.Window.Post("/v1/window/find", ride.Passenger.Document())).Tickets
	}
	require.Equal(t, []int64{3, 2}, []int64{live("orderpool", "orders"), live("pickuppool", "tickets")})

	r.Clock.Set(railway.At("03-21 00:05"))
	r.Rollover()
	require.Equal(t, []int64{0, 0}, []int64{live("orderpool", "orders"), live("pickuppool", "tickets")})
	travelled.Tickets[0].Actions = nil
	require.Equal(t, travelled, buyer.Order(travelled.ID))
	require.Equal(t, "cancelled", buyer.Order(cancelled.ID).Status)
	require.Equal(t, "valid", buyer.Ticket(travelled.Tickets[0].ID).Status, "a ticket that is never collected is never refunded by itself")
	require.Len(t, railway.As[struct{ Orders []railway.Order }](buyer.Get("/v1/orders")).Orders, 3)
	require.Len(t, history(), 1)
	buyer.Post("/v1/tickets/"+travelled.Tickets[0].ID+"/refund", nil).Refused(http.StatusConflict, "not_refundable")
	r.Audit()

	r.Clock.Set(railway.At("03-25 00:04"))
	r.Rollover()
	buyer.Order(travelled.ID)
	r.Clock.Set(railway.At("03-25 00:05"))
	r.Rollover()
	buyer.Get("/v1/orders/"+travelled.ID).Refused(http.StatusNotFound, "not_found")
	require.Empty(t, history())
	require.Equal(t, "owed", buyer.Order(owed.ID).Refunds[0].Status, "an order that is owed money is kept")
	for _, pool := range []string{"orderpool", "pickuppool"} {
		kept, err := r.Mongo.Database(r.Prefix+"_"+pool).Collection("archive").FindOne(t.Context(), railway.JSON{}).Raw()
		require.NoError(t, err)
		require.NotContains(t, kept.String(), refunded.Passenger.IDNumber, "but not its passenger")
	}
	again, err := r.App.Rollover.Run(t.Context(), false, nil)
	require.NoError(t, err)
	require.Zero(t, again.Erased)

	r.Window.Post("/v1/orders/"+owed.ID+"/payout", nil).Is(http.StatusOK)
	r.Rollover()
	require.Equal(t, []int64{0, 0}, []int64{live("orderpool", "archive"), live("pickuppool", "archive")})
}

func TestAChangeIsNotErasedBeforeTheOrderThatItsMoneyCameFrom(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{
		Timetable: railway.LineOn("2027-03-11", railway.D, railway.Seats(1)),
		Configure: func(c *config.Config) { c.Rollover.Retention = 96 * time.Hour },
	})
	old := r.Window.Buy(railway.Through())
	change := r.Window.Change(old.Tickets[0].ID, "G1011", "2027-03-11")
	night := func(day string) {
		r.Clock.Set(railway.At(day + " 00:05"))
		r.Rollover()
		r.Audit()
	}
	night("03-12")
	night("03-17")
	r.Window.Order(change.ID)
	night("03-21")
	night("03-25")
	r.Window.Get("/v1/orders/"+old.ID).Refused(http.StatusNotFound, "not_found")
	r.Window.Get("/v1/orders/"+change.ID).Refused(http.StatusNotFound, "not_found")
}
