// Package books is the desk that numbers receipts, and keeps agencies' accounts.
package books

import (
	"cmp"
	"context"
	"time"

	"railpool/internal/kit/clock"
	"railpool/internal/office"
	"railpool/internal/rail/inventory"
	"railpool/orderpool"
)

// Desk keeps the books.
type Desk struct {
	office *office.Office
	orders *orderpool.Pool
	clock  clock.Clock
}

// New returns the desk.
func New(o *office.Office, orders *orderpool.Pool, now clock.Clock) *Desk {
	return &Desk{o, orders, now}
}

// numberingSlot is where receipts are numbered.
const numberingSlot = 0

// NumberReceipts returns once every receipt that has been written has its number.
func (d *Desk) NumberReceipts(ctx context.Context) error {
	for began := d.clock(); ; {
		if behind, err := d.orders.Unnumbered(ctx, began); !behind {
			return err
		}
		err := d.office.Apply(ctx, numberingSlot, func(b *office.Batch) { b.Orders.WantToNumber() }, func(b *office.Batch) { b.Orders.NumberReceipts() })
		if err != nil {
			return err
		}
	}
}

// Keep numbers receipts and gathers agencies' credits each second, in the slots that are this node's, until ctx ends.
func (d *Desk) Keep(ctx context.Context, mine func(slot int) bool) {
	clock.Repeat(ctx, time.Second, "could not keep the books up to date", func() error {
		credited, err := d.orders.Credited(ctx)
		if err == nil && mine(numberingSlot) {
			err = d.NumberReceipts(ctx)
		}
		return cmp.Or(err, office.Each(credited, func(id string) error {
			if !mine(inventory.Slot(id)) {
				return nil
			}
			return d.office.Apply(ctx, inventory.Slot(id), want(id), func(b *office.Batch) { b.Orders.GatherCredits(id) })
		}))
	})
}

func want(agency string) func(*office.Batch) {
	return func(b *office.Batch) { b.Orders.WantAgency(agency) }
}
