package booking

import (
	"slices"

	"railpool/dictionary"
	"railpool/internal/outside/notice"
	"railpool/internal/rail/identity"
	"railpool/orderpool"
)

// joinQueues puts a waitlist order that has just been paid at the back of each choice's queue.
func (b *batch) joinQueues(order *orderpool.Order, till string) {
	order.Prepaid = order.Total
	for _, c := range order.Wait.Choices {
		b.seats.Want(c.Run)
	}
	for i := range order.Wait.Choices {
		b.enqueue(order, i)
	}
	b.followTrains(order)
	b.notify(order, notice.Paid, order.Total, nil)
	b.lapseIfHopeless(order, till)
}

// enqueue puts a choice in its queue as its run now stands, at the turn that it has or else at the back.
// A run can be cancelled, retimed or given a new timetable at any time, so the choice may have to leave instead.
func (b *batch) enqueue(order *orderpool.Order, choice int) {
	c := &order.Wait.Choices[choice]
	departs, runs := b.departure(*c)
	if !runs {
		b.leaveQueue(order, choice)
		return
	}
	c.Date = dictionary.DateOf(departs).String()
	p, err := b.draft(order, b.party(order, choice))
	if err != nil || p.currency() != order.Currency {
		b.leaveQueue(order, choice)
		return
	}
	party, turn := p.parties[0], c.Turn
	if turn == 0 {
		turn = b.seats.Join(party.Run)
	} else {
		b.seats.Lock(party.Run)
	}
	need := orderpool.NeedFor(order.Channel, party.Ride, len(party.Wishes))
	if b.orders.Enqueue(order, choice, need, turn); b.couldFit(party.Run, party.Class, need) {
		b.free(queue{c.Run, c.Class})
	}
}

// followTrains moves a deadline that the buyer left to the trains.
func (b *batch) followTrains(order *orderpool.Order) {
	if last := b.lastChance(order); order.Wait.Automatic && !last.IsZero() {
		order.Wait.Deadline = last
	}
}

// recall puts the choices that were passed over for a person's journeys back in their queues, now that those have changed.
func (b *batch) recall(person identity.Person) {
	entries, more := b.journeys.Recall(person, b.effort)
	if b.effort -= len(entries); more {
		b.postpone(chore{Person: person})
	}
	for _, entry := range entries {
		id, _ := orderpool.EntryOf(entry)
		b.orders.Want(id)
	}
	for _, entry := range entries {
		id, choice := orderpool.EntryOf(entry)
		if order := b.orders.Order(id); order != nil && order.Waiting() && order.Wait.Choices[choice].PassedOver == person {
			b.enqueue(order, choice)
			b.lapseIfHopeless(order, "")
		}
	}
}

// lapseIfHopeless ends a waiting order that is in no queue.
func (b *batch) lapseIfHopeless(order *orderpool.Order, till string) {
	if !slices.ContainsFunc(order.Wait.Choices, func(c orderpool.Choice) bool { return c.Turn != 0 }) {
		b.notify(order, notice.WaitlistLapsed, order.Prepaid, nil)
		b.end(order, orderpool.Expired, till)
	}
}

func (b *batch) leaveQueues(order *orderpool.Order) {
	for _, c := range order.Wait.Choices {
		b.seats.Want(c.Run)
	}
	for i := range order.Wait.Choices {
		b.leaveQueue(order, i)
	}
}

func (b *batch) leaveQueue(order *orderpool.Order, choice int) {
	c := order.Wait.Choices[choice]
	if c.Turn == 0 {
		return
	}
	b.orders.Dequeue(order, choice)
	if run := b.seats.Run(c.Run); run != nil {
		b.seats.Leave(run)
	}
}
