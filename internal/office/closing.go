package office

import (
	"context"
	"time"

	"railpool/dictionary"
	"railpool/internal/kit/fault"
	"railpool/internal/rail/identity"
	"railpool/internal/rail/inventory"
	"railpool/orderpool"
)

// CloseAccount returns an account's orders, once all are finished and it can place no more.
func (o *Office) CloseAccount(ctx context.Context, r Request) ([]*orderpool.Order, error) {
	for {
		placed, err := o.parts.Orders.Placed(ctx, r.ID)
		if err != nil {
			return nil, err
		}
		orders, err := o.parts.Orders.AllOwned(ctx, r.ID)
		if err != nil {
			return nil, err
		}
		var named []identity.Person // in today's lapsed orders
		now := o.parts.Clock()
		for _, order := range orders {
			if err := Finished(order, now); err != nil {
				return nil, err
			}
			for _, t := range order.Tickets {
				if t.Person != "" && !order.Ended.Before(dictionary.Midnight(now, 0)) {
					named = append(named, t.Person)
				}
			}
		}
		v := o.visitor(r, "", named)
		closed, err := Do(ctx, o, inventory.Slot(r.ID), v.load, func(b *Batch) (bool, error) {
			lapsed, closed := b.Orders.CloseBuyer(r.ID, placed, dictionary.DateOf(b.Now))
			b.bequeath(&v, lapsed)
			return closed, nil
		})
		if closed || err != nil {
			return orders, err
		}
	}
}

// Finished says why the personal data in an order cannot be erased yet.
func Finished(order *orderpool.Order, now time.Time) error {
	if order.Finished(now) {
		return nil
	}
	refusal := fault.New(fault.Conflict, "order %s has a journey, a payment or a refund still to come", order.ID).Because(fault.AccountInUse)
	refusal.Order = string(order.ID)
	return refusal
}
