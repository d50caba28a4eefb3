package booking

import (
	"context"
	"time"

	"railpool/orderpool"
)

// Archive moves the orders whose journeys are over, and their tickets, to the archives. It returns how many.
func (o *Office) Archive(ctx context.Context) (int, error) {
	return o.tend(ctx, orderpool.Archive, o.Clock(), func(b *batch, order *orderpool.Order) {
		for i := range order.Tickets {
			t := &order.Tickets[i]
			if t.Live() {
				b.dropJourney(t)
			}
			if t.State != orderpool.Released {
				b.tickets.Archive(t.ID)
			}
		}
		b.orders.Archive(order, b.now)
	})
}

// Erase deletes the orders, and their tickets, that were archived by a time, and returns how
// many. One for which money has still to move loses its personal data now, and goes when that is done.
func (o *Office) Erase(ctx context.Context, archivedBy time.Time) (int, error) {
	return o.tend(ctx, orderpool.Erase, archivedBy, func(b *batch, order *orderpool.Order) {
		if !order.Settled() {
			b.anonymize(order)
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
		if err == nil && task == orderpool.Erase {
			err = o.withdrawNotices(ctx, due)
		}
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
