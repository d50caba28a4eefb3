package office

import (
	"slices"

	"railpool/internal/outside/notice"
	"railpool/internal/rail/money"
	"railpool/orderpool"
)

// WantClaim asks for all that a dispute of a payment would touch.
func (b *Batch) WantClaim(payment string) {
	b.WantWhole(orderpool.OrderOf(payment))
	for _, change := range b.Orders.Want(orderpool.OrderOf(payment)).Changes() {
		b.WantWhole(change)
	}
}

// Square brings a payment's refunds and tickets in line with its disputes. It is safe to repeat. news says that one has just been opened.
//
// It leaves pending refunds alone, as the gateway may have paid them. Whoever learns that it has not sends them anew.
func (b *Batch) Square(payment string, news bool) {
	claim := b.Orders.Claim(payment)
	for order, r := range claim.Refunds(orderpool.ChargedBack, orderpool.Owed) {
		if r.State == orderpool.ChargedBack && claim.Unmet() < 0 || r.State == orderpool.Owed && claim.Bars() {
			b.Orders.Withhold(order, r)
		}
	}
	resumed := map[*orderpool.Order]money.Amount{}
	for order, r := range claim.Refunds(orderpool.Withheld) {
		resumed[order] += b.Route(order, r)
	}
	for _, order := range slices.Backward(claim.Orders) {
		about := notice.Notice{Event: notice.Refunded, Amount: resumed[order], Currency: order.Payment(payment).Currency}
		if about.Amount > 0 {
			b.Tell(order, about, nil)
		}
		waiting := order.Waiting() && claim.Unpaid(order)
		if waiting {
			b.End(order, orderpool.Cancelled, orderpool.Disputed, "")
		}
		// The first order comes last, and hears of a new dispute only if no change has.
		if ended := b.endUnused(claim, order); waiting || ended != nil || news && claim.Taken > 0 && order == claim.Orders[0] {
			about.Event, about.Amount, news = notice.Disputed, claim.Taken, false
			b.Tell(order, about, ended)
		}
	}
}

// endUnused ends the tickets that are unused and whose trains have not left, until their fares make up what a bank has taken. They are
// refunded with no fee, so that a buyer whose bank gives the money back is not left with neither.
func (b *Batch) endUnused(claim orderpool.Claim, order *orderpool.Order) (ended []orderpool.Ticket) {
	for i := range slices.Backward(order.Tickets) {
		t := &order.Tickets[i]
		if t.State != orderpool.Issued || t.Lap != "" || !claim.Unpaid(order) {
			continue
		}
		b.EndChange(t, orderpool.Disputed)
		if s := b.Standing(t); !s.departed() && !s.Used() {
			b.TakeBack(order, t, 0, orderpool.ForDispute, "")
			ended = append(ended, *t)
		}
	}
	return ended
}

// ChargedBack reports whether a bank has taken money that an order's tickets count on.
func (b *Batch) ChargedBack(order *orderpool.Order) bool {
	return slices.ContainsFunc(order.Payments, func(p orderpool.Payment) bool { return b.Orders.Claim(p.ID).Unpaid(order) })
}
