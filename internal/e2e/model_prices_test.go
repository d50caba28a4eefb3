package e2e

import (
	"net/http"
	"slices"
	"time"

	"pgregory.net/rapid"

	"railpool/internal/e2e/railway"
)

var modelRules = []railway.JSON{
	{"name": "Early", "percent": 80, "min_days": 2},
	{"name": "Demand", "percent": 150, "min_load": 60},
	{"name": "Demand", "percent": 120, "min_load": 30},
}

// modelUses is the limit of the one promotion, which takes 10% off.
const modelUses = 3

// priceAt returns what a ride costs now, with some of the three seats taken on its fullest leg.
func (w *modelWorld) priceAt(ride modelRide, taken int) int {
	price := ride.fare()
	if !w.moving {
		return price
	}
	if w.now.AddDate(0, 0, 2).Format(time.DateOnly) <= ride.run.date {
		price = modelShare(price, 80)
	}
	return price + modelShare(price, []int{0, 20, 50, 50}[taken])
}

func (w *modelWorld) price(ride modelRide) int {
	taken := 0
	for leg := ride.from; leg < ride.to; leg++ {
		taken = max(taken, len(modelSeats)-len(w.free(modelRide{ride.run, leg, leg + 1})))
	}
	return w.priceAt(ride, taken)
}

// quote gives some tickets their prices, and returns the total.
func (w *modelWorld) quote(tickets []*modelTicket, promoted bool) (total int) {
	for _, t := range tickets {
		if t.price = w.price(t.modelRide); promoted {
			t.price = modelShare(t.price, 90)
		}
		total += t.price
	}
	return total
}

func (w *modelWorld) usedUp() bool {
	uses := 0
	for _, o := range w.orders {
		if o.promoted && (o.status == "unpaid" || o.status == "paid") {
			uses++
		}
	}
	return uses >= modelUses
}

// movePrices turns the rules on or off.
func (m *modelGame) movePrices(*rapid.T) {
	rules := []railway.JSON{}
	if m.moving = !m.moving; m.moving {
		rules = modelRules
	}
	m.Operator.Put("/v1/prices", railway.JSON{"rules": rules}).Is(http.StatusOK)
}

// drop takes a ticket out of an unpaid sale.
func (m *modelGame) drop(t *rapid.T) {
	held := slices.DeleteFunc(slices.Clone(m.tickets), func(t *modelTicket) bool { return t.state != "held" })
	ticket := modelPickWhere(t, "ticket", held, func(t *modelTicket) bool { return len(t.order.tickets) > 1 })
	if ticket == nil {
		return
	}
	o := ticket.order
	if m.outcome("drop", m.callers[o.channel].Post("/v1/tickets/"+ticket.id+"/drop", nil), modelIf(len(o.tickets) == 1, "conflict")) {
		ticket.state, o.total = "released", o.total-ticket.price
		o.tickets = slices.DeleteFunc(o.tickets, func(other *modelTicket) bool { return other == ticket })
	}
}
