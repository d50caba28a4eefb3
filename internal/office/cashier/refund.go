package cashier

import (
	"context"

	"railpool/internal/kit/fault"
	"railpool/internal/office"
	"railpool/internal/people/account"
	"railpool/internal/rail/money"
	"railpool/internal/rail/ticket"
	"railpool/orderpool"
)

// RefundTerms is what a refund comes to.
type RefundTerms struct {
	Fee      money.Amount
	Refunded money.Amount
	Currency string
}

// Refund ends a ticket, frees its place, and sends its fare back less the fee.
func (d *Desk) Refund(ctx context.Context, r office.Request, id ticket.ID, expected office.Expected) (RefundTerms, error) {
	content := []any{"refund", id}
	if expected.Refund.Given {
		content = append(content, expected)
	}
	return office.Once(ctx, d.office, r, content, id.Slot(), func(b *office.Batch) { b.WantWhole(id.Order()) }, func(b *office.Batch) (RefundTerms, error) {
		terms, err := refundTerms(b, r.Caller, id)
		if err == nil {
			err = expected.Check(0, terms.Refunded, terms.Currency)
		}
		if err != nil {
			return terms, err
		}
		order, reason := b.Orders.Order(id.Order()), orderpool.ForRefund
		if b.Cancelled(order.Ticket(id)) {
			reason = orderpool.ForCancelledTrain
		}
		b.Refund(order, order.Ticket(id), terms.Fee, reason, office.Till(r.Caller))
		return terms, nil
	})
}

// QuoteRefund returns what Refund would answer now, and changes nothing.
func (d *Desk) QuoteRefund(ctx context.Context, c account.Caller, id ticket.ID) (RefundTerms, error) {
	return office.Do(ctx, d.office, id.Slot(), func(b *office.Batch) { b.WantWhole(id.Order()) }, func(b *office.Batch) (RefundTerms, error) { return refundTerms(b, c, id) })
}

func refundTerms(b *office.Batch, c account.Caller, id ticket.ID) (RefundTerms, error) {
	order, t, err := b.Surrender(c, id, fault.NotRefundable)
	if err != nil {
		return RefundTerms{}, err
	}
	var fee money.Amount
	switch {
	case b.Cancelled(t):
		return RefundTerms{0, t.Price + t.ChangeFee, order.Currency}, nil
	case b.Now.After(t.Departs.Time):
		return RefundTerms{}, fault.New(fault.NotRefundable, "the train has left").Because(fault.TrainLeft)
	case t.NoRefund:
		return RefundTerms{}, fault.New(fault.NotRefundable, "a ticket that was changed after departure cannot be refunded").Because(fault.ChangedLate)
	default:
		fee = b.Terms(t.Run, order.Currency).RefundFee(t.Price, t.Departs.Sub(b.Now), t.RefundFloor)
	}
	return RefundTerms{fee, t.Price - fee, order.Currency}, nil
}

// Void undoes a window's own recent sale, with no fee.
func (d *Desk) Void(ctx context.Context, r office.Request, id ticket.OrderID) (RefundTerms, error) {
	return office.Once(ctx, d.office, r, []any{"void", id}, office.OrderSlot(id), func(b *office.Batch) { b.WantWhole(id) }, func(b *office.Batch) (RefundTerms, error) {
		order := b.Orders.Order(id)
		if err := voidable(b, r.Caller, order); err != nil {
			return RefundTerms{}, err
		}
		for i := range order.Tickets {
			if t := &order.Tickets[i]; t.Live() && t.Lap == "" {
				b.Refund(order, t, 0, orderpool.ForVoid, r.ID)
			}
		}
		b.Orders.End(order, orderpool.Cancelled, b.Now)
		return RefundTerms{0, order.Total, order.Currency}, nil
	})
}

func voidable(b *office.Batch, c account.Caller, order *orderpool.Order) error {
	if err := office.Visible(c, order); err != nil {
		return err
	}
	if p := order.TakenAt(c.ID); p == nil || order.Kind != orderpool.Sale {
		return fault.New(fault.NotRefundable, "a window can void only a sale whose money it took").Because(fault.NotOwnSale)
	} else if b.Now.Sub(p.At) > b.Rules.Refund.Void {
		return fault.New(fault.NotRefundable, "a sale can be voided for %s; refund the tickets instead", b.Rules.Refund.Void).Because(fault.TooLateToVoid, "minutes", b.Rules.Refund.Void.Minutes())
	}
	for _, t := range order.Tickets {
		if _, err := refundTerms(b, c, t.ID); err != nil {
			return err
		}
	}
	return nil
}
