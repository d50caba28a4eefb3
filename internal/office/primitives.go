package office

import (
	"cmp"

	"railpool/internal/rail/rules"
	"railpool/internal/store/journal"
	"railpool/orderpool"
	"railpool/pickuppool"
)

// hold gives an order the tickets of a plan: their places and their passengers' time.
func (b *Batch) hold(order *orderpool.Order, p *Plan) {
	order.Tickets, order.Currency = p.Tickets, p.Currency()
	for i := range order.Tickets {
		t := &order.Tickets[i]
		if legs, occupies := t.Occupied(); occupies {
			b.Seats.Take(b.Seats.Run(t.Run), t.Seat, legs, string(t.ID))
		}
		b.addJourney(order, t)
	}
}

// HoldUnpaid places an order with a plan, to be paid by the time that its first departure allows.
func (b *Batch) HoldUnpaid(order *orderpool.Order, p *Plan) {
	b.hold(order, p)
	if order.Expires = b.Now.Add(b.Rules.Order.Hold); order.Group != "" {
		order.Expires = rules.Latest(order.Expires, b.Now.Add(b.Rules.Group.Hold))
	}
	for i := range order.Tickets {
		t := &order.Tickets[i]
		order.Expires = rules.Earliest(order.Expires, b.Rules.LastToPay(t.Departs.Time, order.Channel), cmp.Or(t.NameBy, order.Expires))
	}
	b.Place(order)
}

// Place stores a new, unpaid order, at the rate of commission that its agency has now.
func (b *Batch) Place(order *orderpool.Order) {
	if terms := b.Orders.Terms(order.Agency); terms != nil && terms.Currency == order.Currency {
		order.Commission = terms.Rate
	}
	b.Orders.Place(order)
	b.RecordOrder(journal.Ordered, order, order.Total, string(order.Kind))
}

// issue turns a paid order's holds into tickets that can be collected.
func (b *Batch) issue(order *orderpool.Order) {
	for i := range order.Tickets {
		t := &order.Tickets[i]
		b.moveTicket(order, t, orderpool.Issued)
		if by := t.Departs.Add(-b.Rules.Pickup.Deadline); b.Rules.Pickup.Deadline > 0 && b.Now.Before(by) && t.Lap == "" {
			t.CollectBy = by
		}
		b.Tickets.Issue(&pickuppool.Ticket{ID: t.ID, Details: t.Details, Currency: order.Currency, Payment: order.Method(), Issued: b.instant})
		b.journeys.Confirm(t.Person, string(t.ID))
	}
	if order.Channel == rules.Web && order.Kind != orderpool.Change {
		b.Orders.CountBought(order.Owner, order.Places())
	}
	b.outbid(order)
}

// release ends a hold or ticket, and that of any child on its passenger's lap.
// Only a live one has a place to give back, so a repeat cannot touch the next buyer.
func (b *Batch) release(order *orderpool.Order, t *orderpool.Ticket, state orderpool.TicketState) {
	if !t.Live() {
		return
	}
	switch b.moveTicket(order, t, state); {
	case state == orderpool.Refunded:
		b.Tickets.End(t.ID, pickuppool.Refunded)
	case state == orderpool.Changed:
		b.Tickets.End(t.ID, pickuppool.Changed)
	case t.Replaces != "":
		b.Tickets.AwaitChange(t.Replaces, "")
	}
	if b.Vacate(t); t.Seat != "" {
		b.free(queue{t.Run, t.Class})
	}
	b.DropJourney(t)
	if child := order.LapChild(t); child != nil {
		child.Reason = t.Reason
		b.release(order, child, state)
	}
}
