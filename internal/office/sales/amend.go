package sales

import (
	"context"

	"railpool/internal/kit/fault"
	"railpool/internal/office"
	"railpool/internal/rail/ticket"
	"railpool/internal/store/journal"
	"railpool/orderpool"
)

// amend runs a job on one ticket of an order that the caller may see, and returns the order as it then stands.
func (d *Desk) amend(ctx context.Context, r office.Request, content []any, id ticket.ID, change func(*office.Batch, *orderpool.Order, *orderpool.Ticket) error) (*orderpool.Order, error) {
	load := func(b *office.Batch) { b.WantWhole(id.Order()) }
	_, err := office.Once(ctx, d.office, r, content, id.Slot(), load, func(b *office.Batch) (none struct{}, _ error) {
		order := b.Orders.Order(id.Order())
		t, err := office.VisibleTicket(r.Caller, order, id)
		if err != nil {
			return none, err
		}
		return none, change(b, order, t)
	})
	if err != nil {
		return nil, err
	}
	return d.office.Find(ctx, r.Caller, id.Order())
}

// Drop takes one ticket out of an unpaid order, which then asks for less.
func (d *Desk) Drop(ctx context.Context, r office.Request, id ticket.ID) (*orderpool.Order, error) {
	return d.amend(ctx, r, []any{"drop", id}, id, func(b *office.Batch, order *orderpool.Order, t *orderpool.Ticket) error {
		if err := office.Droppable(order, t, b.Now); err != nil {
			return err
		}
		return b.Drop(order, t)
	})
}

// Assist records the help that a ticket's passenger wants, or with "" that they want none.
func (d *Desk) Assist(ctx context.Context, r office.Request, id ticket.ID, help ticket.Assistance) (*orderpool.Order, error) {
	if err := help.Check(); err != nil {
		return nil, err
	}
	return d.amend(ctx, r, []any{"assist", id, help}, id, func(b *office.Batch, order *orderpool.Order, t *orderpool.Ticket) error {
		if !b.Standing(t).Assistable() {
			return fault.New(fault.NotChangeable, "the ticket is not going to be travelled").Because(fault.NothingToCorrect)
		}
		t.Assistance = help
		if b.Orders.Save(order); t.State == orderpool.Issued {
			b.Tickets.Restate(id, t.Details)
		}
		b.RecordTicket(id, journal.Entry{Action: journal.Assisted}) // what help it is can tell of somebody's health
		return nil
	})
}
