// Package upkeep is the desk for what time does to orders: it applies deadlines, archives, and erases personal data.
package upkeep

import (
	"context"
	"slices"
	"time"

	"railpool/internal/kit/clock"
	"railpool/internal/office"
	"railpool/internal/outside/notice"
	"railpool/internal/rail/inventory"
	"railpool/orderpool"
	"railpool/remainpool"
)

// Desk tends orders.
type Desk struct {
	office    *office.Office
	orders    *orderpool.Pool
	remaining *remainpool.Pool
	notices   *notice.Notifier
	clock     clock.Clock
	// askGateway settles a payment whose callback never came. asking bounds the gateway's part.
	askGateway func(ctx, asking context.Context, p orderpool.Payment) error
}

// New returns the desk.
func New(o *office.Office, orders *orderpool.Pool, remaining *remainpool.Pool, notices *notice.Notifier, now clock.Clock,
	askGateway func(ctx, asking context.Context, p orderpool.Payment) error,
) *Desk {
	return &Desk{o, orders, remaining, notices, now, askGateway}
}

const (
	sweepEvery = 200 * time.Millisecond
	sweepPage  = 2048
	// quotasEvery can be long: a sale serves the waitlist first in any case.
	quotasEvery = 15 * time.Second
	// takeOver is how long a deadline is left to the node that sells its train.
	takeOver = time.Second
	// lastCall is how long a gateway may take to say that a lapsing order has been paid.
	lastCall = 700 * time.Millisecond
)

// Sweep applies deadlines as they pass, until ctx ends. Any number of nodes
// may run it; mine says which slots this one is first in line for.
func (d *Desk) Sweep(ctx context.Context, mine func(slot int) bool) {
	var quotasSeen time.Time
	clock.Repeat(ctx, sweepEvery, "could not apply deadlines", func() error {
		err := d.Expire(ctx, mine)
		if now := d.clock().Truncate(time.Second); err == nil && now.Sub(quotasSeen) >= quotasEvery {
			if err = d.serveLapsedQuotas(ctx, quotasSeen, now); err == nil {
				quotasSeen = now
			}
		}
		return err
	})
}

// Expire applies the deadlines that have passed.
func (d *Desk) Expire(ctx context.Context, mine func(slot int) bool) error {
	for {
		now := d.clock().Truncate(time.Second)
		due, err := d.orders.Due(ctx, orderpool.Deadline, now, sweepPage)
		if err != nil {
			return err
		}
		due = slices.DeleteFunc(due, func(order *orderpool.Order) bool {
			return !mine(office.RunSlot(order)) && now.Sub(order.Next.At) < takeOver
		})
		// The page shares one allowance, so a dead gateway delays it once.
		asking, cancel := context.WithTimeout(ctx, lastCall)
		err = office.Each(due, func(order *orderpool.Order) error {
			for _, p := range order.Payments {
				if p.State == orderpool.Started {
					_ = d.askGateway(ctx, asking, p) // if that fails, the money is returned when it shows
				}
			}
			return d.office.Apply(ctx, office.RunSlot(order), func(b *office.Batch) { b.WantWhole(order.ID) }, func(b *office.Batch) { b.Expire(order.ID) })
		})
		cancel()
		if err != nil || len(due) < sweepPage {
			return err
		}
	}
}

// serveLapsedQuotas offers the waitlist the places that quotas, or those who ask for accessible ones,
// have stopped keeping since a time. No transaction marks that moment, so it has to be looked for.
func (d *Desk) serveLapsedQuotas(ctx context.Context, since, now time.Time) error {
	var runs []inventory.RunID
	for run := range d.remaining.All() {
		if run.Waiting > 0 && run.Releases(since, now, d.office.Rules().Accessible.Release) {
			runs = append(runs, run.ID)
		}
	}
	return office.Each(runs, func(id inventory.RunID) error {
		return d.office.Apply(ctx, inventory.Slot(id.Train()), func(b *office.Batch) { b.Seats.Want(id) }, func(b *office.Batch) {
			if run := b.Seats.Run(id); run != nil {
				b.FreeAll(run)
			}
		})
	})
}
