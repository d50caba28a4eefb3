package booking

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

// errClash says nothing of the other journey, which may be a stranger's.
var errClash = fault.New(fault.JourneyConflict, "a passenger already has a journey at that time")

// rival is another hold or ticket for a ticket's passenger, at the same time.
type rival struct {
	order         ticket.OrderID
	owner         string
	paid, retimed bool
}

// rivals yields the holds and tickets of other orders that overlap a ticket, apart from one that it replaces.
func (b *batch) rivals(t *orderpool.Ticket) iter.Seq[rival] {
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
				order := b.orders.Order(r.order)
				r.owner, r.paid, r.retimed = order.Owner, order.Ticket(id).State == orderpool.Issued, order.Ticket(id).Retimed
			}
			if !yield(r) {
				return
			}
		}
	}
}

// clash is what stands in the way of some tickets. The zero clash is nothing.
type clash struct {
	person identity.Person
	secret bool // the journey is another buyer's, so the refusal tells the caller something new
}

// clash finds a passenger who would be on two journeys at once if an owner had some tickets.
func (b *batch) clash(owner string, tickets []orderpool.Ticket) (found clash) {
	for i := range tickets {
		t := &tickets[i]
		for _, earlier := range tickets[:i] {
			if b.Rules.Order.RealName && earlier.Person == t.Person && earlier.Journey().Overlaps(t.Journey()) {
				return clash{person: t.Person}
			}
		}
		for r := range b.rivals(t) {
			if r.owner == owner {
				return clash{person: t.Person}
			} else if r.paid {
				found = clash{t.Person, true}
			}
		}
	}
	return found
}

// outbid releases the holds that other buyers have for the passengers of an order that is paid.
func (b *batch) outbid(order *orderpool.Order) {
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
			b.lose(b.orders.Order(r.order))
		}
	}
}

// loseIfOutbid ends an unpaid order that another buyer has beaten, in case that buyer's payment has not yet ended it.
func (b *batch) loseIfOutbid(order *orderpool.Order) {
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

func (b *batch) lose(order *orderpool.Order) {
	if order.Status == orderpool.Unpaid {
		order.Outbid = true
		b.end(order, orderpool.Cancelled, "")
		b.notify(order, notice.Outbid, 0, order.Tickets)
	}
}

// dropJourney frees a passenger's time, and gives the waitlist requests that it stood in the way of another try.
func (b *batch) dropJourney(t *orderpool.Ticket) {
	if b.journeys.Remove(t.Person, string(t.ID)) {
		b.recalls = append(b.recalls, t.Person)
	}
}
