package e2e

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"railpool/internal/app/config"
	"railpool/internal/e2e/railway"
)

func TestWhatAnAccountMayHold(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{Timetable: railway.Line(railway.Seats(20))})
	buyer := r.Passenger()
	order := func() *railway.Answer { return buyer.Post("/v1/orders", railway.Tickets(railway.Through())) }

	tooMany := buyer.Post("/v1/orders", railway.Tickets(railway.Through().Party(10)...))
	require.Equal(t, "tickets", tooMany.Refused(http.StatusUnprocessableEntity, "invalid").Field)
	nine := buyer.Hold(railway.Through().Party(9)...)
	require.Equal(t, nine.ID, order().Refused(http.StatusConflict, "unpaid_order").Order)
	buyer.Pay(nine.ID)
	buyer.Post("/v1/orders/"+nine.ID+"/cancel", nil).Refused(http.StatusConflict, "order_closed")

	rivals := railway.Together(3, func(i int) *railway.Answer {
		return buyer.Post("/v1/orders", railway.Tickets(railway.Through().By([]string{"G1011", "G1013", "G1015"}[i])))
	})
	require.Equal(t, map[string]int{"ok": 1, "unpaid_order": 2}, railway.Tally(rivals))
	unpaid := buyer.Order(order().Problem().Order)
	r.Clock.Set(unpaid.ExpiresAt)
	buyer.AwaitStatus(unpaid.ID, "expired")
	for range 2 {
		id := buyer.Hold(railway.Through()).ID
		buyer.Cancel(id)
		buyer.Cancel(id) // a repeat does not count
	}

	order().Refused(http.StatusConflict, "buying_blocked")
	buyer.Post("/v1/waitlist", waitlistParty(1, "G1011")).Refused(http.StatusConflict, "buying_blocked")
	buyer.Refund(nine.Tickets[0].ID)
	buyer.Change(nine.Tickets[1].ID, "G1015", railway.D)
	r.Clock.Set(railway.At("03-10 23:59:59"))
	order().Refused(http.StatusConflict, "buying_blocked")
	r.Clock.Set(railway.At("03-11 00:00"))
	order().Is(http.StatusCreated)
}

func TestAnAgencyHoldsUpToItsCap(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{Timetable: railway.Line(railway.Seats(40)), Configure: func(c *config.Config) { c.Rules.Order.AgencySeats = 5 }})
	answers := railway.Together(6, func(i int) *railway.Answer {
		return r.Agency.Post("/v1/orders", railway.Tickets(railway.Through().By([]string{"G1011", "G1013", "G1015"}[i%3]).Party(2)...))
	})
	require.Equal(t, map[string]int{"ok": 2, "limit_reached": 4}, railway.Tally(answers))

	for range 4 {
		r.Agency.Cancel(r.Agency.Hold(railway.Through()).ID)
	}
	r.Agency.Buy(railway.Through())
	last := r.Agency.Hold(railway.Through())
	r.Agency.Post("/v1/orders", railway.Tickets(railway.Through())).Refused(http.StatusConflict, "limit_reached")
	r.Key("agency", "another").Hold(railway.Through().Party(5)...)
	r.Window.Hold(railway.Through().Party(9)...)

	r.Clock.Set(last.ExpiresAt)
	r.Eventually("its holds have lapsed", func() bool { return r.Agency.Post("/v1/orders", railway.Tickets(railway.Through().Party(5)...)).OK() })
}
