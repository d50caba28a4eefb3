package money

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"railpool/internal/app/config"
	"railpool/internal/e2e/railway"
	"railpool/internal/outside/payment/paymenttest"
)

// opening are the gateways that are called to open a page.
var opening = []string{"stripe", "wechat"}

// interrupt leaves what a node does that dies in starting a payment: the payment is stored and
// the gateway has opened it, but nobody has its page. It returns the order's ID and the payment's.
func (r *rig) interrupt(buyer *railway.Caller, device string) (order, payment string) {
	r.t.Helper()
	order = r.Agency.Hold(railway.Through()).ID
	r.fake.LoseNextReply()
	r.askOn(buyer, order, device).Refused(503, "unavailable")
	return order, r.Agency.Order(order).Payments[0].ID
}

// finish has a buyer repeat their request and pay. Every repeat, before and after, must name the same payment.
func (r *rig) finish(buyer *railway.Caller, order, device string) railway.Payment {
	r.t.Helper()
	p := r.beginOn(buyer, order, device)
	require.Equal(r.t, p, r.beginOn(buyer, order, device))
	require.True(r.t, r.payQuietly(p) && r.announce(p))
	require.Equal(r.t, "paid", r.Agency.Order(order).Status)
	require.Equal(r.t, p.ID, railway.As[railway.Payment](r.askOn(buyer, order, device).Is(http.StatusCreated)).ID)
	require.Equal(r.t, map[string]paymenttest.Totals{p.ID: {Paid: fare}}, r.fake.Books())
	return p
}

func TestARetryGetsThePageThatWasOpenedForIt(t *testing.T) {
	each(t, opening, 1, func(t *testing.T, r *rig) {
		buyer := r.Agency.Keyed("one key")
		order, first := r.interrupt(buyer, "desktop")
		require.Equal(t, first, r.finish(buyer, order, "desktop").ID)
	})
}

func TestARetryCanPayAfterTheGatewayHasClosedItsPayment(t *testing.T) {
	for name, noticed := range map[string]bool{"unnoticed": false, "noticed": true} {
		t.Run(name, func(t *testing.T) {
			each(t, []string{"wechat"}, 1, func(t *testing.T, r *rig) {
				buyer := r.Agency.Keyed("one key")
				order, first := r.interrupt(buyer, "desktop")
				r.fake.Lapse(first)
				if noticed {
					r.waitOut(15*time.Second, "it is closed", func() bool { return r.Agency.Order(order).Payments[0].Status == "closed" })
				}
				require.NotEqual(t, first, r.finish(buyer, order, "desktop").ID)
			})
		})
	}
}

func TestARetryCanPayFromAnotherNetwork(t *testing.T) {
	t.Parallel()
	r := start(t, "wechat", 1, railway.Limited)
	buyer := r.Agency.Keyed("one key")
	order, _ := r.interrupt(buyer.From("192.0.2.1"), "mobile")
	require.Equal(t, "h5 192.0.2.2", r.fake.Page(r.finish(buyer.From("192.0.2.2"), order, "mobile").ID))
}

func TestARetryCanPayAfterItsH5AddressHasGoneStale(t *testing.T) {
	t.Parallel()
	r := start(t, "wechat", 1)
	buyer, order := r.Agency.Keyed("one key"), r.Agency.Hold(railway.Through()).ID
	r.beginOn(buyer, order, "mobile")
	r.Clock.Advance(6 * time.Minute)
	r.finish(buyer, order, "mobile")
}

func TestARetryCanPayAtANodeWithOtherSettings(t *testing.T) {
	each(t, opening, 1, func(_ *testing.T, r *rig) {
		order, _ := r.interrupt(r.Agency.Keyed("one key"), "desktop")
		r.Restart(func(c *config.Config) { c.PublicURL = "https://moved.invalid" })
		r.fake.CallbackTo(r.URL + "/v1/payments/" + r.method + "/callback")
		r.finish(r.Agency.Keyed("one key"), order, "desktop")
	})
}

func TestARetryAfterTheHoldIsToldThatTimeRanOut(t *testing.T) {
	each(t, opening, 1, func(t *testing.T, r *rig) {
		buyer := r.Agency.Keyed("one key")
		order, _ := r.interrupt(buyer, "desktop")
		r.fake.Hang(true) // so the payment stays open, and the sweep takes a while
		defer r.fake.Hang(false)
		r.Clock.Advance(hold)
		require.Equal(t, "time_ran_out", r.askOn(buyer, order, "desktop").Refused(409, "order_closed").Reason)
		r.Agency.AwaitStatus(order, "expired")
		require.Equal(t, "time_ran_out", r.askOn(buyer, order, "desktop").Refused(409, "order_closed").Reason)
	})
}
