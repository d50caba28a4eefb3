package booking

import (
	"slices"

	"railpool/internal/inventory"
	"railpool/internal/notice"
	"railpool/orderpool"
)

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
			need := orderpool.NeedFor(order.Channel, p.parties[0].Ride, len(p.members[0]))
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
