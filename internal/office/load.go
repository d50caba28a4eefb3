package office

import (
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/rules"
	"railpool/internal/rail/ticket"
	"railpool/orderpool"
)

// OrderSlot spreads jobs that touch an order and no run.
func OrderSlot(id ticket.OrderID) int { return inventory.Slot(string(id)) }

// RunSlot returns the slot of an order's first train.
func RunSlot(order *orderpool.Order) int {
	if len(order.Tickets) == 0 {
		return OrderSlot(order.ID)
	}
	return order.Tickets[0].ID.Slot()
}

// WantOrder asks for an order and its buyer, and returns the order once it is loaded.
func (b *Batch) WantOrder(id ticket.OrderID) *orderpool.Order {
	order := b.Orders.Want(id)
	if order != nil && (order.Open() || order.Channel == rules.Web) {
		b.Orders.WantBuyer(order.Buyer)
		b.Orders.WantAddress(order.Address)
	}
	if order != nil {
		b.Orders.WantAgency(order.Agency)
		b.Orders.WantPromotion(order.Promotion)
	}
	return order
}

// WantPersonal asks for an order, its tickets and its passengers' journeys.
func (b *Batch) WantPersonal(id ticket.OrderID) (tickets []orderpool.Ticket) {
	if order := b.WantOrder(id); order != nil {
		tickets = order.Tickets
	}
	for i := range tickets {
		t := &tickets[i]
		if t.Live() {
			b.journeys.Want(t.Person)
		}
		if t.State != orderpool.Held && t.State != orderpool.Released {
			b.Tickets.Want(t.ID)
		}
	}
	return tickets
}

// WantWhole asks for an order and all that releasing its tickets would touch.
func (b *Batch) WantWhole(id ticket.OrderID) {
	tickets := b.WantPersonal(id)
	for _, t := range tickets {
		b.Seats.Want(t.Run)
	}
	if order := b.Orders.Want(id); order != nil && order.Kind == orderpool.Change {
		b.Orders.WantBuyer(order.Owner)
		b.WantPersonal(tickets[0].Replaces.Order())
		if was := b.Orders.Want(tickets[0].Replaces.Order()); was != nil {
			b.Seats.Want(was.Ticket(tickets[0].Replaces).Run)
		}
	} else if order != nil && order.Open() && order.Wait != nil {
		for _, c := range order.Wait.Choices {
			b.Seats.Want(c.Run)
		}
	}
}

// WantToPay asks for all that paying an order would touch. Paying for a plain sale touches no run.
func (b *Batch) WantToPay(id ticket.OrderID) {
	if order := b.Orders.Want(id); order != nil && order.Kind != orderpool.Sale {
		b.WantWhole(id)
	}
	b.WantPersonal(id)
}
