package office

import (
	"slices"
	"time"

	"railpool/internal/people/traveller"
	"railpool/internal/rail/identity"
	"railpool/orderpool"
)

// SetBar bars a person from buying or, with nil, lets them again.
func (b *Batch) SetBar(person identity.Person, bar *traveller.Bar) {
	if b.journeys.SetBar(person, bar) {
		b.recalls = append(b.recalls, person)
	}
}

// Naming is a live ticket, and the passenger whom it is to name.
type Naming struct {
	Ticket *orderpool.Ticket
	To     identity.Passenger
}

// Rename gives some of an order's tickets other passengers, or refuses them all if one is barred, travelling then, or left
// without an adult. A ticket's paper ends, and so does its code if it passes to another person.
func (b *Batch) Rename(order *orderpool.Order, namings ...Naming) error {
	after := &orderpool.Order{Tickets: slices.Clone(order.Tickets)}
	for _, n := range namings {
		t := after.Ticket(n.Ticket.ID)
		t.Passenger, t.Person, t.NameBy = n.To, b.parts.Travellers.Person(n.To.Document), time.Time{}
	}
	for i, n := range namings {
		if err := b.mayName(order, after, after.Ticket(n.Ticket.ID)); err != nil {
			return &NamingError{i, err}
		}
	}
	for _, n := range namings {
		b.rename(order, n.Ticket, after.Ticket(n.Ticket.ID))
	}
	b.outbid(order)
	return nil
}

// NamingError says which of some namings was refused.
type NamingError struct {
	Index int
	error
}

func (e *NamingError) Unwrap() error { return e.error }

func (b *Batch) mayName(order, after *orderpool.Order, t *orderpool.Ticket) error {
	if t.Passenger.Document == order.Ticket(t.ID).Passenger.Document {
		return nil
	}
	theirs := slices.DeleteFunc(slices.Clone(after.Tickets), func(o orderpool.Ticket) bool { return !o.Live() || o.Person != t.Person })
	if b.journeys.Barred(t.Person, t.Passenger.Issuer(), b.Now) {
		return errBarred
	} else if b.Clash(order.Owner, theirs).Person != "" {
		return ErrClash
	}
	return b.accompanied(t, after.Tickets)
}

func (b *Batch) rename(order *orderpool.Order, t, next *orderpool.Ticket) {
	if next.Passenger.Document != t.Passenger.Document {
		b.DropJourney(t)
		b.addJourney(order, next)
	}
	if t.Person != "" && !t.Is(&next.Details) {
		b.Tickets.Reissue(t.ID)
	}
	for i := 0; order.Wait != nil && i < len(order.Wait.Passengers); i++ {
		if p := &order.Wait.Passengers[i]; p.Document == t.Passenger.Document {
			p.Passenger = next.Passenger
		}
	}
	*t = *next
	if b.Orders.Save(order); t.State == orderpool.Issued {
		b.Tickets.Restate(t.ID, t.Details)
		b.Tickets.VoidPrint(t.ID)
		b.journeys.Confirm(t.Person, string(t.ID))
	}
}

// Reidentify files each ticket of an order under the person whom its document now stands for.
func (b *Batch) Reidentify(order *orderpool.Order) {
	for i := range order.Tickets {
		t := &order.Tickets[i]
		person := b.parts.Travellers.Person(t.Passenger.Document)
		if t.Person == "" || t.Person == person {
			continue
		}
		travelling := t.Live() && order.Archived.IsZero()
		if travelling {
			b.DropJourney(t)
		}
		if t.Person = person; travelling {
			t.Overlaps = len(b.journeys.Overlapping(person, t.Journey())) > 0
			b.journeys.Add(person, t.Journey())
		}
		b.Tickets.Restate(t.ID, t.Details)
		b.Orders.Save(order)
	}
}

// Normalize returns the one spelling of a document that the railway takes, or says what is wrong with it.
func (o *Office) Normalize(id identity.Document) (identity.Document, error) {
	return o.parts.Travellers.Normalize(id)
}
