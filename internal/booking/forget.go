package booking

import (
	"cmp"
	"context"
	"time"

	"railpool/dictionary"
	"railpool/internal/kit/fault"
	"railpool/internal/outside/notice"
	"railpool/internal/rail/identity"
	"railpool/internal/rail/inventory"
	"railpool/orderpool"
	"railpool/pickuppool"
)

// Forget bars a passenger's account from ordering, and erases the personal data in all its orders, tickets
// and unsent notices. It keeps their books. It refuses while any is to be travelled, waited for or refunded.
func (o *Office) Forget(ctx context.Context, r Request) error {
	orders, err := o.closeAccount(ctx, r)
	if err != nil {
		return err
	}
	err = each(orders, func(seen *orderpool.Order) error {
		return o.apply(ctx, orderSlot(seen.ID), func(b *batch) { b.wantPersonal(seen.ID) }, func(b *batch) {
			if order := b.orders.Order(seen.ID); order != nil {
				b.anonymize(order)
			}
		})
	})
	return cmp.Or(err, o.withdrawNotices(ctx, orders), o.Notices.Withdraw(ctx, notice.ResetsOf(r.ID)))
}

// closeAccount returns an account's orders, once all are finished and it can place no more.
func (o *Office) closeAccount(ctx context.Context, r Request) ([]*orderpool.Order, error) {
	for {
		placed, err := o.Orders.Placed(ctx, r.ID)
		if err != nil {
			return nil, err
		}
		orders, err := o.Orders.AllOwned(ctx, r.ID)
		if err != nil {
			return nil, err
		}
		var named []identity.Person // in today's lapsed orders
		now := o.Clock()
		for _, order := range orders {
			if err := finished(order, now); err != nil {
				return nil, err
			}
			for _, t := range order.Tickets {
				if t.Person != "" && !order.Ended.Before(dictionary.Midnight(now, 0)) {
					named = append(named, t.Person)
				}
			}
		}
		v := o.visitor(r, "", named)
		closed, err := do(ctx, o, inventory.Slot(r.ID), v.load, func(b *batch) (bool, error) {
			lapsed, closed := b.orders.CloseBuyer(r.ID, placed, dictionary.DateOf(b.now))
			b.bequeath(&v, lapsed)
			return closed, nil
		})
		if closed || err != nil {
			return orders, err
		}
	}
}

func (o *Office) withdrawNotices(ctx context.Context, orders []*orderpool.Order) error {
	ids := make([]string, len(orders))
	for i, order := range orders {
		ids[i] = string(order.ID)
	}
	return o.Notices.Withdraw(ctx, ids...)
}

func finished(order *orderpool.Order, now time.Time) error {
	if order.Finished(now) {
		return nil
	}
	refusal := fault.New(fault.Conflict, "order %s has a journey, a payment or a refund still to come", order.ID)
	refusal.Order = string(order.ID)
	return refusal
}

func (b *batch) anonymize(order *orderpool.Order) {
	for _, t := range order.Tickets {
		if t.Live() {
			b.dropJourney(&t)
		}
		b.tickets.Update(t.ID, func(issued *pickuppool.Ticket) { issued.Anonymize() })
	}
	order.Anonymize()
	b.orders.Save(order)
}
