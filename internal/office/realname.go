package office

import (
	"iter"
	"slices"

	"railpool/internal/kit/fault"
	"railpool/internal/outside/notice"
	"railpool/internal/rail/identity"
	"railpool/internal/rail/ticket"
	"railpool/orderpool"
)

// This file is the real-name rule: nobody travels on two tickets at once. Anyone can type another
// person's ID number, so an unpaid hold binds only the buyer who placed it, and the first to pay wins.

// ErrClash says nothing of the other journey, which may be a stranger's.
var ErrClash = fault.New(fault.JourneyConflict, "a passenger already has a journey at that time")

var errBarred = fault.New(fault.BuyingBlocked, "the railway has barred a passenger from buying tickets; they can ask at a window").Because(fault.PersonBarred)

// rival is another hold or ticket for a ticket's passenger, at the same time.
type rival struct {
	order         ticket.OrderID
	owner         string
	paid, retimed bool
}

// rivals yields the holds and tickets of other orders that overlap a ticket, apart from one that it replaces.
func (b *Batch) rivals(t *orderpool.Ticket) iter.Seq[rival] {
	return func(yield func(rival) bool) {
		if !b.Rules.Order.RealName {
			return
		}
		for _, j := range b.journeys.Overlapping(t.Person, t.Journey()) {
			id := ticket.ID(j.Ticket)
			if id == t.Replaces || id.Order() == t.ID.Order() {
				continue
			}
			r := rival{order: id.Order(), owner: j.Bidder}
			if j.Bidder == "" {
				order := b.Orders.Order(r.order)
				r.owner, r.paid, r.retimed = order.Owner, order.Ticket(id).State == orderpool.Issued, order.Ticket(id).Retimed
			}
			if !yield(r) {
				return
			}
		}
	}
}

// Clash is what stands in the way of some tickets. The zero clash is nothing.
type Clash struct {
	Person identity.Person
	Barred bool // it is no journey, but a bar on buying
	Secret bool // the journey is another buyer's, so the refusal tells the caller something new
}

// Clash finds a passenger who is barred, or would be on two journeys at once, if an owner had some tickets. A bar stops no change.
func (b *Batch) Clash(owner string, tickets []orderpool.Ticket) (found Clash) {
	for i := range tickets {
		t := &tickets[i]
		if t.Replaces == "" && t.State == orderpool.Held && b.journeys.Barred(t.Person, t.Passenger.Issuer(), b.Now) {
			return Clash{Person: t.Person, Barred: true, Secret: true}
		}
		for j := range i {
			if earlier := &tickets[j]; b.Rules.Order.RealName && earlier.Is(&t.Details) && earlier.Journey().Overlaps(t.Journey()) {
				return Clash{Person: t.Person}
			}
		}
		for r := range b.rivals(t) {
			if r.owner == owner {
				return Clash{Person: t.Person}
			} else if r.paid {
				found = Clash{Person: t.Person, Secret: true}
			}
		}
	}
	return found
}

// outbid releases the holds that other buyers have for the passengers of an order that is paid.
func (b *Batch) outbid(order *orderpool.Order) {
	for i := range order.Tickets {
		t := &order.Tickets[i]
		if t.State != orderpool.Issued {
			continue
		}
		for _, r := range slices.Collect(b.rivals(t)) {
			if r.paid || r.owner == order.Owner {
				continue
			}
			if !b.spend(chore{Order: order.ID}) {
				return
			}
			b.lose(b.Orders.Order(r.order))
		}
	}
}

// LoseIfOutbid ends an unpaid order that another buyer has beaten, in case that buyer's payment has not yet ended it.
func (b *Batch) LoseIfOutbid(order *orderpool.Order) {
	for i := 0; i < len(order.Tickets) && order.Status == orderpool.Unpaid; i++ {
		t := &order.Tickets[i]
		for r := range b.rivals(t) {
			if r.paid && !r.retimed && !t.Retimed {
				b.lose(order)
				return
			}
		}
	}
}

func (b *Batch) lose(order *orderpool.Order) {
	if order.Status == orderpool.Unpaid {
		b.unasked(func() { b.End(order, orderpool.Cancelled, orderpool.Outbid, "") })
		b.Notify(order, notice.Outbid, 0, order.Tickets)
	}
}

// DropJourney frees a passenger's time, and gives the waitlist requests that it stood in the way of another try.
func (b *Batch) DropJourney(t *orderpool.Ticket) {
	if b.journeys.Remove(t.Person, string(t.ID)) {
		b.recalls = append(b.recalls, t.Person)
	}
}

// retimeJourney is the same for a ticket whose times have moved.
func (b *Batch) retimeJourney(t *orderpool.Ticket) {
	if t.Person != "" && b.journeys.Retime(t.Person, t.Journey()) {
		b.recalls = append(b.recalls, t.Person)
	}
}

// WantJourneys asks for a person's journeys, and returns the IDs of their holds and tickets once those are loaded.
func (b *Batch) WantJourneys(person identity.Person) (tickets []ticket.ID) {
	for _, j := range b.journeys.Want(person) {
		tickets = append(tickets, ticket.ID(j.Ticket))
	}
	return tickets
}

// ClashOfAll returns a clash only if every plan has one.
func (b *Batch) ClashOfAll(owner string, plans []*Plan) (all Clash) {
	for _, p := range plans {
		found := b.Clash(owner, p.Tickets)
		if found.Person == "" {
			return found
		}
		all = Clash{Person: found.Person, Barred: found.Barred, Secret: all.Secret || found.Secret}
	}
	return all
}

// addJourney takes up the time of a ticket's passenger.
func (b *Batch) addJourney(order *orderpool.Order, t *orderpool.Ticket) {
	journey := t.Journey()
	for range b.rivals(t) {
		journey.Bidder = order.Owner
		break
	}
	b.journeys.Add(t.Person, journey)
}
