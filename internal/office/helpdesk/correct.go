package helpdesk

import (
	"cmp"
	"context"
	"strings"

	"railpool/internal/kit/fault"
	"railpool/internal/office"
	"railpool/internal/people/account"
	"railpool/internal/rail/identity"
	"railpool/internal/rail/ticket"
	"railpool/internal/store/journal"
	"railpool/orderpool"
)

// Correction holds what to put right in a ticket's passenger. What is empty stays.
type Correction struct {
	Name     string
	Document identity.Document
	Reason   string
}

// Correct changes a ticket's name or document. To change both, or to change a ticket again, takes a supervisor and a reason.
func (d *Desk) Correct(ctx context.Context, r office.Request, id ticket.ID, c Correction) (err error) {
	if c.Reason, err = journal.Reason(c.Reason, false); err != nil {
		return err
	}
	if c.Document != (identity.Document{}) {
		if c.Document, err = d.travellers.Normalize(c.Document); err != nil {
			return err
		}
	}
	load := func(b *office.Batch) {
		b.WantWhole(id.Order())
		b.WantJourneys(d.travellers.Person(c.Document))
	}
	_, err = office.Once(ctx, d.office, r, []any{"correct", id, c}, id.Slot(), load, func(b *office.Batch) (none struct{}, _ error) {
		order := b.Orders.Order(id.Order())
		t, err := office.VisibleTicket(r.Caller, order, id)
		if err == nil {
			err = b.Standing(t).Correctable(r.Caller)
		}
		if err != nil {
			return none, err
		}
		to, what, err := d.corrected(t, c, r.Caller)
		if err == nil {
			err = b.Rename(order, office.Naming{Ticket: t, To: to})
		}
		if err == nil {
			t.Corrected = true
			b.RecordTicket(id, journal.Entry{Action: journal.Corrected, Detail: strings.Join(what, ", "), Reason: c.Reason})
			_ = b.Resend(order, "") // whoever can be reached should have the new code
		}
		return none, err
	})
	return err
}

// corrected returns a ticket's passenger after a correction, and what differs.
func (d *Desk) corrected(t *orderpool.Ticket, c Correction, by account.Caller) (to identity.Passenger, what []string, err error) {
	to = t.Passenger
	to.Name, to.Document = cmp.Or(c.Name, to.Name), cmp.Or(c.Document, to.Document)
	if to.Type == identity.Resident {
		to.BirthDate = "" // it is in the number
	}
	if to, err = d.travellers.Passenger(to); err != nil {
		return to, nil, err
	}
	if to.Name != t.Passenger.Name {
		what = append(what, "name")
	}
	if to.Document != t.Passenger.Document {
		what = append(what, "document")
	}
	switch weighty := len(what) == 2 || t.Corrected; {
	case what == nil:
		return to, nil, fault.New(fault.Invalid, "the ticket already has this name and document").Because(fault.NothingToCorrect)
	case weighty && !by.May(account.Supervise):
		return to, nil, fault.New(fault.Forbidden, "only a supervisor can change both the name and the document").Because(fault.NeedsSupervisor)
	case weighty:
		_, err = journal.Reason(c.Reason, true)
	}
	age, unborn := to.Age(t.Date())
	if err = cmp.Or(err, unborn); err == nil && d.rules.Fare.Kept(t.Fare, age) != t.Fare {
		_, err = d.rules.Fare.Type(t.Fare, age) // the fare must suit whoever now has the ticket
	}
	return to, what, err
}

// Resend sends an order's tickets again, or its request to pay. Given an email address, it sends them there alone.
func (d *Desk) Resend(ctx context.Context, r office.Request, id ticket.OrderID, email string) error {
	resent := journal.Entry{Action: journal.Resent, Orders: []ticket.OrderID{id}}
	if email = strings.TrimSpace(email); email != "" {
		if resent.Detail = "to another address"; !identity.ValidEmail(email) {
			return fault.Field("email", "is not an email address")
		}
	}
	load := func(b *office.Batch) { b.WantPersonal(id) }
	_, err := office.Once(ctx, d.office, r, []any{"resend", id, email}, office.OrderSlot(id), load, func(b *office.Batch) (none struct{}, err error) {
		order := b.Orders.Order(id)
		if err = office.Visible(r.Caller, order); err == nil {
			err = b.Resend(order, email)
		}
		if err == nil {
			b.Record(resent)
		}
		return none, err
	})
	return err
}
