package money

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"go.mongodb.org/mongo-driver/v2/bson"

	"railpool/internal/e2e/railway"
	"railpool/internal/ops/audit"
	"railpool/internal/outside/notice"
	"railpool/internal/outside/payment/paymenttest"
)

func atStripe(t *testing.T, seats int) *rig {
	t.Parallel()
	return start(t, "stripe", seats)
}

// hear delivers a callback twice.
func (r *rig) hear(c paymenttest.Callback) {
	r.t.Helper()
	for range 2 {
		require.NoError(r.t, r.fake.Send(c))
	}
}

func (r *rig) refundStates(order string) (states []string) {
	for _, refund := range r.Window.Order(order).Refunds {
		states = append(states, refund.Status)
	}
	return states
}

type takings struct{ Received, Refunded, Disputed, Net int }

func (r *rig) takings() takings {
	return railway.As[struct{ Totals []takings }](r.Operator.Get("/v1/reports/sales", "date", "2027-03-01", "to", "2027-03-31")).Totals[0]
}

func TestAChargebackEndsTheTicketAndNothingIsPaidAgain(t *testing.T) {
	r := atStripe(t, 1)
	ride := railway.Through()
	order, p := r.buy(ride)
	r.hear(r.fake.Inquire(p.ID))
	require.Equal(t, "valid", r.Agency.Ticket(order.Tickets[0].ID).Status, "an inquiry takes no money")

	opened := r.fake.Dispute(p.ID, 0)
	r.hear(opened)
	order = r.Agency.Order(order.ID)
	require.Equal(t, []railway.Dispute{{ID: "du_0_1", Payment: p.ID, Status: "open", Amount: fare}}, order.Disputes)
	require.Equal(t, []string{"refunded", "disputed", "withheld"}, []string{order.Tickets[0].Status, order.Tickets[0].Reason, order.Refunds[0].Status})
	require.Empty(t, railway.As[struct{ Tickets []any }](r.Kiosk.Post("/v1/kiosk/lookup", ride.Passenger.Document())).Tickets)
	require.Equal(t, 1, r.Left(ride))
	told := r.told(notice.Disputed, order.ID)
	require.Len(t, told, 1)
	require.Equal(t, []string{"538.00", order.Tickets[0].ID}, []string{told[0].Amount, told[0].Tickets[0].ID})

	r.hear(r.fake.Decide(p.ID, false))
	r.hear(opened)
	require.Equal(t, []string{"charged_back"}, r.refundStates(order.ID))
	require.Equal(t, "disputed", r.Operator.Post("/v1/refunds/"+order.ID+"R1/cash", nil).Refused(409, "conflict").Reason)
	r.Window.Post("/v1/orders/"+order.ID+"/payout", nil).Refused(409, "conflict")
	require.Equal(t, paymenttest.Totals{Paid: fare, Disputed: fare}, r.moved(p))
	require.Equal(t, takings{Received: fare, Disputed: fare}, r.takings())
	require.Equal(t, 2, r.reconcile("2027-03-10", 0).Matched)
}

func TestADisputeThatIsWonRefundsTheTicketThatItEnded(t *testing.T) {
	r := atStripe(t, 1)
	order, p := r.buy(railway.Through())
	r.hear(r.fake.Dispute(p.ID, 0))
	r.hear(r.fake.Decide(p.ID, false))
	r.Clock.Set(railway.At("03-25 10:00"))
	r.Rollover()                      // archives the order
	r.hear(r.fake.Decide(p.ID, true)) // a bank can change its mind
	require.Equal(t, "won", r.repaid(order.ID).Disputes[0].Status)
	require.Equal(t, returnedInFull, r.moved(p))
	require.Len(t, r.told(notice.Refunded, order.ID), 1)
	require.Equal(t, takings{Received: fare, Refunded: fare}, r.takings())
	for _, day := range []string{"2027-03-10", "2027-03-25"} {
		require.Equal(t, 2, r.reconcile(day, 0).Matched)
	}
}

func TestAPartialChargebackEndsOnlyWhatItMust(t *testing.T) {
	r := atStripe(t, 3)
	order, p := r.buy(railway.Through().Party(3)...)
	r.hear(r.fake.Dispute(p.ID, 10000))
	r.Agency.Refund(order.Tickets[0].ID)
	require.Contains(t, r.told(notice.Refunded, order.ID)[0].Text, "不再重复退还")
	require.Equal(t, []string{"withheld", "withheld"}, r.refundStates(order.ID))
	r.hear(r.fake.Decide(p.ID, false))
	r.drain("refund.stripe")
	require.Equal(t, []string{"charged_back", "paid", "paid"}, r.refundStates(order.ID))
	require.Equal(t, "valid", r.Agency.Ticket(order.Tickets[1].ID).Status)
	require.Equal(t, paymenttest.Totals{Paid: 3 * fare, Refunded: 2*fare - 10000, Disputed: 10000}, r.moved(p))
}

func TestAChargebackFollowsTheMoney(t *testing.T) {
	r := atStripe(t, 2)
	changed, first := r.buy(railway.Through())
	change := r.Window.Pay(r.Agency.Change(changed.Tickets[0].ID, "G1013", railway.NextDay).ID)
	r.hear(r.fake.Dispute(first.ID, 0))
	require.Equal(t, "refunded", r.Agency.Ticket(change.Tickets[0].ID).Status)
	require.Equal(t, []string{"owed", "withheld"}, r.refundStates(change.ID), "what was paid in cash goes back")

	changing, second := r.buy(railway.Through())
	unpaid := r.Agency.Change(changing.Tickets[0].ID, "G1013", railway.NextDay)
	r.hear(r.fake.Dispute(second.ID, 0))
	require.Equal(t, "disputed", r.Agency.Order(unpaid.ID).Reason)

	travelled, third := r.buy(railway.Through().Party(2)...)
	waiting := railway.As[railway.Order](r.Agency.Post("/v1/waitlist", railway.WaitFor([]railway.Person{railway.Adult()}, "G1011")).Is(201))
	r.hear(r.fake.Dispute(r.pay(r.Agency, waiting.ID).ID, 0))
	require.Equal(t, "disputed", r.Agency.Order(waiting.ID).Reason)
	require.Equal(t, []string{"withheld"}, r.refundStates(waiting.ID))

	r.Clock.Set(railway.Departure.Add(time.Minute))
	r.hear(r.fake.Dispute(third.ID, 0))
	require.Equal(t, "valid", r.Agency.Ticket(travelled.Tickets[0].ID).Status, "its train has left")
	require.Len(t, r.told(notice.Disputed, travelled.ID), 1)
	refusal := r.Window.Post("/v1/tickets/"+travelled.Tickets[0].ID+"/change", railway.JSON{"train": "G1015", "date": railway.D})
	require.Equal(t, "disputed", refusal.Refused(409, "not_changeable").Reason)
}

func TestADisputeWithNoCallbackIsFoundBeforeAnyMoneyGoes(t *testing.T) {
	r := atStripe(t, 4)
	refuse := func() (railway.Order, railway.Payment) {
		order, p := r.buy(railway.Through())
		r.Agency.Refund(order.Tickets[0].ID)
		r.awaitStuck("/v1/refunds/stuck", 1)
		return order, p
	}
	order, p := r.buy(railway.Through())
	r.fake.Dispute(p.ID, 0)
	r.Agency.Refund(order.Tickets[0].ID)
	r.drain("refund.stripe")
	require.Equal(t, []string{"withheld"}, r.refundStates(order.ID), "when the gateway refuses the refund")

	r.fake.Refunds(paymenttest.Declined)
	order, p = refuse()
	r.fake.Dispute(p.ID, 0)
	r.Operator.Post("/v1/refunds/"+order.ID+"R1/cash", nil).Refused(409, "conflict")
	require.Equal(t, []string{"withheld"}, r.refundStates(order.ID), "when the operator turns to cash")

	order, p = refuse()
	r.Operator.Post("/v1/refunds/"+order.ID+"R1/cash", nil).Is(http.StatusNoContent)
	r.fake.Dispute(p.ID, 0)
	r.fake.Outage(true)
	r.Window.Post("/v1/orders/"+order.ID+"/payout", nil).Refused(503, "unavailable")
	r.fake.Outage(false)
	r.Window.Post("/v1/orders/"+order.ID+"/payout", nil).Refused(409, "conflict")
	r.hear(r.fake.Decide(p.ID, true))
	require.Equal(t, fare, railway.As[owed](r.Window.Post("/v1/orders/"+order.ID+"/payout", nil)).Cash)

	order, p = r.buy(railway.Through())
	r.Clock.Advance(24 * time.Hour)
	r.fake.Dispute(p.ID, 0)
	require.Equal(t, []difference{{"not_booked", p.ID, ""}}, r.reconcile("2027-03-11", 1).Differences)
	require.Equal(t, 1, r.reconcile("2027-03-11", 0, "--settle").Matched)
	require.Equal(t, "refunded", r.Agency.Ticket(order.Tickets[0].ID).Status)
}

func TestARefundThatWasPaidIsNotWithheld(t *testing.T) {
	r := atStripe(t, 2)
	order, p := r.buy(railway.Through().Party(2)...)
	r.fake.LoseNextRefundReply()
	r.Agency.Refund(order.Tickets[0].ID)
	r.Eventually("the gateway has paid", func() bool { return r.moved(p).Refunded > 0 })
	opened := r.fake.Dispute(p.ID, fare)
	r.fake.Outage(true)
	require.ErrorContains(t, r.fake.Send(opened), "503", "so that Stripe sends it again")
	r.fake.Outage(false)
	r.hear(opened)
	require.Equal(t, []string{"paid", "withheld"}, r.refundStates(order.ID))
}

func TestARefundOnItsWayIsNotSentAfterAChargeback(t *testing.T) {
	r := atStripe(t, 2)
	order, p := r.buy(railway.Through().Party(2)...)
	r.fake.Crash(paymenttest.Undone)
	r.Agency.Refund(order.Tickets[0].ID)
	r.Eventually("it has failed once", func() bool { return strings.Contains(r.Log(), "task="+order.ID+"R1") })
	r.fake.Dispute(p.ID, fare)
	r.hear(r.fake.Decide(p.ID, false)) // Stripe would now refund the other half
	r.waitOut(time.Minute, "the bank has stood in for it", func() bool { return r.refundStates(order.ID)[0] == "charged_back" })
	require.Equal(t, paymenttest.Totals{Paid: 2 * fare, Disputed: fare}, r.moved(p))
	require.Equal(t, "valid", r.Agency.Ticket(order.Tickets[1].ID).Status)
}

func TestAnOpenDisputeKeepsAnOrderAndALaterOneIsListed(t *testing.T) {
	t.Parallel()
	r := start(t, "stripe", 2, shortRetention)
	kept, first := r.buy(railway.Through())
	erased, second := r.buy(railway.Through())
	r.Clock.Set(railway.At("03-21 00:00"))
	r.hear(r.fake.Dispute(first.ID, 0))
	r.passRetention()
	r.Agency.Get("/v1/orders/"+erased.ID).Refused(404, "not_found")
	r.hear(r.fake.Decide(first.ID, true))
	require.Equal(t, "won", r.Agency.Order(kept.ID).Disputes[0].Status)
	r.hear(r.fake.Dispute(second.ID, 0))
	require.Equal(t, []difference{{"unknown", second.ID, ""}}, r.reconcile("2027-03-27", 1).Differences)
}

func TestTheAuditKnowsDisputes(t *testing.T) {
	r := atStripe(t, 1)
	order, p := r.buy(railway.Through())
	r.hear(r.fake.Dispute(p.ID, 0))
	r.hear(r.fake.Decide(p.ID, false))
	set := func(field string, value any) {
		_, err := r.Mongo.Database(r.Prefix+"_orderpool").Collection("orders").UpdateByID(t.Context(), order.ID, bson.M{"$set": bson.M{field: value}})
		require.NoError(t, err)
	}
	for _, damage := range []struct {
		field       string
		wrong, was  any
		description string
	}{
		{"refunds.0.state", "owed", "charged_back", "owed at a window"},
		{"refunds.0.state", "withheld", "charged_back", "no open dispute"},
		{"disputes.0.state", "won", "lost", "count as paid by the bank"},
		{"disputes.0.amount", fare + 1, fare, "in disputes, but the ledger has"},
	} {
		set(damage.field, damage.wrong)
		report, err := audit.Run(t.Context(), r.Mongo, r.Prefix, audit.Options{Zone: railway.Departure.Location()})
		require.NoError(t, err)
		require.Contains(t, fmt.Sprint(report.Findings), damage.description)
		set(damage.field, damage.was)
	}
}
