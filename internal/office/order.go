package office

import (
	"errors"
	"slices"
	"time"

	"railpool/dictionary"
	"railpool/internal/kit/fault"
	"railpool/internal/outside/notice"
	"railpool/internal/rail/money"
	"railpool/internal/rail/pricing"
	"railpool/internal/rail/ticket"
	"railpool/internal/store/journal"
	"railpool/orderpool"
)

// Closed says why an order can no longer be paid or cancelled.
func Closed(order *orderpool.Order) error {
	if order.Ending == orderpool.Outbid {
		return fault.New(fault.OrderClosed, "another buyer has paid first for one of the order's passengers").Because(fault.Outbid)
	}
	if order.Status == orderpool.Unpaid || order.Status == orderpool.Expired {
		return fault.New(fault.OrderClosed, "the time to pay for the order has run out").Because(fault.TimeRanOut)
	}
	if order.Status == orderpool.Paid {
		return fault.New(fault.OrderClosed, "the order is paid").Because(fault.AlreadyPaid, "method", order.Method())
	}
	return fault.New(fault.OrderClosed, "the order is cancelled").Because(fault.AlreadyCancelled)
}

// End cancels or expires an open order, and gives back all that it has: places, turns and prepayment.
func (b *Batch) End(order *orderpool.Order, status orderpool.Status, why orderpool.Ending, till string) {
	if order.Waiting() {
		b.leaveQueues(order)
		b.giveBack(order, order.Prepaid, orderpool.ForWaitlist, till)
	} else {
		b.closePayments(order, "")
	}
	b.Orders.End(order, status, why, b.Now)
	if status == orderpool.Expired {
		b.unasked(func() { b.RecordOrder(journal.Expired, order, 0, string(why)) })
	} else {
		b.RecordOrder(journal.Cancelled, order, 0, string(why))
	}
	for i := range order.Tickets {
		b.release(order, &order.Tickets[i], orderpool.Released)
	}
}

// Paid gives an unpaid order, whose money is in, what it was for.
func (b *Batch) Paid(order *orderpool.Order, till string) {
	b.closePayments(order, "")
	b.Orders.Pay(order)
	b.RecordOrder(journal.Paid, order, order.Total, order.Method())
	switch order.Kind {
	case orderpool.Sale:
		b.issue(order)
		b.giveBack(order, order.Total-order.Fares(), orderpool.ForDifference, till) // a hold may have been downgraded
		b.Notify(order, notice.Paid, order.Total, order.Tickets)
	case orderpool.Change:
		b.replace(order, till)
	case orderpool.Waitlist:
		b.joinQueues(order, till)
	}
}

// replace completes a change that has been paid: the old tickets' money moves
// to the new order, which keeps the fees and gives back what is over.
func (b *Batch) replace(order *orderpool.Order, till string) {
	was := b.Orders.Order(order.Tickets[0].Replaces.Order())
	var brought, fares, fees money.Amount
	for _, t := range order.Tickets {
		old := was.Ticket(t.Replaces)
		b.release(was, old, orderpool.Changed)
		b.RecordTicket(old.ID, journal.Entry{Action: journal.Changed, Orders: []ticket.OrderID{order.ID}, Amount: t.ChangeFee, Currency: order.Currency, Detail: string(t.ID)})
		old.ReplacedBy, brought, fares, fees = t.ID, brought+old.Price, fares+t.Price, fees+t.ChangeFee
	}
	b.assess(was)
	was.CarryTo(order, brought)
	b.Orders.Keep(order, fees, orderpool.ForChange, b.Now, till)
	b.issue(order)
	b.giveBack(order, brought+order.Total-fares-fees, orderpool.ForChange, till)
	b.Notify(order, notice.Changed, order.Total, order.Tickets)
}

// Drop takes one ticket, and any child on its lap, out of an unpaid sale that has others.
func (b *Batch) Drop(order *orderpool.Order, t *orderpool.Ticket) error {
	rest := slices.DeleteFunc(slices.Clone(order.Tickets), func(other orderpool.Ticket) bool { return other.ID == t.ID || other.Lap == t.ID })
	for i := range rest {
		if err := b.accompanied(&rest[i], rest); err != nil {
			refusal, _ := errors.AsType[*fault.Error](err)
			return fault.New(fault.Conflict, "ticket %s cannot stay without this one, so drop it first", rest[i].ID).Because(refusal.Reason)
		}
	}
	dropped := journal.Entry{Action: journal.Dropped, Amount: t.Price, Currency: order.Currency}
	b.RecordTicket(t.ID, dropped)
	b.closePayments(order, "-"+string(t.ID))
	b.Orders.Drop(order, func() {
		if back := order.Ticket(t.Back); back != nil {
			back.MoveTo(back.Price+back.Off(pricing.ByReturn), pricing.ByReturn, "")
		}
		b.release(order, t, orderpool.Released)
	})
	return nil
}

// Expire applies an order's deadline, if it has passed.
func (b *Batch) Expire(id ticket.OrderID) {
	order := b.Orders.Order(id)
	if order == nil {
		return
	}
	switch due := order.Due(); {
	case due.Task != orderpool.Deadline || due.At.After(b.Now):
	case order.Waiting():
		b.lapse(order, orderpool.NoPlaces, "")
	case order.Status == orderpool.Unpaid:
		b.Orders.Lapse(order, dictionary.DateOf(order.Expires.In(b.Now.Location())))
		b.End(order, orderpool.Expired, orderpool.NotPaid, "")
		b.Notify(order, notice.Expired, 0, order.Tickets)
	default:
		b.applyDeadlines(order)
	}
}

// applyDeadlines refunds the displaced tickets that nobody has claimed. It also applies
// a group's deadline for names, and the pickup deadline, at the fee that a refund would have cost at that time.
func (b *Batch) applyDeadlines(order *orderpool.Order) {
	for i := range order.Tickets {
		t := &order.Tickets[i]
		deadline := t.Deadline()
		if deadline.IsZero() || deadline.After(b.Now) {
			continue
		}
		t.CollectBy = time.Time{}
		fee := b.Terms(t.Run, order.Currency).RefundFee(t.Price, t.Departs.Sub(deadline), t.RefundFloor)
		switch issued := b.Tickets.Ticket(t.ID); {
		case t.Displaced:
			b.EndChange(t, orderpool.Replanned)
			b.Refund(order, t, 0, orderpool.ForDisruption, "")
		case issued.Changing != "":
			t.CollectBy = b.Now.Add(time.Minute) // it cannot be collected until the change ends
		case issued.Collected || b.Standing(t).Used():
		case t.Right.Holds(deadline):
			b.Refund(order, t, 0, orderpool.ForDisruption, "")
		case t.Unnamed():
			b.Refund(order, t, fee, orderpool.ForUnnamed, "")
		case !t.NoRefund:
			b.Refund(order, t, fee, orderpool.ForNotCollected, "")
		}
	}
	b.Orders.Save(order)
}
