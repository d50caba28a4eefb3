package booking

import (
	"context"

	"railpool/internal/people/account"
	"railpool/internal/rail/identity"
	"railpool/internal/rail/ticket"
	"railpool/orderpool"
	"railpool/pickuppool"
)

// Find returns an order that the caller may see.
func (o *Office) Find(ctx context.Context, c account.Caller, id ticket.OrderID) (*orderpool.Order, error) {
	order, err := o.Orders.Order(ctx, id)
	if err != nil {
		return nil, err
	}
	return order, mine(c, order)
}

// FindTicket returns an issued ticket that the caller may see.
func (o *Office) FindTicket(ctx context.Context, c account.Caller, id ticket.ID) (*pickuppool.Ticket, error) {
	order, err := o.Orders.Order(ctx, id.Order())
	if err == nil {
		_, err = myTicket(c, order, id)
	}
	if err != nil {
		return nil, err
	}
	return o.issued(ctx, id)
}

func (o *Office) issued(ctx context.Context, id ticket.ID) (*pickuppool.Ticket, error) {
	t, err := o.Pickup.Ticket(ctx, id)
	if t == nil && err == nil {
		return nil, errNoTicket
	}
	return t, err
}

// ToCollect returns the tickets that the holder of a document has still to collect, and whether there are more.
func (o *Office) ToCollect(ctx context.Context, holder identity.Document) ([]*pickuppool.Ticket, bool, error) {
	person, err := o.person(holder)
	if err != nil {
		return nil, false, err
	}
	return o.Pickup.ToCollect(ctx, person)
}

// History returns a page of the tickets of the holder of a document, in any state, and the cursor of the next.
func (o *Office) History(ctx context.Context, holder identity.Document, after string, limit int) ([]*pickuppool.Ticket, string, error) {
	person, err := o.person(holder)
	if err != nil {
		return nil, "", err
	}
	return o.Pickup.History(ctx, person, after, limit)
}
