package office

import (
	"time"

	"railpool/dictionary"
	"railpool/internal/outside/notice"
	"railpool/internal/rail/identity"
	"railpool/internal/rail/inventory"
	"railpool/orderpool"
)

// joinQueues puts a waitlist order that has just been paid at the back of each choice's queue.
func (b *Batch) joinQueues(order *orderpool.Order, till string) {
	for _, c := range order.Wait.Choices {
		b.Seats.Want(c.Run)
	}
	for i := range order.Wait.Choices {
		b.enqueue(order, i)
	}
	b.followTrains(order)
	b.Notify(order, notice.Paid, order.Total, nil)
	b.lapseIfHopeless(order, till)
}

// enqueue puts a choice in its queue as its run now stands, at the turn that it has or else at the back.
// A run can be cancelled, retimed or given a new timetable at any time, so the choice may have to leave instead.
func (b *Batch) enqueue(order *orderpool.Order, choice int) {
	c := &order.Wait.Choices[choice]
	departs, runs := b.departure(*c)
	if !runs {
		b.leaveQueue(order, choice)
		return
	}
	c.Date = dictionary.DateOf(departs).String()
	p, err := b.Draft(order, b.party(order, choice))
	if err != nil || p.Currency() != order.Currency {
		b.leaveQueue(order, choice)
		return
	}
	party, turn := p.parties[0], c.Turn
	if turn == 0 {
		turn = b.Seats.Join(party.Run)
	} else {
		b.Seats.Lock(party.Run)
	}
	need := &orderpool.Need{Channel: order.Channel, Ride: party.Ride, Places: len(party.Wishes), Agency: order.Agency}
	if b.Orders.Enqueue(order, choice, need, turn); b.couldFit(party.Run, party.Class, need) {
		b.free(queue{c.Run, c.Class})
	}
}

// followTrains moves a deadline that the buyer left to the trains.
func (b *Batch) followTrains(order *orderpool.Order) {
	if last := b.LastChance(order); order.Wait.Automatic && !last.IsZero() {
		order.Wait.Deadline = last
	}
}

// recall puts the choices that were passed over for a person's journeys back in their queues, now that those have changed.
func (b *Batch) recall(person identity.Person) {
	entries, more := b.journeys.Recall(person, b.effort)
	if b.effort -= len(entries); more {
		b.postpone(chore{Person: person})
	}
	for _, entry := range entries {
		id, _ := orderpool.EntryOf(entry)
		b.Orders.Want(id)
	}
	for _, entry := range entries {
		id, choice := orderpool.EntryOf(entry)
		if order := b.Orders.Order(id); order != nil && order.Waiting() && order.Wait.Choices[choice].PassedOver == person {
			b.enqueue(order, choice)
			b.lapseIfHopeless(order, "")
		}
	}
}

// lapseIfHopeless ends a waiting order that is in no queue.
func (b *Batch) lapseIfHopeless(order *orderpool.Order, till string) {
	why := orderpool.TrainCancelled
	for _, c := range order.Wait.Choices {
		if c.Turn != 0 {
			return
		}
	}
	for _, c := range order.Wait.Choices {
		if run := b.Seats.Run(c.Run); run == nil || run.State != inventory.Cancelled {
			why = orderpool.NotOffered
		}
	}
	b.lapse(order, why, till)
}

func (b *Batch) lapse(order *orderpool.Order, why orderpool.Ending, till string) {
	prepaid := order.Prepaid
	b.End(order, orderpool.Expired, why, till)
	b.Notify(order, notice.WaitlistLapsed, prepaid, nil)
}

func (b *Batch) leaveQueues(order *orderpool.Order) {
	for _, c := range order.Wait.Choices {
		b.Seats.Want(c.Run)
	}
	for i := range order.Wait.Choices {
		b.leaveQueue(order, i)
	}
}

func (b *Batch) leaveQueue(order *orderpool.Order, choice int) {
	c := order.Wait.Choices[choice]
	if c.Turn == 0 {
		return
	}
	b.Orders.Dequeue(order, choice)
	if run := b.Seats.Run(c.Run); run != nil {
		b.Seats.Leave(run)
	}
}

// FollowQueued brings a waiting order's choices on a run in line with it.
func (b *Batch) FollowQueued(order *orderpool.Order, run inventory.RunID) {
	for i, c := range order.Wait.Choices {
		if b.Seats.Want(c.Run); c.Run == run && c.Turn != 0 {
			b.enqueue(order, i)
		}
	}
	b.followTrains(order)
	b.lapseIfHopeless(order, "")
}

// LastChance returns the last moment at which any of an order's choices could be served, or zero if none runs.
func (b *Batch) LastChance(order *orderpool.Order) (last time.Time) {
	for _, c := range order.Wait.Choices {
		departs, runs := b.departure(c)
		if cutoff := departs.Add(-b.Rules.Waitlist.Cutoff); runs && cutoff.After(last) {
			last = cutoff
		}
	}
	return last
}

// departure returns when a choice leaves, unless its run no longer makes that ride.
func (b *Batch) departure(c orderpool.Choice) (time.Time, bool) {
	run := b.Seats.Run(c.Run)
	if run == nil || run.State == inventory.Cancelled || run.State == inventory.Withdrawn {
		return time.Time{}, false
	}
	ride, ok := (&Item{Choice: c}).ride(run)
	return run.Departs(ride.From), ok
}
