package booking

import (
	"context"
	"time"

	"railpool/internal/fault"
	"railpool/internal/ticket"
	"railpool/orderpool"
	"railpool/pickuppool"
)

// Archive moves the orders whose journeys are over, and their tickets, to the archives. It returns how many.
func (o *Office) Archive(ctx context.Context) (int, error) {
	return o.tend(ctx, orderpool.Archive, o.Clock(), func(b *batch, order *orderpool.Order) {
		for i := range order.Tickets {
			t := &order.Tickets[i]
			if t.Live() {
				b.journeys.Remove(t.Person, string(t.ID))
			}
			if t.State != orderpool.Released {
				b.tickets.Archive(t.ID)
			}
		}
		b.orders.Archive(order, b.now)
	})
}

// Erase deletes the orders, and their tickets, that were archived by a time and are owed nothing. It returns how many.
func (o *Office) Erase(ctx context.Context, archivedBy time.Time) (int, error) {
	return o.tend(ctx, orderpool.Erase, archivedBy, func(b *batch, order *orderpool.Order) {
		if order.Owes() {
			return
		}
		for _, t := range order.Tickets {
			b.tickets.Erase(t.ID)
		}
		b.orders.Erase(order)
	})
}

// tend applies a change to each order whose task was due by a time.
func (o *Office) tend(ctx context.Context, task orderpool.Task, by time.Time, change func(*batch, *orderpool.Order)) (count int, err error) {
	for {
		due, err := o.Orders.Due(ctx, task, by, sweepPage)
		if err != nil {
			return count, err
		}
		err = each(due, func(seen *orderpool.Order) error {
			return o.apply(ctx, orderSlot(seen.ID), func(b *batch) { b.wantPersonal(seen.ID) }, func(b *batch) {
				if order := b.orders.Order(seen.ID); order != nil && order.Due().Task == task && !order.Due().At.After(by) {
					change(b, order)
				}
			})
		})
		if count += len(due); err != nil || len(due) < sweepPage {
			return count, err
		}
	}
}

// Forget erases the personal data in all of an owner's orders and tickets, and
// keeps their books. It refuses while any is to be travelled, waited for or refunded.
func (o *Office) Forget(ctx context.Context, owner string) error {
	orders, err := o.Orders.AllOwned(ctx, owner)
	if err != nil {
		return err
	}
	for _, order := range orders {
		if err := finished(order, o.Clock()); err != nil {
			return err
		}
	}
	return each(orders, func(seen *orderpool.Order) error {
		_, err := do(ctx, o, orderSlot(seen.ID), func(b *batch) { b.wantPersonal(seen.ID) }, func(b *batch) (any, error) {
			return nil, b.forget(seen.ID)
		})
		return err
	})
}

func finished(order *orderpool.Order, now time.Time) error {
	if order.Finished(now) {
		return nil
	}
	refusal := fault.New(fault.Conflict, "order %s has a journey, a payment or a refund still to come", order.ID)
	refusal.Order = string(order.ID)
	return refusal
}

func (b *batch) forget(id ticket.OrderID) error {
	order := b.orders.Order(id)
	if order == nil {
		return nil
	}
	if err := finished(order, b.now); err != nil {
		return err
	}
	for _, t := range order.Tickets {
		b.journeys.Remove(t.Person, string(t.ID))
		b.tickets.Update(t.ID, func(issued *pickuppool.Ticket) { issued.Anonymize() })
	}
	order.Anonymize()
	b.orders.Save(order)
	return nil
}
