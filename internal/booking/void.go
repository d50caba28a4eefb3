package booking

import (
	"context"

	"railpool/internal/kit/fault"
	"railpool/internal/people/account"
	"railpool/internal/rail/ticket"
	"railpool/orderpool"
)

// Void undoes a window's own recent sale, with no fee.
func (o *Office) Void(ctx context.Context, r Request, id ticket.OrderID) (RefundTerms, error) {
	return once(ctx, o, r, []any{"void", id}, orderSlot(id), func(b *batch) { b.wantWhole(id) }, func(b *batch) (RefundTerms, error) {
		order := b.orders.Order(id)
		if err := b.voidable(r.Caller, order); err != nil {
			return RefundTerms{}, err
		}
		for i := range order.Tickets {
			if t := &order.Tickets[i]; t.Live() && t.Lap == "" {
				b.refund(order, t, 0, orderpool.ForVoid, r.ID)
			}
		}
		b.orders.Become(order, orderpool.Cancelled, func() { order.Ended = b.now })
		return RefundTerms{0, order.Total, order.Currency}, nil
	})
}

func (b *batch) voidable(c account.Caller, order *orderpool.Order) error {
	if err := mine(c, order); err != nil {
		return err
	}
	if p := order.TakenAt(c.ID); p == nil || order.Kind != orderpool.Sale {
		return fault.New(fault.NotRefundable, "a window can void only a sale whose money it took")
	} else if b.now.Sub(p.At) > b.Rules.Refund.Void {
		return fault.New(fault.NotRefundable, "a sale can be voided for %s; refund the tickets instead", b.Rules.Refund.Void)
	}
	for _, t := range order.Tickets {
		if _, err := b.refundTerms(c, t.ID); err != nil {
			return err
		}
	}
	return nil
}
