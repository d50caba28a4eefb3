package booking

import (
	"cmp"
	"context"
	"slices"
	"time"

	"railpool/dictionary"
	"railpool/internal/inventory"
	"railpool/internal/notice"
	"railpool/internal/rules"
	"railpool/orderpool"
)

// queue is the waitlist of one class of one run.
type queue struct {
	run   inventory.RunID
	class string
}

// free notes that someone in a queue may now fit.
func (b *batch) free(q queue) {
	delete(b.served, q)
	b.freed = append(b.freed, q)
}

func (b *batch) freeAll(run *inventory.Run) {
	for _, class := range run.Train.Consist.Classes {
		b.free(queue{run.ID, class.Name})
	}
}

func (b *batch) serveFreed() {
	for _, q := range b.freed {
		b.serve(q)
	}
	b.freed = nil
}

// serve gives a queue's free places to those who wait, in turn. A party that
// does not fit is skipped and keeps its place.
func (b *batch) serve(q queue) {
	run := b.seats.Run(q.run)
	if run == nil || run.Waiting == 0 || run.State != inventory.Selling || b.served[q] {
		return
	}
	b.served[q] = true
	class, ok := run.Train.Consist.Class(q.class)
	if !ok || run.Full(class) {
		return
	}
	// Places only get fewer here, so a need that does not fit is dropped with all who share it.
	for heads := b.orders.Heads(q.run, q.class); len(heads) > 0; {
		first := heads[0]
		if heads = heads[1:]; !b.couldFit(run, class, first.Need) {
			continue
		}
		b.offer(b.orders.Order(first.Order()), q)
		if !b.couldFit(run, class, first.Need) {
			continue
		}
		if next, found := b.orders.Behind(first); found {
			at, _ := slices.BinarySearchFunc(heads, next, func(a, b orderpool.Turn) int { return cmp.Compare(a.Number, b.Number) })
			heads = slices.Insert(heads, at, next)
		}
	}
}

// couldFit reports whether a need could be met now, for a buyer of any channel.
func (b *batch) couldFit(run *inventory.Run, class int, need orderpool.Need) bool {
	ride := need.Ride()
	if b.now.After(run.Departs(ride.From).Add(-b.Rules.Waitlist.Cutoff)) {
		return false
	}
	channels := []rules.Channel{rules.Web}
	for _, quota := range run.Quotas {
		channels = append(channels, quota.Channel)
	}
	return slices.ContainsFunc(channels, func(channel rules.Channel) bool {
		return int(run.Open(class, ride, inventory.Buyer{Channel: channel, Now: b.now}).Count()) >= need.Places()
	})
}

// offer serves a waiting order from a queue, if the whole party can travel on what it has prepaid.
func (b *batch) offer(order *orderpool.Order, q queue) {
	at := slices.IndexFunc(order.Wait.Choices, func(c orderpool.Choice) bool { return c.Run == q.run && c.Class == q.class && c.Turn != 0 })
	if at < 0 || !b.now.Before(order.Wait.Deadline) {
		return
	}
	p, err := b.plan(order, b.party(order, at))
	if err != nil || p.price() > order.Prepaid {
		return
	}
	excess := order.Prepaid - p.price()
	b.leaveQueues(order)
	b.orders.Become(order, orderpool.Paid, func() {
		b.hold(order, p)
		order.Prepaid = 0
	})
	b.issue(order)
	b.giveBack(order, excess, orderpool.ForWaitlist, "")
	b.notify(order, notice.WaitlistServed, excess, order.Tickets)
}

// party returns a waitlist order's items for one choice. They were checked when the order was made.
func (b *batch) party(order *orderpool.Order, choice int) (items []item) {
	c := order.Wait.Choices[choice]
	date, _ := dictionary.ParseDate(c.Date)
	for _, p := range order.Wait.Passengers {
		age, _ := p.Age(date)
		fare, _ := b.Rules.Fare.Type(p.Fare, age)
		it := item{Choice: c, passenger: p.Passenger, person: b.Travellers.Person(p.Identity), fare: fare}
		b.journeys.Want(it.person)
		items = append(items, it)
	}
	return items
}

// joinQueues puts a waitlist order that has just been paid at the back of each choice's queue.
func (b *batch) joinQueues(order *orderpool.Order, till string) {
	order.Prepaid = order.Total
	for _, c := range order.Wait.Choices {
		b.seats.Want(c.Run)
	}
	for i, c := range order.Wait.Choices {
		// A run can be cancelled, or follow a new timetable, while the order is unpaid.
		run := b.seats.Run(c.Run)
		if run == nil || run.State == inventory.Cancelled || run.State == inventory.Withdrawn {
			continue
		}
		if _, _, ok := run.Train.Ride(c.From, c.To); !ok {
			continue
		}
		if p, err := b.draft(order, b.party(order, i)); err == nil {
			need := orderpool.NeedFor(p.parties[0].Ride, len(p.members[0]))
			b.orders.Enqueue(order, i, need, b.seats.Join(run))
			if b.couldFit(run, p.parties[0].Class, need) {
				b.free(queue{c.Run, c.Class})
			}
		}
	}
	b.notify(order, notice.Paid, order.Total, nil)
	b.lapseIfHopeless(order, till)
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
	b.orders.Save(order)
	if run := b.seats.Run(c.Run); run != nil {
		b.seats.Leave(run)
	}
}

// serveLapsedQuotas offers the waitlist the places of quotas that have fallen
// back since a time. No transaction marks that moment, so it has to be looked for.
func (o *Office) serveLapsedQuotas(ctx context.Context, since, now time.Time) error {
	var runs []inventory.RunID
	for run := range o.Remaining.All() {
		if run.Waiting > 0 && slices.ContainsFunc(run.Quotas, func(q inventory.Quota) bool { return q.Until.After(since) && !q.Until.After(now) }) {
			runs = append(runs, run.ID)
		}
	}
	return each(runs, func(id inventory.RunID) error {
		return o.apply(ctx, inventory.Slot(id.Train()), func(b *batch) { b.seats.Want(id) }, func(b *batch) {
			if run := b.seats.Run(id); run != nil {
				b.freeAll(run)
			}
		})
	})
}
