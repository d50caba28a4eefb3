// Package collection is the desk that finds paid tickets, prints each once, and verifies their codes.
package collection

import (
	"context"

	"railpool/internal/kit/fault"
	"railpool/internal/office"
	"railpool/internal/outside/notice"
	"railpool/internal/people/account"
	"railpool/internal/people/traveller"
	"railpool/internal/rail/identity"
	"railpool/internal/rail/ticket"
	"railpool/internal/store/journal"
	"railpool/orderpool"
	"railpool/pickuppool"
)

// Desk hands out tickets.
type Desk struct {
	office     *office.Office
	orders     *orderpool.Pool
	pickup     *pickuppool.Pool
	travellers *traveller.Registry
}

// New returns the desk.
func New(o *office.Office, orders *orderpool.Pool, pickup *pickuppool.Pool, travellers *traveller.Registry) *Desk {
	return &Desk{o, orders, pickup, travellers}
}

// Collect records that a ticket is printed for the holder of a document. It succeeds once.
func (d *Desk) Collect(ctx context.Context, r office.Request, holder identity.Document, id ticket.ID) (*pickuppool.Ticket, error) {
	return d.print(ctx, r, "collect", holder, id, func(b *office.Batch, t *pickuppool.Ticket) error {
		return collect(b, r.Caller, t, journal.Printed)
	})
}

func collect(b *office.Batch, c account.Caller, t *pickuppool.Ticket, action journal.Action) error {
	if err := b.Tickets.Collect(t, pickuppool.Print{At: b.Now, By: c.ID, Place: c.Name}); err != nil {
		return err
	}
	b.RecordTicket(t.ID, journal.Entry{Action: action})
	// Anyone who knows an ID number can print its tickets, so the buyer should hear of it.
	order := b.Orders.Order(t.ID.Order())
	b.Tell(order, notice.Notice{Event: notice.Printed, Place: c.Name}, []orderpool.Ticket{*order.Ticket(t.ID)})
	return nil
}

// Reprint replaces a paper ticket that has been lost. The lost one's code no longer opens a gate.
func (d *Desk) Reprint(ctx context.Context, r office.Request, holder identity.Document, id ticket.ID) (*pickuppool.Ticket, error) {
	return d.print(ctx, r, "reprint", holder, id, func(b *office.Batch, t *pickuppool.Ticket) error {
		if err := t.Replaceable(); err != nil {
			return err
		}
		b.Tickets.VoidPrint(t.ID)
		return collect(b, r.Caller, t, journal.Reprinted)
	})
}

// FailPrint records that a ticket never came out of the printer, which allows a reprint.
func (d *Desk) FailPrint(ctx context.Context, r office.Request, holder identity.Document, id ticket.ID) (*pickuppool.Ticket, error) {
	kiosk := r.ID
	if r.Role == account.Window {
		kiosk = ""
	}
	return d.print(ctx, r, "fail", holder, id, func(b *office.Batch, t *pickuppool.Ticket) error {
		err := t.Reprintable(kiosk, b.Rules.Pickup.Reprints)
		if err == nil && t.Collected {
			b.Tickets.VoidPrint(id)
			b.RecordTicket(id, journal.Entry{Action: journal.PrintFailed})
		}
		return err
	})
}

func (d *Desk) print(ctx context.Context, r office.Request, operation string, holder identity.Document, id ticket.ID, change func(*office.Batch, *pickuppool.Ticket) error) (*pickuppool.Ticket, error) {
	person, issuer, err := d.person(holder)
	if err != nil {
		return nil, err
	}
	type answer struct {
		Prints int
		ticket *pickuppool.Ticket // nil in a repeat's answer
	}
	load := func(b *office.Batch) {
		b.Tickets.Want(id)
		if order := b.Orders.Want(id.Order()); order != nil {
			b.Orders.WantAgency(order.Agency)
		}
	}
	a, err := office.Once(ctx, d.office, r, []any{operation, id, person}, id.Slot(), load, func(b *office.Batch) (answer, error) {
		t := b.Tickets.Ticket(id)
		if t == nil || t.Person != person || identity.Apart(issuer, t.Passenger.Issuer()) {
			return answer{}, office.ErrNoTicket
		}
		err := change(b, t)
		return answer{len(t.Prints), t}, err
	})
	if err == nil && a.ticket == nil {
		a.ticket, err = d.issued(ctx, id)
	}
	if err != nil {
		return nil, err
	}
	// A repeat shows the print that it made, and not a later one.
	then := *a.ticket
	then.Prints = then.Prints[:a.Prints]
	return &then, nil
}

// person returns who holds a document, as it was typed.
func (d *Desk) person(holder identity.Document) (_ identity.Person, issuer string, _ error) {
	holder, err := d.travellers.Normalize(holder)
	return d.travellers.Person(holder), holder.Issuer(), err
}

// Verify returns the ticket that bears a code. A forgery and a code that a reprint has ended are not found.
func (d *Desk) Verify(ctx context.Context, scanned string) (*pickuppool.Ticket, error) {
	id, code := office.Coded(scanned)
	t, err := d.pickup.Ticket(ctx, id)
	if err == nil && !d.office.Bears(t, code) {
		return nil, fault.New(fault.NotFound, "this is not a ticket's present code").Because(fault.NotCurrentPrint)
	}
	return t, err
}
