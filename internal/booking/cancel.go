package booking

import (
	"context"

	"railpool/dictionary"
	"railpool/internal/kit/fault"
	"railpool/internal/people/account"
	"railpool/internal/rail/ticket"
	"railpool/orderpool"
)

// Cancel ends an unpaid order, or withdraws a waitlist request. Repeating it changes nothing.
func (o *Office) Cancel(ctx context.Context, c account.Caller, id ticket.OrderID) (*orderpool.Order, error) {
	seen, err := o.Find(ctx, c, id)
	if err != nil {
		return nil, err
	}
	return do(ctx, o, runSlot(seen), func(b *batch) { b.wantWhole(id) }, func(b *batch) (*orderpool.Order, error) {
		order := b.orders.Order(id)
		switch err := mine(c, order); {
		case err != nil || order.Status == orderpool.Cancelled:
			return order, err
		case !order.Open():
			return nil, closed(order)
		case order.Status == orderpool.Unpaid && c.ID == order.Buyer:
			b.orders.Lapse(order, dictionary.DateOf(b.now))
		}
		b.end(order, orderpool.Cancelled, till(c))
		return order, nil
	})
}

func closed(order *orderpool.Order) error {
	if order.Outbid {
		return fault.New(fault.OrderClosed, "another buyer has paid first for one of the order's passengers")
	}
	if order.Status == orderpool.Unpaid {
		return fault.New(fault.OrderClosed, "the time to pay for the order has run out")
	}
	return fault.New(fault.OrderClosed, "the order is %s", order.Status)
}

// end cancels or expires an open order, and gives back all that it has: places, turns and prepayment.
func (b *batch) end(order *orderpool.Order, status orderpool.Status, till string) {
	if order.Waiting() {
		b.leaveQueues(order)
		b.giveBack(order, order.Prepaid, orderpool.ForWaitlist, till)
	} else {
		b.closePayments(order)
	}
	b.orders.Become(order, status, func() { order.Ended, order.Prepaid = b.now, 0 })
	for i := range order.Tickets {
		b.release(order, &order.Tickets[i], orderpool.Released)
	}
}
