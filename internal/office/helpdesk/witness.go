package helpdesk

import (
	"context"
	"slices"
	"time"

	"railpool/internal/people/account"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/ticket"
	"railpool/internal/store/journal"
	"railpool/orderpool"
)

// Witness records that the context's actor has looked somebody up in some way, and was shown some orders.
func (d *Desk) Witness(ctx context.Context, how string, orders ...ticket.OrderID) error {
	slices.Sort(orders)
	return d.journal.Write(ctx, journal.Entry{Action: journal.LookedUp, Orders: slices.Compact(orders), Detail: how})
}

// reopening is how long one look at an order or a list counts for, since a page reads it again and again.
const reopening = 10 * time.Minute

// Opened records that a caller has read an order by its number, unless it is their own.
func (d *Desk) Opened(ctx context.Context, c account.Caller, order *orderpool.Order) error {
	if order.Owner == c.ID {
		return nil
	}
	return d.once(ctx, c, string(order.ID), journal.Entry{Action: journal.LookedUp, Orders: []ticket.OrderID{order.ID}, Detail: "number"})
}

// Listed records that a caller has read who is on a run.
func (d *Desk) Listed(ctx context.Context, c account.Caller, run inventory.RunID) error {
	return d.once(ctx, c, string(run), ListRead(run))
}

// ListRead is the journal's entry for a look at who is on a run.
func ListRead(run inventory.RunID) journal.Entry {
	return journal.Entry{Action: journal.LookedUp, Subject: string(run), Detail: "passenger list"}
}

func (d *Desk) once(ctx context.Context, c account.Caller, what string, e journal.Entry) error {
	key := c.ID + c.Staff.ID + what
	if _, first := d.opened.Allow(key); !first {
		return nil
	}
	err := d.journal.Write(ctx, e)
	if err != nil {
		d.opened.Refund(key)
	}
	return err
}

// IDs returns those of some orders.
func IDs(orders []*orderpool.Order) (ids []ticket.OrderID) {
	for _, order := range orders {
		ids = append(ids, order.ID)
	}
	return ids
}
