package e2e

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"railpool/internal/e2e/railway"
)

func TestWhatAChangeCosts(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{})
	tickets := r.Agency.Buy(railway.Through().Party(9)...).Tickets
	const h = time.Hour
	var changed []railway.Ticket
	for i, c := range []struct {
		left        time.Duration
		train, date string
		due, back   int
	}{
		{72 * h, "G1013", railway.NextDay, 6200, 0},
		{36 * h, "G1013", railway.NextDay, 8900, 0},
		{36 * h, "G1015", railway.NextDay, 0, 4200},
		{10 * h, "G1013", railway.NextDay, 14250, 0},
		{10 * h, "G1013", railway.D, 6200, 0},
		{-1 * h, "G1013", railway.NextDay, 27700, 0},
		{-1 * h, "G1013", railway.D, 6200, 0},
		{-1 * h, "G1015", railway.D, 0, 0},
	} {
		r.Clock.Set(railway.Departure.Add(-c.left))
		old, desk := tickets[i].ID, r.Agency
		if c.left < 0 {
			desk.Post("/v1/tickets/"+old+"/change", railway.JSON{"train": c.train, "date": c.date}).Refused(http.StatusConflict, "not_changeable")
			desk = r.Window
		}
		quote := railway.As[railway.Terms](desk.Post("/v1/tickets/"+old+"/change/quote", railway.JSON{"train": c.train, "date": c.date}))
		require.Equal(t, []int{c.due, c.back}, []int{quote.Due, quote.Refunded}, "%+v", c)
		order := desk.Change(old, c.train, c.date)
		require.Equal(t, []int{c.due, c.back}, []int{order.Total, order.Refunded()}, "%+v", c)
		if c.due > 0 {
			order = desk.Pay(order.ID)
		}
		require.Equal(t, "paid", order.Status)
		require.Equal(t, "changed", r.Agency.Ticket(old).Status)
		changed = append(changed, r.Agency.Ticket(order.Tickets[0].ID))
	}

	again := railway.JSON{"train": "G1011", "date": railway.NextDay}
	r.Agency.Post("/v1/tickets/"+changed[0].ID+"/change", again).Refused(http.StatusConflict, "not_changeable")
	r.Agency.Post("/v1/tickets/"+tickets[0].ID+"/change", again).Refused(http.StatusConflict, "not_changeable")
	r.Agency.Post("/v1/tickets/"+tickets[0].ID+"/refund", nil).Refused(http.StatusConflict, "not_refundable")
	r.Agency.Post("/v1/tickets/"+changed[5].ID+"/refund", nil).Refused(http.StatusConflict, "not_refundable") // changed after departure

	r.Clock.Set(railway.At("03-20 12:44:59"))
	r.Window.Post("/v1/tickets/"+tickets[8].ID+"/change/quote", again).Is(http.StatusOK)
	r.Clock.Set(railway.At("03-20 12:45")) // its ride ends
	r.Window.Post("/v1/tickets/"+tickets[8].ID+"/change", again).Refused(http.StatusConflict, "not_changeable")
}

func TestAChangedTicketIsRefundedToBothItsPayments(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{Timetable: railway.LineOn(railway.D, "2027-03-26", railway.Seats(2)), Now: railway.At("03-17 08:00")})
	buyer := r.Passenger()
	old := r.Window.Pay(buyer.Hold(railway.Through()).ID).Tickets[0]
	// The new train is nine days off, but the change was made with three to go, so its refund costs 5%.
	order := buyer.Pay(buyer.Change(old.ID, "G1013", "2027-03-26").ID)
	require.Equal(t, railway.Terms{Fee: 3000, Refunded: 57000}, buyer.Refund(order.Tickets[0].ID))

	back := map[string]int{}
	for _, refund := range buyer.Order(order.ID).Refunds {
		back[refund.Method] += refund.Amount
	}
	require.Equal(t, 57000, back["cash"]+back["sandbox"])
	require.LessOrEqual(t, back["cash"], 53800)
	require.LessOrEqual(t, back["sandbox"], 6200)
}

func TestTheOldSeatIsKeptUntilAChangeIsPaid(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{Timetable: railway.Line(railway.Seats(1), "1,first,1,")})
	buyer, ride := r.Passenger(), railway.Through()
	old := buyer.Buy(ride).Tickets[0].ID
	change := func(body railway.JSON) *railway.Answer { return buyer.Post("/v1/tickets/"+old+"/change", body) }
	left := func() []int { return []int{r.Left(ride), r.Left(ride.By("G1013"))} }

	pending := buyer.Change(old, "G1013", railway.D)
	require.Equal(t, []int{0, 0}, left())
	require.Equal(t, pending.ID, buyer.Post("/v1/tickets/"+old+"/refund", nil).Refused(http.StatusConflict, "not_refundable").Order)
	r.Kiosk.Post("/v1/kiosk/collect", ride.Passenger.Document(old)).Refused(http.StatusConflict, "not_collectable")
	change(railway.JSON{"train": "G1015", "date": railway.D}).Refused(http.StatusConflict, "not_changeable")
	buyer.Cancel(pending.ID)
	require.Equal(t, []int{0, 1}, left())

	pending = buyer.Change(old, "G1013", railway.D)
	r.Clock.Set(pending.ExpiresAt)
	buyer.AwaitStatus(pending.ID, "expired")
	require.Equal(t, []int{0, 1}, left())

	r.Window.Buy(railway.Through().By("G1013"))
	change(railway.JSON{"train": "G1013", "date": railway.D}).Refused(http.StatusConflict, "sold_out")
	shorter := railway.JSON{"train": "G1011", "date": railway.D, "to": "广州南", "class": "first"}
	r.Clock.Set(railway.At("03-18 08:00"))
	buyer.Post("/v1/tickets/"+old+"/change/quote", shorter).Is(http.StatusOK)
	r.Clock.Set(railway.At("03-18 08:00:01"))
	change(shorter).Refused(http.StatusConflict, "not_changeable")

	delete(shorter, "to")
	upgraded := buyer.Pay(railway.As[railway.Order](change(shorter)).ID)
	require.Equal(t, 53800, upgraded.Total)
	require.Equal(t, []string{"first", old}, []string{upgraded.Tickets[0].Class, upgraded.Tickets[0].Replaces})
	require.Equal(t, 1, r.Left(ride))
}
