package money

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"railpool/internal/e2e/railway"
	"railpool/internal/outside/notice"
	"railpool/internal/outside/payment/paymenttest"
)

func TestARefundThatFailsWeeksLaterIsOwedAgain(t *testing.T) {
	r := atStripe(t, 2)
	order, p := r.buy(railway.Through().Party(2)...)
	for _, ticket := range order.Tickets {
		r.Agency.Refund(ticket.ID)
	}
	r.repaid(order.ID)
	r.Clock.Set(railway.At("03-30 10:00"))
	r.Rollover() // archives the order

	r.hear(r.fake.Bounce(p.ID, order.ID+"R1"))
	r.fake.Bounce(p.ID, order.ID+"R2") // its callback is lost
	r.Env = append(r.Env, r.hooks.Env()...)
	require.Equal(t, []string{"failed", "paid", "pending"}, r.refundStates(order.ID))
	missed := []difference{{"not_booked", p.ID, order.ID + "R2"}}
	require.Equal(t, missed, r.reconcile("2027-03-10", 1).Differences)
	require.Equal(t, missed, r.reconcile("2027-03-30", 1).Differences)
	require.Equal(t, 2, r.reconcile("2027-03-30", 0, "--settle").Matched)
	require.Equal(t, takings{Received: 2 * fare, Net: 2 * fare}, r.takings())
	r.Clock.Advance(time.Hour) // past the clock of the command, which wrote the second notice
	require.Len(t, r.told(notice.RefundFailed, order.ID), 2)

	list := r.awaitStuck("/v1/refunds/stuck", 2)
	require.Contains(t, list[0].LastError, "could not deliver")
	r.Operator.Post("/v1/refunds/"+list[0].ID+"/retry", nil).Is(http.StatusAccepted)
	r.Operator.Post("/v1/refunds/"+list[1].ID+"/cash", nil).Is(http.StatusNoContent)
	require.Equal(t, fare, railway.As[owed](r.Window.Post("/v1/orders/"+order.ID+"/payout", nil)).Cash)
	require.Equal(t, 2*fare, r.repaid(order.ID).Refunded())
	require.Equal(t, paymenttest.Totals{Paid: 2 * fare, Refunded: fare}, r.moved(p))
	require.Equal(t, takings{Received: 2 * fare, Refunded: 2 * fare}, r.takings())
	for _, day := range []string{"2027-03-10", "2027-03-30"} {
		require.Equal(t, reconciled{Matched: 3, Differences: []difference{}, Open: []difference{}}, r.reconcile(day, 0))
	}
}

func TestARefundThatIsAcceptedAndNeverPaidIsReplaced(t *testing.T) {
	each(t, []string{"stripe", "wechat"}, 1, func(t *testing.T, r *rig) {
		order, p := r.buy(railway.Through())
		r.fake.Refunds(paymenttest.Bounced)
		r.Agency.Refund(order.Tickets[0].ID)
		r.waitOut(time.Minute, "it has failed", func() bool { return len(r.refundStates(order.ID)) == 2 })
		r.fake.Refunds(paymenttest.Delivered)
		r.Operator.Post("/v1/refunds/"+r.awaitStuck("/v1/refunds/stuck", 1)[0].ID+"/retry", nil).Is(http.StatusAccepted)
		r.repaid(order.ID)
		require.Equal(t, returnedInFull, r.moved(p))
		require.Equal(t, 2, r.reconcile("2027-03-10", 0).Matched)
	})
}

func TestAPartysWeChatRefundsGoAMinuteApart(t *testing.T) {
	t.Parallel()
	r := start(t, "wechat", 2)
	r.fake.SpaceRefunds()
	order, p := r.buy(railway.Through().Party(2)...)
	require.True(t, r.Operator.Post("/v1/runs/"+railway.D+"/G1011/cancel", nil).OK())
	r.Eventually("one is turned away", func() bool { return strings.Contains(r.Log(), "FREQUENCY_LIMITED") })
	r.repaid(order.ID)
	require.Equal(t, paymenttest.Totals{Paid: 2 * fare, Refunded: 2 * fare}, r.moved(p))
}

func TestA500BlocksNeitherAPaymentNorARefund(t *testing.T) {
	r := atStripe(t, 2)
	order := r.Agency.Hold(railway.Through().Party(2)...)
	buyer := r.Agency.Keyed("one key")
	r.fake.Crash(paymenttest.Undone, paymenttest.Done, paymenttest.Undone)
	buyer.Post("/v1/orders/"+order.ID+"/payments", railway.JSON{"method": "stripe"}).Refused(503, "unavailable")
	p := r.begin(buyer, order.ID)
	r.hear(r.fake.OrphanLapses(p.ID))
	require.Equal(t, []railway.Payment{p}, r.Agency.Order(order.ID).Payments)
	require.True(t, r.payQuietly(p) && r.announce(p))

	for i, crashes := range [][]paymenttest.Crash{{paymenttest.Done}, {paymenttest.Undone, paymenttest.Undone}} {
		r.fake.Crash(crashes...)
		r.Agency.Refund(order.Tickets[i].ID)
		r.repaid(order.ID)
		require.EqualValues(t, (i+1)*fare, r.moved(p).Refunded)
	}
}

func TestReconcileShowsARefundThatStripeCompletedAfterItsKeyWasGivenUp(t *testing.T) {
	r := atStripe(t, 2)
	order, p := r.buy(railway.Through().Party(2)...)
	r.fake.Crash(paymenttest.Stalled)
	r.Agency.Refund(order.Tickets[0].ID)
	r.repaid(order.ID)
	r.Clock.Advance(24 * time.Hour)
	r.fake.Recover()
	require.Equal(t, []difference{{"amount", p.ID, order.ID + "R1"}}, r.reconcile("2027-03-11", 1).Differences)
}

func TestARefundThatIsSentLateIsAskedAfterSoon(t *testing.T) {
	each(t, []string{"stripe", "wechat"}, 1, func(t *testing.T, r *rig) {
		order, p := r.buy(railway.Through())
		r.fake.Refunds(paymenttest.Unsettled)
		r.fake.Outage(true)
		r.Agency.Refund(order.Tickets[0].ID)
		r.Stop()
		r.Clock.Advance(time.Hour)
		r.fake.Outage(false)
		r.Boot()
		r.Eventually("the gateway has accepted it", func() bool { return r.fake.Accepted(p.ID) == fare })

		r.fake.Refunds(paymenttest.Delivered)
		accepted := r.Clock.Now()
		r.waitOut(30*time.Second, "it is paid", func() bool { return r.Agency.Order(order.ID).Refunds[0].Status == "paid" })
		require.Less(t, r.Clock.Now().Sub(accepted), 10*time.Minute, "the hour in which nobody sent it has lengthened the pause")
		require.Equal(t, returnedInFull, r.moved(p))
	})
}
