package booking

import (
	"context"
	"log/slog"
	"slices"
	"time"

	"railpool/dictionary"
	"railpool/internal/outside/notice"
	"railpool/internal/rail/ticket"
	"railpool/orderpool"
)

const (
	sweepEvery = 200 * time.Millisecond
	sweepPage  = 2048
	// quotasEvery can be long: a sale serves the waitlist first in any case.
	quotasEvery = 15 * time.Second
	// takeOver is how long a deadline is left to the node that sells its train.
	takeOver = time.Second
	// lastCall is how long a gateway may take to say that a lapsing order has been paid.
	lastCall = 700 * time.Millisecond
)

// Sweep applies deadlines as they pass, until ctx ends. Any number of nodes
// may run it; mine says which slots this one is first in line for.
func (o *Office) Sweep(ctx context.Context, mine func(slot int) bool) {
	tick := time.NewTicker(sweepEvery)
	defer tick.Stop()
	var quotasSeen time.Time
	for failing := false; ; {
		select {
		case <-ctx.Done():
			return
		case <-tick.C:
		}
		err := o.Expire(ctx, mine)
		if now := o.Clock().Truncate(time.Second); err == nil && now.Sub(quotasSeen) >= quotasEvery {
			if err = o.serveLapsedQuotas(ctx, quotasSeen, now); err == nil {
				quotasSeen = now
			}
		}
		if err != nil && !failing && ctx.Err() == nil {
			slog.Warn("could not apply deadlines; still trying", "error", err)
		}
		failing = err != nil
	}
}

// Expire applies the deadlines that have passed.
func (o *Office) Expire(ctx context.Context, mine func(slot int) bool) error {
	for {
		now := o.Clock().Truncate(time.Second)
		due, err := o.Orders.Due(ctx, orderpool.Deadline, now, sweepPage)
		if err != nil {
			return err
		}
		due = slices.DeleteFunc(due, func(order *orderpool.Order) bool { return !mine(runSlot(order)) && now.Sub(order.Next.At) < takeOver })
		// The page shares one allowance, so a dead gateway delays it once.
		asking, cancel := context.WithTimeout(ctx, lastCall)
		err = each(due, func(order *orderpool.Order) error {
			for _, p := range order.Payments {
				if p.State == orderpool.Started {
					_ = o.askGateway(ctx, asking, p) // if that fails, the money is returned when it shows
				}
			}
			return o.apply(ctx, runSlot(order), func(b *batch) { b.wantWhole(order.ID) }, func(b *batch) { b.expire(order.ID) })
		})
		cancel()
		if err != nil || len(due) < sweepPage {
			return err
		}
	}
}

func (b *batch) expire(id ticket.OrderID) {
	order := b.orders.Order(id)
	if order == nil {
		return
	}
	switch due := order.Due(); {
	case due.Task != orderpool.Deadline || due.At.After(b.now):
	case order.Waiting():
		b.notify(order, notice.WaitlistLapsed, order.Prepaid, nil)
		b.end(order, orderpool.Expired, "")
	case order.Status == orderpool.Unpaid:
		b.orders.Lapse(order, dictionary.DateOf(order.Expires.In(b.now.Location())))
		b.end(order, orderpool.Expired, "")
		b.notify(order, notice.Expired, 0, order.Tickets)
	default:
		b.refundUncollected(order)
	}
}

// refundUncollected applies the pickup deadline, at the fee that a refund would have cost at that time.
func (b *batch) refundUncollected(order *orderpool.Order) {
	for i := range order.Tickets {
		t := &order.Tickets[i]
		if t.State != orderpool.Issued || t.CollectBy.IsZero() || t.CollectBy.After(b.now) {
			continue
		}
		deadline := t.CollectBy
		t.CollectBy = time.Time{}
		switch issued := b.tickets.Ticket(t.ID); {
		case issued.Changing != "":
			t.CollectBy = b.now.Add(time.Minute) // it cannot be collected until the change ends
		case !issued.Collected && !t.NoRefund:
			b.refund(order, t, b.terms(t.Run, order.Currency).RefundFee(t.Price, t.Departs.Sub(deadline), t.RefundFloor), orderpool.ForNotCollected, "")
		}
	}
	b.orders.Save(order)
}
