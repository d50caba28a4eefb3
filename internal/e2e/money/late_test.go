package money

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"railpool/internal/app/config"
	"railpool/internal/e2e/railway"
	"railpool/internal/outside/notice"
	"railpool/internal/outside/payment"
	"railpool/internal/outside/payment/paymenttest"
	"railpool/internal/rail/ticket"
)

var returnedInFull = paymenttest.Totals{Paid: fare, Refunded: fare}

func TestLateMoneyIsReturnedAndTakesNoSeatBack(t *testing.T) {
	each(t, remote, 1, func(t *testing.T, r *rig) {
		a := r.Agency.Hold(railway.Through())
		p := r.begin(r.Agency, a.ID)
		r.fake.Outage(true) // so the page cannot be closed
		r.Clock.Advance(hold)
		r.Agency.AwaitStatus(a.ID, "expired")
		b := r.Window.Buy(railway.Through())

		require.True(t, r.payQuietly(p) && r.announce(p) && r.announce(p))
		r.fake.Outage(false)
		a = r.repaid(a.ID)
		require.Equal(t, "expired", a.Status)
		require.Len(t, a.Refunds, 1)
		require.Equal(t, returnedInFull, r.moved(p))
		r.Agency.Get("/v1/tickets/"+a.Tickets[0].ID).Refused(404, "not_found")
		require.Equal(t, "valid", r.Window.Ticket(b.Tickets[0].ID).Status)
		require.Len(t, r.told(notice.Refunded, a.ID), 1)
	})
}

func TestMoneyReportedAfterACancellationIsReturned(t *testing.T) {
	each(t, every, 1, func(t *testing.T, r *rig) {
		a := r.Agency.Hold(railway.Through())
		p := r.begin(r.Agency, a.ID)
		require.True(t, r.payQuietly(p))
		r.Agency.Cancel(a.ID)
		r.Window.Buy(railway.Through())
		require.True(t, r.announce(p))
		require.Equal(t, "cancelled", r.repaid(a.ID).Status)
		require.Equal(t, returnedInFull, r.moved(p))
	})
}

func TestPaymentRacingExpiryGivesATicketOrARefund(t *testing.T) {
	const n = 24
	each(t, every, n, func(t *testing.T, r *rig) {
		orders, payments := make([]railway.Order, n), make([]railway.Payment, n)
		for i := range n {
			orders[i] = r.Agency.Hold(railway.Through())
			payments[i] = r.begin(r.Agency, orders[i].ID)
		}
		if r.fake != nil {
			r.fake.Outage(true) // keeps the pages open for those who lose the race
		}
		r.Clock.Advance(hold)
		taken := railway.Together(n, func(i int) bool {
			time.Sleep(time.Duration(i) * 12 * time.Millisecond)
			return r.payQuietly(payments[i]) && r.announce(payments[i])
		})
		if r.fake != nil {
			r.fake.Outage(false)
		}
		tickets := 0
		for i, p := range payments {
			switch order := r.Agency.Order(orders[i].ID); {
			case !taken[i]:
				require.Zero(t, r.moved(p))
				r.Agency.AwaitStatus(order.ID, "expired")
			case order.Status == "paid":
				tickets++
				require.Empty(t, order.Refunds)
				require.Equal(t, paymenttest.Totals{Paid: fare}, r.moved(p))
			default:
				require.Equal(t, "expired", r.repaid(order.ID).Status)
				require.Equal(t, returnedInFull, r.moved(p))
			}
		}
		require.Equal(t, n-tickets, r.Left(railway.Through()))
	})
}

func TestMoneyFoundAfterTheTrainLeftIsReturned(t *testing.T) {
	each(t, every, 1, func(t *testing.T, r *rig) {
		r.Clock.Set(railway.At("03-20 07:00"))
		order := r.Agency.Hold(railway.Through())
		p := r.begin(r.Agency, order.ID)
		require.True(t, r.payQuietly(p))
		r.Stop()
		r.Clock.Set(railway.At("03-20 08:01"))
		r.Boot()
		r.repaid(order.ID)
		r.Agency.AwaitStatus(order.ID, "expired")
		require.Equal(t, returnedInFull, r.moved(p))
	})
}

func TestACallbackFindsAnArchivedOrder(t *testing.T) {
	each(t, remote, 1, func(t *testing.T, r *rig) {
		order := r.Agency.Hold(railway.Through())
		p := r.begin(r.Agency, order.ID)
		r.fake.Outage(true)
		r.Agency.Cancel(order.ID)
		r.Clock.Advance(48 * time.Hour)
		r.Rollover()
		stored, err := r.App.Orders.Order(t.Context(), ticket.OrderID(order.ID))
		require.NoError(t, err)
		require.NotZero(t, stored.Archived)

		require.True(t, r.payQuietly(p) && r.announce(p))
		require.Equal(t, fare, r.Agency.Order(order.ID).Refunded())
		r.fake.Outage(false)
		r.repaid(order.ID)
		require.Equal(t, returnedInFull, r.moved(p))
	})
}

func TestADebitThatTakesWeeksOutlivesTheRetention(t *testing.T) {
	t.Parallel()
	r := start(t, "stripe", 1, shortRetention)
	order := r.Agency.Hold(railway.Through())
	p := r.begin(r.Agency, order.ID)
	_, err := r.fake.PayByDebit(p.URL)
	require.NoError(t, err)
	require.True(t, r.announce(p))
	r.Agency.Cancel(order.ID)
	r.passRetention()
	require.True(t, r.payQuietly(p))
	r.waitOut(time.Hour, "the debit is found", func() bool { return r.Agency.Order(order.ID).Refunded() == fare })
	r.repaid(order.ID)
	require.Equal(t, returnedInFull, r.moved(p))
}

func TestAnErasedOrdersPaymentIsNeitherReturnedNorUsedAgain(t *testing.T) {
	t.Parallel()
	r := start(t, "alipay", 1, shortRetention)
	buyer := r.Agency.Keyed("used twice")
	first := buyer.Hold(railway.Through())
	old := r.pay(r.Agency, first.ID)
	r.Agency.Post("/v1/tickets/"+first.Tickets[0].ID+"/refund", nil).Is(200)
	r.repaid(first.ID)
	r.Clock.Set(railway.At("03-21 00:00"))
	r.passRetention()
	r.Agency.Get("/v1/orders/"+first.ID).Refused(404, "not_found")
	require.True(t, r.announce(old))
	require.Equal(t, 2, r.reconcile("2027-03-10", 0).Matched)

	r.Command("dictionary", "import", r.Folder(railway.LineOn("2027-04-01", "2027-04-01", railway.Seats(1))))
	r.Restart()
	second := buyer.Hold(railway.Through().On("2027-04-01"))
	require.Equal(t, first.ID, second.ID)
	require.NotEqual(t, old.ID, r.begin(r.Agency, second.ID).ID)
	r.Clock.Advance(hold)
	r.Agency.AwaitStatus(second.ID, "expired")
}

func TestAGatewayThatHangsDoesNotHoldTheSeat(t *testing.T) {
	each(t, remote, 1, func(t *testing.T, r *rig) {
		order := r.Agency.Hold(railway.Through())
		r.begin(r.Agency, order.ID)
		r.fake.Hang(true)
		defer r.fake.Hang(false)
		r.Clock.Advance(hold)
		began := time.Now()
		r.Agency.AwaitStatus(order.ID, "expired")
		require.Less(t, time.Since(began), 10*time.Second, "the sweep waited for the gateway's own timeout of 15 s")
		r.Window.Buy(railway.Through())
	})
}

func TestThePageIsClosedWhenTheOrderEndsAnotherWay(t *testing.T) {
	each(t, every, 3, func(t *testing.T, r *rig) {
		for _, end := range []func(order string){
			func(order string) { r.Agency.Cancel(order) },
			func(order string) { r.Window.Pay(order) },
			func(string) { r.Clock.Advance(hold) },
		} {
			order := r.Agency.Hold(railway.Through())
			p := r.begin(r.Agency, order.ID)
			end(order.ID)
			r.Eventually("the payment is closed", func() bool { return r.Agency.Order(order.ID).Payments[0].Status == "closed" })
			require.False(t, r.payQuietly(p))
			if r.fake != nil {
				require.Equal(t, payment.Closed, r.fake.State(p.ID))
			}
		}
	})
}

func shortRetention(c *config.Config) { c.Rollover.Retention = 96 * time.Hour }

// passRetention archives the orders that are over, and then erases those that can be.
func (r *rig) passRetention() {
	for _, wait := range []time.Duration{48 * time.Hour, 97 * time.Hour} {
		r.Clock.Advance(wait)
		r.Rollover()
	}
}
