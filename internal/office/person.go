package office

import (
	"slices"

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

// Rename gives a live ticket another name or document, unless that person is barred or travelling then. Its paper and, for another person, its code end.
func (b *Batch) Rename(order *orderpool.Order, t *orderpool.Ticket, to identity.Passenger) error {
	next := *t
	next.Passenger, next.Person = to, b.parts.Travellers.Person(to.Document)
	if next.Person != t.Person {
		others := slices.DeleteFunc(slices.Clone(order.Tickets), func(o orderpool.Ticket) bool { return !o.Live() || o.Person != next.Person })
		if b.journeys.Barred(next.Person, b.Now) {
			return errBarred
		} else if b.Clash(order.Owner, append(others, next)).Person != "" {
			return ErrClash
		}
		b.DropJourney(t)
		b.addJourney(order, &next)
		b.Tickets.Reissue(t.ID)
	}
	if order.Wait != nil {
		for i := range order.Wait.Passengers {
			if p := &order.Wait.Passengers[i]; p.Document == t.Passenger.Document {
				p.Passenger = to
			}
		}
	}
	*t = next
	b.Orders.Save(order)
	b.Tickets.Restate(t.ID, t.Details)
	b.Tickets.VoidPrint(t.ID)
	if t.State == orderpool.Issued {
		b.journeys.Confirm(t.Person, string(t.ID))
		b.outbid(order)
	}
	return nil
}
