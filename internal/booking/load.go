package booking

import (
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/ticket"
	"railpool/orderpool"
)

// orderSlot spreads jobs that touch an order and no run.
func orderSlot(id ticket.OrderID) int { return inventory.Slot(string(id)) }

// runSlot returns the slot of an order's first train.
func runSlot(order *orderpool.Order) int {
	if len(order.Tickets) == 0 {
		return orderSlot(order.ID)
	}
	return order.Tickets[0].ID.Slot()
}

// wantOrder asks for an order and its buyer, and returns the order once it is loaded.
func (b *batch) wantOrder(id ticket.OrderID) *orderpool.Order {
	order := b.orders.Want(id)
	if order != nil && order.Open() {
		b.orders.WantBuyer(order.Buyer)
	}
	return order
}

// wantPersonal asks for an order, its tickets and its passengers' journeys.
func (b *batch) wantPersonal(id ticket.OrderID) (tickets []orderpool.Ticket) {
	if order := b.wantOrder(id); order != nil {
		tickets = order.Tickets
	}
	for i := range tickets {
		t := &tickets[i]
		if t.Live() {
			b.journeys.Want(t.Person)
		}
		if t.State != orderpool.Held && t.State != orderpool.Released {
			b.tickets.Want(t.ID)
		}
	}
	return tickets
}

// wantWhole asks for an order and all that releasing its tickets would touch.
func (b *batch) wantWhole(id ticket.OrderID) {
	tickets := b.wantPersonal(id)
	for i := range tickets {
		b.seats.Want(tickets[i].Run)
	}
}
