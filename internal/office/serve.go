package office

import (
	"cmp"
	"slices"

	"railpool/dictionary"
	"railpool/internal/outside/notice"
	"railpool/internal/people/traveller"
	"railpool/internal/rail/identity"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/ticket"
	"railpool/internal/store/journal"
	"railpool/orderpool"
)

// queue is the waitlist of one class of one run.
type queue struct {
	run   inventory.RunID
	class string
}

// free notes that someone in a queue may now fit.
func (b *Batch) free(q queue) {
	delete(b.served, q)
	b.freed = append(b.freed, q)
}

// FreeAll notes that anyone who waits for a run may now fit.
func (b *Batch) FreeAll(run *inventory.Run) {
	for _, class := range run.Train.Consist.Classes {
		b.free(queue{run.ID, class.Name})
	}
}

// serveFreed goes on until nothing is left to offer: a request that is served can release a rival's hold.
func (b *Batch) serveFreed() {
	for len(b.recalls)+len(b.freed) > 0 {
		recalls, freed := b.recalls, b.freed
		b.recalls, b.freed = nil, nil
		b.unasked(func() {
			for _, person := range recalls {
				b.recall(person)
			}
			for _, q := range freed {
				b.serve(q)
			}
		})
	}
}

// serve gives a queue's free places to the displaced, and then to those who wait, in turn. A party that
// does not fit is skipped and keeps its place.
func (b *Batch) serve(q queue) {
	run := b.Seats.Run(q.run)
	if run == nil {
		return
	}
	if b.seatDisplaced(run); run.Waiting == 0 || !run.Selling() || b.served[q] || b.postponed[chore{Run: q.run, Class: q.class}] {
		return
	}
	b.served[q] = true
	class, ok := run.Train.Consist.Class(q.class)
	if !ok || run.Full(class) {
		return
	}
	// Places only get fewer here, so a need that does not fit is dropped with all who share it.
	lines := map[orderpool.Need]*line{}
	for heads := b.Orders.Heads(q.run, q.class); len(heads) > 0; {
		first := heads[0]
		if heads = heads[1:]; !b.couldFit(run, class, first.Need) {
			continue
		}
		if !b.spend(chore{Run: q.run, Class: q.class}) {
			return
		}
		b.offer(first)
		if !b.couldFit(run, class, first.Need) {
			continue
		}
		lines[*first.Need] = cmp.Or(lines[*first.Need], &line{})
		if next, found := b.behind(run, first, lines[*first.Need]); found {
			at, _ := slices.BinarySearchFunc(heads, next, func(a, b orderpool.Turn) int { return cmp.Compare(a.Number, b.Number) })
			heads = slices.Insert(heads, at, next)
		}
	}
}

// line is what has been read ahead of those in a queue who share a need.
type line struct {
	ahead []orderpool.Turn
	page  int
}

// behind returns who follows an entry in its line. It reads in pages that double, with their
// orders and journeys, as an added car serves many, and many may have bought other tickets since.
func (b *Batch) behind(run *inventory.Run, t orderpool.Turn, l *line) (next orderpool.Turn, found bool) {
	if len(l.ahead) == 0 {
		l.page = min(2*l.page+1, b.effort+1)
		if l.ahead = b.Orders.Behind(t, l.page); len(l.ahead) == 0 {
			return next, false
		}
		for _, turn := range l.ahead {
			b.Orders.Want(turn.Order())
		}
		var people []identity.Person
		for _, turn := range l.ahead {
			for _, p := range b.Orders.Order(turn.Order()).Wait.Passengers {
				people = append(people, b.parts.Travellers.Person(p.Document))
				b.journeys.Want(people[len(people)-1])
			}
		}
		ride := traveller.Journey{Departs: run.Departs(t.Need.Ride.From), Arrives: run.Arrives(t.Need.Ride.To)}
		for _, person := range people {
			for _, j := range b.journeys.Overlapping(person, ride) {
				if j.Bidder == "" {
					b.Orders.Want(ticket.ID(j.Ticket).Order())
				}
			}
		}
	}
	next, l.ahead = l.ahead[0], l.ahead[1:]
	return next, true
}

// couldFit reports whether a need could be met now.
func (b *Batch) couldFit(run *inventory.Run, class int, need *orderpool.Need) bool {
	ride := need.Ride
	if ride.To > run.Legs() || b.Now.After(run.Departs(ride.From).Add(-b.Rules.Waitlist.Cutoff)) {
		return false
	}
	return int(run.Open(class, ride, b.Buying(&orderpool.Order{Channel: need.Channel, Agency: need.Agency})).Count()) >= need.Places
}

// offer gives places to an entry for which there is room. If it cannot, it sets the entry aside or
// ends it, so that no later sale has to look at it again.
func (b *Batch) offer(entry orderpool.Turn) {
	id, choice := orderpool.EntryOf(entry.ID)
	order := b.Orders.Order(id)
	if !b.Now.Before(order.Wait.Deadline) {
		b.Expire(id)
		return
	}
	items := b.party(order, choice)
	if ride, ok := items[0].ride(b.Seats.Run(items[0].Run)); ok && ride != entry.Need.Ride {
		b.enqueue(order, choice) // its run has moved to another timetable, and it has not yet followed
		return
	}
	b.WantItems(items)
	p, err := b.Draft(order, items)
	if err == nil {
		err = b.choose(order, p)
	}
	if err != nil {
		b.leaveQueue(order, choice)
		b.lapseIfHopeless(order, "")
		return
	}
	if found := b.Clash(order.Owner, p.Tickets); found.Person != "" {
		b.Orders.PassOver(order, choice, found.Person)
		b.journeys.PassOver(found.Person, entry.ID)
		return
	}
	p.limit(cmp.Or(order.Wait.Choices[choice].Quoted, order.Prepaid))
	excess := order.Prepaid - p.Price()
	b.leaveQueues(order)
	b.Orders.Serve(order, p.Tickets, b.Now)
	b.RecordOrder(journal.Served, order, p.Price(), "")
	b.hold(order, p)
	b.issue(order)
	b.giveBack(order, excess, orderpool.ForWaitlist, "")
	b.Notify(order, notice.WaitlistServed, excess, order.Tickets)
}

// party returns a waitlist order's items for one choice. They were checked when the order was made.
func (b *Batch) party(order *orderpool.Order, choice int) (items []Item) {
	c := order.Wait.Choices[choice]
	date, _ := dictionary.ParseDate(c.Date)
	for _, p := range order.Wait.Passengers {
		age, _ := p.Age(date)
		it := Item{Choice: c, Passenger: p.Passenger, person: b.parts.Travellers.Person(p.Document), fare: b.Rules.Fare.Kept(p.Fare, age), age: age, assistance: p.Assistance}
		items = append(items, it)
	}
	return items
}
