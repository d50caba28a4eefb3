package money

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"railpool/internal/app/config"
	"railpool/internal/e2e/railway"
	"railpool/internal/outside/notice"
	"railpool/internal/outside/payment/gateways"
	"railpool/internal/outside/payment/paymenttest"
)

func TestARefundWhoseReplyIsLostIsPaidOnce(t *testing.T) {
	each(t, remote, 2, func(t *testing.T, r *rig) {
		order, p := r.buy(railway.Through().Party(2)...) // so that the gateway would allow a second refund
		r.fake.LoseNextRefundReply()
		r.Agency.Refund(order.Tickets[0].ID)
		r.Eventually("the gateway has paid", func() bool { return r.moved(p).Refunded > 0 })
		require.Equal(t, "pending", r.Agency.Order(order.ID).Refunds[0].Status)
		require.Equal(t, "in_flight", r.reconcile("2027-03-10", 0).Open[0].Kind)
		r.fake.ForgetKeys()
		r.repaid(order.ID)
		require.Equal(t, paymenttest.Totals{Paid: 2 * fare, Refunded: fare}, r.moved(p))
	})
}

func TestInAnOutageTheSeatIsResoldAndTheRefundIsPending(t *testing.T) {
	each(t, remote, 1, func(t *testing.T, r *rig) {
		order, p := r.buy(railway.Through())
		r.fake.Outage(true)
		r.Agency.Refund(order.Tickets[0].ID)
		require.Equal(t, order.Tickets[0].Seat, r.Window.Buy(railway.Through()).Tickets[0].Seat)
		r.Restart()
		require.Equal(t, "pending", r.Agency.Order(order.ID).Refunds[0].Status)
		r.Operator.Post("/v1/refunds/"+order.ID+"R1/cash", nil).Refused(409, "conflict")
		r.fake.Outage(false)
		r.repaid(order.ID)
		require.Equal(t, returnedInFull, r.moved(p))
	})
}

func TestAChangePaidTwiceIsRefundedOverBothPayments(t *testing.T) {
	each(t, every, 2, func(t *testing.T, r *rig) {
		r.Clock.Set(railway.Departure.Add(-72 * time.Hour))
		order, first := r.buy(railway.Through())
		change := r.Agency.Change(order.Tickets[0].ID, "G1013", railway.NextDay)
		second := r.pay(r.Agency, change.ID)
		require.Equal(t, r.method, r.paidBy(change.Tickets[0]))
		require.Equal(t, 57000, r.Agency.Refund(change.Tickets[0].ID).Refunded)
		r.repaid(change.ID)
		require.Equal(t, paymenttest.Totals{Paid: fare, Refunded: 50800}, r.moved(first))
		require.Equal(t, paymenttest.Totals{Paid: 6200, Refunded: 6200}, r.moved(second))
		require.Equal(t, 4, r.reconcile("2027-03-17", 0).Matched)

		change = r.Window.Change(r.Window.Buy(railway.Through()).Tickets[0].ID, "G1013", railway.NextDay)
		r.pay(r.Window, change.ID)
		require.Equal(t, "cash+"+r.method, r.paidBy(change.Tickets[0]))
	})
}

type stuck struct {
	ID, Order, Method, Channel, Event string
	Amount                            int
	LastError                         string `json:"last_error"`
}

// pages reads a whole list, one item at a time.
func pages[T any](c *railway.Caller, path string) (all []T) {
	for after := ""; ; {
		page := railway.As[struct {
			Refunds, Notices, Owed, Shifts []T
			Next                           string
		}](c.Get(path, "limit", "1", "after", after))
		all = append(append(append(append(all, page.Refunds...), page.Notices...), page.Owed...), page.Shifts...)
		if after = page.Next; after == "" {
			return all
		}
	}
}

func (r *rig) awaitStuck(path string, n int) (list []stuck) {
	r.t.Helper()
	r.Eventually(fmt.Sprint(n, " are stuck"), func() bool {
		list = pages[stuck](r.Operator, path)
		return len(list) == n
	})
	return list
}

func TestARefusedRefundReachesTheOperator(t *testing.T) {
	each(t, remote, 2, func(t *testing.T, r *rig) {
		order, p := r.buy(railway.Through().Party(2)...)
		r.fake.Refunds(paymenttest.Declined)
		for _, ticket := range order.Tickets {
			r.Agency.Refund(ticket.ID)
		}
		list := r.awaitStuck("/v1/refunds/stuck", 2)
		require.Contains(t, list[0].LastError, "refused")
		require.Equal(t, stuck{ID: order.ID + "R1", Order: order.ID, Method: r.method, Amount: fare, LastError: list[0].LastError}, list[0])
		r.Window.Get("/v1/refunds/stuck").Refused(403, "forbidden")
		r.Operator.Do(http.MethodDelete, "/v1/notices/"+list[0].ID, nil).Refused(404, "not_found")

		r.fake.Refunds(paymenttest.Delivered)
		r.Operator.Post("/v1/refunds/"+list[0].ID+"/retry", nil).Is(http.StatusAccepted)
		for range 2 {
			r.Operator.Post("/v1/refunds/"+list[1].ID+"/cash", nil).Is(http.StatusNoContent)
		}
		r.Operator.Post("/v1/refunds/"+list[1].ID+"/retry", nil).Refused(404, "not_found")
		r.waitOut(time.Minute, "none is stuck", func() bool { return len(pages[stuck](r.Operator, "/v1/refunds/stuck")) == 0 })
		require.Equal(t, fare, railway.As[owed](r.Window.Post("/v1/orders/"+order.ID+"/payout", nil)).Cash)
		r.repaid(order.ID)
		require.Equal(t, paymenttest.Totals{Paid: 2 * fare, Refunded: fare}, r.moved(p))
		require.Len(t, r.told(notice.RefundAtWindow, order.ID), 1)
		require.Equal(t, 2, r.reconcile("2027-03-10", 0).Matched)
	})
}

func TestARefundThatNeverSettlesReachesTheOperator(t *testing.T) {
	t.Parallel()
	r := start(t, "stripe", 1)
	order, p := r.buy(railway.Through())
	r.fake.Refunds(paymenttest.Unsettled)
	r.Agency.Refund(order.Tickets[0].ID)
	r.Clock.Advance(24 * time.Hour)
	r.waitOut(5*time.Minute, "it is stuck", func() bool { return len(pages[stuck](r.Operator, "/v1/refunds/stuck")) == 1 })
	r.Operator.Post("/v1/refunds/"+order.ID+"R1/cash", nil).Refused(409, "conflict")
	r.fake.Refunds(paymenttest.Delivered)
	r.waitOut(5*time.Minute, "it is paid", func() bool { return r.Agency.Order(order.ID).Refunds[0].Status == "paid" })
	require.Equal(t, returnedInFull, r.moved(p))
}

func TestARefundWaitsForAGatewayThatIsSwitchedOff(t *testing.T) {
	t.Parallel()
	r := start(t, "stripe", 1)
	order, p := r.buy(railway.Through())
	r.Restart(func(c *config.Config) { c.Payment = gateways.DefaultSettings() })
	r.Agency.Refund(order.Tickets[0].ID)
	r.Clock.Advance(time.Hour)
	r.Restart()
	require.Contains(t, r.awaitStuck("/v1/refunds/stuck", 1)[0].LastError, "not in the settings")
	r.Restart(func(c *config.Config) { r.fake.Configure(&c.Payment) })
	r.repaid(order.ID)
	require.Equal(t, returnedInFull, r.moved(p))
}

type owed struct {
	Order      string
	Cash, Card int
}

func TestACancelledTrainIsRefundedOnceAndEveryoneIsTold(t *testing.T) {
	each(t, every, 110, func(t *testing.T, r *rig) {
		r.Clock.Set(railway.Departure.Add(-10 * time.Hour))
		party := func(n int) []railway.Ride {
			rides := railway.Through().Party(n)
			for i := range rides {
				rides[i].Passenger.Phone = "138" + rides[i].Passenger.IDNumber[2:6] + "0" + rides[i].Passenger.IDNumber[14:17]
			}
			return rides
		}
		var online, holds []railway.Order
		var payments []railway.Payment
		for range 10 {
			order, p := r.buy(party(5)...)
			online, payments = append(online, order), append(payments, p)
			r.Window.Buy(party(5)...)
		}
		for range 5 {
			holds = append(holds, r.Agency.Hold(party(1)...))
		}

		for range 2 {
			require.True(t, r.Operator.Post("/v1/runs/"+railway.D+"/G1011/cancel", nil).OK())
			r.Window.Post("/v1/orders", railway.Tickets(railway.Through())).Refused(409, "not_on_sale")
			for _, order := range holds {
				require.Equal(t, "cancelled", r.Agency.Order(order.ID).Status)
			}
			total := 0
			for i, order := range online {
				r.repaid(order.ID)
				total += int(r.moved(payments[i]).Refunded)
			}
			for _, o := range pages[owed](r.Operator, "/v1/refunds/owed") {
				total += o.Cash
			}
			require.Equal(t, 100*fare, total)
			told, phones := r.told(notice.TrainCancelled, ""), map[string]bool{}
			for _, n := range told {
				phones[n.Phone] = true
			}
			require.Len(t, told, 105)
			require.Len(t, phones, 105)
		}
	})
}

func TestCashOwedIsPaidOutOnce(t *testing.T) {
	t.Parallel()
	r := start(t, "sandbox", 1)
	passenger := r.Passenger()
	order := r.Window.Pay(passenger.Hold(railway.Through()).ID)
	passenger.Refund(order.Tickets[0].ID)
	require.Equal(t, "owed", passenger.Order(order.ID).Refunds[0].Status)
	r.Clock.Set(railway.At("03-25 10:00"))
	r.Rollover() // archives it
	require.Equal(t, []owed{{Order: order.ID, Cash: fare}}, pages[owed](r.Window, "/v1/refunds/owed"))

	path, windows := "/v1/orders/"+order.ID+"/payout", []*railway.Caller{r.Window, r.Key("window", "window 2")}
	passenger.Post(path, nil).Refused(403, "forbidden")
	answers := railway.Together(8, func(i int) *railway.Answer { return windows[i%2].Post(path, nil) })
	require.Equal(t, map[string]int{"ok": 1, "not_refundable": 7}, railway.Tally(answers))
	require.Empty(t, pages[owed](r.Operator, "/v1/refunds/owed"))
	require.Equal(t, fare, openShift(windows[0]).Refunds+openShift(windows[1]).Refunds)
}
