package upkeep

import (
	"cmp"
	"context"
	"time"

	"railpool/internal/office"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/ticket"
	"railpool/orderpool"
)

// Archive moves the orders whose journeys are over, and their tickets, to the archives. It returns how many.
func (d *Desk) Archive(ctx context.Context) (int, error) {
	return d.tend(ctx, orderpool.Archive, d.clock(), func(b *office.Batch, order *orderpool.Order) {
		for i := range order.Tickets {
			t := &order.Tickets[i]
			if t.Live() {
				b.DropJourney(t)
			}
			if t.State != orderpool.Released {
				b.Tickets.Archive(t.ID)
			}
		}
		b.Orders.Archive(order, b.Now)
	})
}

// Erase deletes the orders, and their tickets, that were archived by a time, and returns how
// many. One for which money has still to move loses its personal data now, and goes when that is done.
func (d *Desk) Erase(ctx context.Context, archivedBy time.Time) (int, error) {
	return d.tend(ctx, orderpool.Erase, archivedBy, func(b *office.Batch, order *orderpool.Order) {
		if !order.Settled() {
			anonymize(b, order, nil)
			return
		}
		for _, t := range order.Tickets {
			b.Tickets.Erase(t.ID)
		}
		b.Orders.Erase(order)
	})
}

// tend applies a change to each order whose task was due by a time.
func (d *Desk) tend(ctx context.Context, task orderpool.Task, by time.Time, change func(*office.Batch, *orderpool.Order)) (count int, err error) {
	for {
		due, err := d.orders.Due(ctx, task, by, sweepPage)
		if err == nil && task == orderpool.Erase {
			err = d.withdrawNotices(ctx, due)
		}
		if err != nil {
			return count, err
		}
		err = office.Each(due, func(seen *orderpool.Order) error {
			return d.office.Apply(ctx, office.OrderSlot(seen.ID), func(b *office.Batch) { b.WantPersonal(seen.ID) }, func(b *office.Batch) {
				if order := b.Orders.Order(seen.ID); order != nil && order.Due().Task == task && !order.Due().At.After(by) {
					change(b, order)
				}
			})
		})
		if count += len(due); err != nil || len(due) < sweepPage {
			return count, err
		}
	}
}

// Recount rebuilds one of the order pool's sums, such as (*orderpool.Batch).RecountBuyer.
func (d *Desk) Recount(ctx context.Context, id string, recount func(*orderpool.Batch, string)) error {
	return d.office.Apply(ctx, inventory.Slot(id), func(*office.Batch) {}, func(b *office.Batch) { recount(b.Orders, id) })
}

// Reidentify files under one person the tickets whose resident's number was given under several types of document.
func (d *Desk) Reidentify(ctx context.Context) error {
	ids, err := d.orders.OtherResidents(ctx)
	return cmp.Or(err, office.Each(ids, func(id ticket.OrderID) error {
		return d.office.Apply(ctx, office.OrderSlot(id), func(b *office.Batch) { b.WantPersonal(id) }, func(b *office.Batch) {
			if order := b.Orders.Order(id); order != nil {
				b.Reidentify(order)
			}
		})
	}))
}
