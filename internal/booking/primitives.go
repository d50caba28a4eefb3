package booking

import (
	"railpool/internal/rail/rules"
	"railpool/orderpool"
	"railpool/pickuppool"
)

// hold gives an order the tickets of a plan: their places and their passengers' time.
func (b *batch) hold(order *orderpool.Order, p *plan) {
	order.Tickets, order.Currency = p.tickets, p.currency()
	for i := range order.Tickets {
		t := &order.Tickets[i]
		if t.Seat != "" {
			b.seats.Take(b.seats.Run(t.Run), t.Seat, t.Ride(), string(t.ID))
		}
		journey := t.Journey()
		for range b.rivals(t) {
			journey.Bidder = order.Owner
			break
		}
		b.journeys.Add(t.Person, journey)
	}
}

// holdUnpaid places an order with a plan, to be paid by the time that its first departure allows.
func (b *batch) holdUnpaid(order *orderpool.Order, p *plan) {
	b.hold(order, p)
	order.Expires = b.now.Add(b.Rules.Order.Hold)
	for i := range order.Tickets {
		order.Expires = rules.Earliest(order.Expires, b.Rules.HoldUntil(b.now, order.Tickets[i].Departs.Time, order.Channel))
	}
	b.orders.Place(order)
}

// issue turns a paid order's holds into tickets that can be collected.
func (b *batch) issue(order *orderpool.Order) {
	for i := range order.Tickets {
		t := &order.Tickets[i]
		t.State = orderpool.Issued
		if by := t.Departs.Add(-b.Rules.Pickup.Deadline); b.Rules.Pickup.Deadline > 0 && b.now.Before(by) && t.Lap == "" {
			t.CollectBy = by
		}
		b.tickets.Issue(&pickuppool.Ticket{ID: t.ID, Details: t.Details, Currency: order.Currency, Payment: order.Method(), Issued: b.instant})
		b.journeys.Confirm(t.Person, string(t.ID))
	}
	if order.Channel == rules.Web && order.Kind != orderpool.Change {
		b.orders.CountBought(order.Owner, order.Places())
	}
	b.orders.Save(order)
	b.outbid(order)
}

// release ends a hold or ticket, and that of any child on its passenger's lap.
// Only a live one has a place to give back, so a repeat cannot touch the next buyer.
func (b *batch) release(order *orderpool.Order, t *orderpool.Ticket, state orderpool.TicketState) {
	if !t.Live() {
		return
	}
	if t.State == orderpool.Issued {
		b.tickets.Update(t.ID, func(issued *pickuppool.Ticket) { issued.Status, issued.Changing = pickuppool.Status(state), "" })
	} else if t.Replaces != "" {
		b.tickets.Update(t.Replaces, func(old *pickuppool.Ticket) { old.Changing = "" })
	}
	t.State = state
	// A run that has been retired has no seats left to free.
	if run := b.seats.Run(t.Run); run != nil && t.Seat != "" {
		b.seats.Release(run, t.Seat, t.Ride())
		b.free(queue{t.Run, t.Class})
	}
	b.dropJourney(t)
	b.orders.Save(order)
	if child := order.LapChild(t); child != nil {
		b.release(order, child, state)
	}
}
