package e2e

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"railpool/internal/e2e/railway"
)

func TestRefundFeesRiseTowardsDeparture(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{})
	buyer := r.Passenger()
	order := buyer.Buy(railway.Through().Party(8)...)
	midway := buyer.Buy(railway.Between("长沙南", "深圳北")).Tickets[0]

	total := 0
	for i, step := range []struct {
		left time.Duration
		back int
	}{
		{9 * 24 * time.Hour, 53800}, {48 * time.Hour, 51100}, {48*time.Hour - time.Second, 48400},
		{24 * time.Hour, 48400}, {24*time.Hour - time.Second, 43050}, {0, 43050},
	} {
		r.Clock.Set(railway.Departure.Add(-step.left))
		id, want := order.Tickets[i].ID, railway.Terms{Fee: 53800 - step.back, Refunded: step.back}
		require.Equal(t, want, railway.As[railway.Terms](buyer.Get("/v1/tickets/"+id+"/refund")), "quoted with %s left", step.left)
		require.Equal(t, want, buyer.Refund(id), "with %s left", step.left)
		require.Equal(t, "refunded", buyer.Ticket(id).Status)
		total += step.back
	}

	clicks := railway.Together(2, func(int) *railway.Answer { return buyer.Post("/v1/tickets/"+order.Tickets[6].ID+"/refund", nil) })
	require.Equal(t, map[string]int{"ok": 1, "not_refundable": 1}, railway.Tally(clicks))
	require.Equal(t, total+43050, buyer.Order(order.ID).Refunded())

	r.Clock.Set(railway.At("03-20 08:00:01"))
	for _, caller := range []*railway.Caller{buyer, r.Window} {
		caller.Post("/v1/tickets/"+order.Tickets[7].ID+"/refund", nil).Refused(http.StatusConflict, "not_refundable")
	}
	require.Equal(t, 29850, buyer.Refund(midway.ID).Refunded, "the time counts to the ticket's own stop")
}
