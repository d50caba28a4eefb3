package booking

import (
	"context"
	"crypto/subtle"
	"fmt"
	"strings"

	"railpool/internal/kit/fault"
	"railpool/internal/outside/notice"
	"railpool/internal/people/account"
	"railpool/internal/rail/identity"
	"railpool/internal/rail/ticket"
	"railpool/orderpool"
	"railpool/pickuppool"
)

// Collect records that a ticket is printed for the holder of a document. It succeeds once.
func (o *Office) Collect(ctx context.Context, r Request, holder identity.Document, id ticket.ID) (*pickuppool.Ticket, error) {
	return o.print(ctx, r, "collect", holder, id, func(b *batch, t *pickuppool.Ticket) error {
		err := b.tickets.Collect(t, pickuppool.Print{At: b.now, By: r.ID, Place: r.Name})
		if err == nil && b.Notices.Enabled() {
			// Anyone who knows an ID number can print its tickets, so the buyer should hear of it.
			order := b.orders.Order(id.Order())
			b.tell(order, notice.Notice{Event: notice.Printed, Place: r.Name}, []orderpool.Ticket{*order.Ticket(id)})
		}
		return err
	})
}

// FailPrint records that a ticket never came out of the printer, which allows a reprint.
func (o *Office) FailPrint(ctx context.Context, r Request, holder identity.Document, id ticket.ID) (*pickuppool.Ticket, error) {
	kiosk := r.ID
	if r.Role == account.Window {
		kiosk = ""
	}
	return o.print(ctx, r, "fail", holder, id, func(b *batch, t *pickuppool.Ticket) error {
		return b.tickets.FailPrint(t, kiosk, b.Rules.Pickup.Reprints)
	})
}

func (o *Office) print(ctx context.Context, r Request, operation string, holder identity.Document, id ticket.ID, change func(*batch, *pickuppool.Ticket) error) (*pickuppool.Ticket, error) {
	person, err := o.person(holder)
	if err != nil {
		return nil, err
	}
	type answer struct {
		Prints int
		ticket *pickuppool.Ticket // nil in a repeat's answer
	}
	load := func(b *batch) {
		if b.tickets.Want(id); b.Notices.Enabled() {
			b.orders.Want(id.Order())
		}
	}
	a, err := once(ctx, o, r, []any{operation, id, person}, id.Slot(), load, func(b *batch) (answer, error) {
		t := b.tickets.Ticket(id)
		if t == nil || t.Person != person {
			return answer{}, errNoTicket
		}
		err := change(b, t)
		return answer{len(t.Prints), t}, err
	})
	if err == nil && a.ticket == nil {
		a.ticket, err = o.issued(ctx, id)
	}
	if err != nil {
		return nil, err
	}
	// A repeat shows the print that it made, and not a later one.
	then := *a.ticket
	then.Prints = then.Prints[:a.Prints]
	return &then, nil
}

func (o *Office) person(holder identity.Document) (identity.Person, error) {
	holder, err := holder.Normalize()
	return o.Travellers.Person(holder), err
}

// Code returns the text of the QR code on a ticket's latest print.
func (o *Office) Code(t *pickuppool.Ticket) string {
	return string(t.ID) + "." + o.Key.Sum(12, "print", string(t.ID), fmt.Sprint(len(t.Prints)))
}

// Verify returns the ticket whose latest print bears a code. A forgery and a replaced print are not found.
func (o *Office) Verify(ctx context.Context, code string) (*pickuppool.Ticket, error) {
	code = strings.ToUpper(strings.TrimSpace(code))
	id, _, _ := strings.Cut(code, ".")
	t, err := o.Pickup.Ticket(ctx, ticket.ID(id))
	if err == nil && (t == nil || !t.Collected || subtle.ConstantTimeCompare([]byte(code), []byte(o.Code(t))) == 0) {
		return nil, fault.New(fault.NotFound, "this is not the code of a ticket's current print")
	}
	return t, err
}
