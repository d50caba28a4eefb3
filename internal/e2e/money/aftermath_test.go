package money

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"go.mongodb.org/mongo-driver/v2/bson"

	"railpool/internal/e2e/railway"
	"railpool/internal/outside/payment/paymenttest"
	"railpool/internal/rail/money"
)

// saga is one payment for three tickets, and what befalls it at random.
type saga struct {
	*rig
	dice     *rand.Rand
	payment  railway.Payment
	orders   []string // the first, and its changes
	disputed bool     // and not yet decided
	cash     int      // paid out at a window
	log      []string
}

func TestWhateverBefallsAPaymentTheBuyerGetsTheirMoneyOnce(t *testing.T) {
	r := atStripe(t, 60)
	for seed := range uint64(20) {
		order, p := r.buy(railway.Through().Party(3)...)
		s := &saga{rig: r, dice: rand.New(rand.NewPCG(seed, 0)), payment: p, orders: []string{order.ID}}
		for range 10 {
			s.step()
		}
		if s.disputed {
			s.bank()
		}
		s.rest()
		require.NoError(t, r.App.Cashier.Recheck(t.Context(), "stripe", p.ID))
		for s.operator() {
		}
		s.check(seed)
	}
	r.reconcile("2027-03-10", 0)
}

func (s *saga) step() {
	tickets, refunds := s.read()
	tickets = slices.DeleteFunc(tickets, func(t railway.Ticket) bool { return t.Status != "issued" })
	refunds = slices.DeleteFunc(refunds, func(r railway.Refund) bool {
		return r.Status != "paid" || r.Method != "stripe" || slices.Contains(s.log, "bounce "+r.ID)
	})
	before := s.moved(s.payment)
	switch kind := s.dice.IntN(6); {
	case kind == 0 && len(tickets) > 0:
		s.note("refund")
		s.Agency.Refund(tickets[0].ID)
	case kind == 1 && len(tickets) > 0 && tickets[0].Replaces == "":
		s.note("change")
		s.orders = append(s.orders, s.Agency.Change(tickets[0].ID, "G1015", railway.D).ID)
	case kind == 2 && len(refunds) > 0:
		s.note("bounce ", refunds[0].ID)
		s.perhapsHear(s.fake.Bounce(s.payment.ID, refunds[0].ID))
	case kind == 3:
		s.operator()
	case kind > 3 && (s.disputed || before.Disputed == 0):
		s.bank()
	}
	s.rest()
}

// bank disputes some of what the railway still has, or decides.
func (s *saga) bank() {
	left := 3*fare - int(s.moved(s.payment).Refunded) - s.cash
	if s.disputed {
		won := s.dice.IntN(2) == 0
		s.note("won", won)
		s.disputed = false
		s.hear(s.fake.Decide(s.payment.ID, won))
	} else if left > 0 {
		amount := min(left, []int{100, fare, 3 * fare}[s.dice.IntN(3)])
		s.note("dispute", amount)
		s.disputed = true
		s.perhapsHear(s.fake.Dispute(s.payment.ID, money.Amount(amount)))
	}
}

// operator deals with a stuck refund, and reports whether there was one.
func (s *saga) operator() bool {
	list := pages[stuck](s.Operator, "/v1/refunds/stuck")
	switch {
	case len(list) == 0:
		return false
	case s.dice.IntN(2) == 0:
		s.note("retry")
		s.Operator.Post("/v1/refunds/"+list[0].ID+"/retry", nil).Is(http.StatusAccepted)
	case s.Operator.Post("/v1/refunds/"+list[0].ID+"/cash", nil).OK():
		s.note("cash")
		s.cash += railway.As[owed](s.Window.Post("/v1/orders/"+list[0].Order+"/payout", nil)).Cash
	}
	s.rest()
	return true
}

// rest waits until each refund's task is done, or waits for the operator.
func (s *saga) rest() {
	s.waitOut(2*time.Second, "the refunds are at rest", func() bool {
		moving, err := s.Mongo.Database(s.Prefix+"_outbox").Collection("tasks").
			CountDocuments(s.t.Context(), bson.M{"kind": "refund.stripe", "due": bson.M{"$exists": true}})
		return err == nil && moving == 0
	})
}

func (s *saga) check(seed uint64) {
	tickets, refunds := s.read()
	kept := 0
	for _, t := range tickets {
		if t.Status == "issued" {
			kept += t.Price
		}
	}
	for _, r := range refunds {
		require.Contains(s.t, []string{"paid", "failed", "charged_back"}, r.Status, "seed %d: %v", seed, s.log)
	}
	// No fee is due this long before the train, so the railway must hold exactly the fares of the tickets that are left.
	moved := s.moved(s.payment)
	require.Equal(s.t, kept, int(moved.Paid-moved.Refunded-moved.Disputed)-s.cash, "seed %d: %v", seed, s.log)
}

func (s *saga) read() (tickets []railway.Ticket, refunds []railway.Refund) {
	for _, id := range s.orders {
		order := s.Agency.Order(id)
		tickets, refunds = append(tickets, order.Tickets...), append(refunds, order.Refunds...)
	}
	return tickets, refunds
}

func (s *saga) perhapsHear(c paymenttest.Callback) {
	if s.dice.IntN(3) == 0 {
		s.note("unheard")
		return
	}
	s.hear(c)
}

func (s *saga) note(words ...any) { s.log = append(s.log, fmt.Sprint(words...)) }
