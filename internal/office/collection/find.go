package collection

import (
	"context"
	"slices"

	"railpool/internal/office"
	"railpool/internal/people/account"
	"railpool/internal/rail/identity"
	"railpool/internal/rail/ticket"
	"railpool/orderpool"
	"railpool/pickuppool"
)

// FindTicket returns an issued ticket that the caller may see, and its order.
func (d *Desk) FindTicket(ctx context.Context, c account.Caller, id ticket.ID) (order *orderpool.Order, t *pickuppool.Ticket, err error) {
	if order, err = d.orders.Order(ctx, id.Order()); err == nil {
		_, err = office.VisibleTicket(c, order, id)
	}
	if err == nil {
		t, err = d.issued(ctx, id)
	}
	return order, t, err
}

func (d *Desk) issued(ctx context.Context, id ticket.ID) (*pickuppool.Ticket, error) {
	t, err := d.pickup.Ticket(ctx, id)
	if t == nil && err == nil {
		return nil, office.ErrNoTicket
	}
	return t, err
}

// ToCollect returns the tickets that the holder of a document has still to collect, and whether there are more.
func (d *Desk) ToCollect(ctx context.Context, holder identity.Document) ([]*pickuppool.Ticket, bool, error) {
	person, issuer, err := d.person(holder)
	if err != nil {
		return nil, false, err
	}
	return d.pickup.ToCollect(ctx, person, issuer)
}

// History returns a page of the tickets of the holder of a document, in any state, and the cursor of the next.
func (d *Desk) History(ctx context.Context, holder identity.Document, after string, limit int) ([]*pickuppool.Ticket, string, error) {
	person, issuer, err := d.person(holder)
	if err != nil {
		return nil, "", err
	}
	return d.pickup.History(ctx, person, issuer, after, limit)
}

// Unfinished returns the orders that name the holder of a document, and are unpaid or have money to collect at a window.
func (d *Desk) Unfinished(ctx context.Context, holder identity.Document) ([]*orderpool.Order, error) {
	holder, err := d.travellers.Normalize(holder)
	if err != nil {
		return nil, err
	}
	person := d.travellers.Person(holder)
	journeys, err := d.travellers.Journeys(ctx, person)
	if err != nil {
		return nil, err
	}
	var ids []ticket.OrderID
	for _, j := range journeys[max(0, len(journeys)-pickuppool.MaxFound):] { // a hold is among the newest
		ids = append(ids, ticket.ID(j.Ticket).Order())
	}
	held, err := d.orders.Orders(ctx, ids)
	if err != nil {
		return nil, err
	}
	held = slices.DeleteFunc(held, func(o *orderpool.Order) bool { return o.Status != orderpool.Unpaid })
	owed, err := d.orders.OwedTo(ctx, holder, pickuppool.MaxFound)
	return slices.DeleteFunc(append(held, owed...), func(o *orderpool.Order) bool { return !o.Names(holder) }), err
}
