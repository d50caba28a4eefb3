package cashier

import (
	"context"

	"railpool/internal/kit/fault"
	"railpool/internal/office"
	"railpool/internal/people/account"
	"railpool/internal/rail/money"
	"railpool/internal/rail/ticket"
	"railpool/internal/store/journal"
	"railpool/orderpool"
)

// RefundTerms is what a refund comes to.
type RefundTerms struct {
	Fee      money.Amount
	Refunded money.Amount
	Currency string
	Returns  []orderpool.Share
	Discount money.Amount // the part of Fee that is the way back's return discount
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
		order := b.Orders.Order(id.Order())
		b.NoteClawback(order.Ticket(id), terms.Discount)
		b.Refund(order, order.Ticket(id), terms.Fee, reason(b.Standing(order.Ticket(id))), office.Till(r.Caller))
		return terms, nil
	})
}

// QuoteRefund returns what Refund would answer now, and changes nothing.
func (d *Desk) QuoteRefund(ctx context.Context, c account.Caller, id ticket.ID) (RefundTerms, error) {
	return office.Do(ctx, d.office, id.Slot(), func(b *office.Batch) { b.WantWhole(id.Order()) }, func(b *office.Batch) (RefundTerms, error) { return refundTerms(b, c, id) })
}

func refundTerms(b *office.Batch, c account.Caller, id ticket.ID) (RefundTerms, error) {
	order := b.Orders.Order(id.Order())
	t, err := office.VisibleTicket(c, order, id)
	if err == nil {
		err = b.Standing(t).Refundable(c)
	}
	if err != nil {
		return RefundTerms{}, err
	}
	refunded, fee, discount := t.Price+t.ChangeFee, money.Amount(0), money.Amount(0)
	if !reason(b.Standing(t)).Railways() {
		fee = b.Terms(t.Run, order.Currency).RefundFee(t.Price, t.Departs.Sub(b.Now), t.RefundFloor)
		discount = min(b.Clawback(t), t.Price-fee)
		refunded = t.Price - fee - discount
	}
	outward, out := b.Clawed(t)
	if outward == order {
		refunded += out.Clawed
	}
	terms := giving(order, fee+discount, refunded)
	if terms.Discount = discount; out != nil && outward != order {
		terms.Refunded, terms.Returns = refunded+out.Clawed, append(terms.Returns, outward.Shares(out.Clawed)...)
	}
	return terms, nil
}

func reason(s office.Standing) orderpool.Reason {
	switch {
	case s.Cancelled():
		return orderpool.ForCancelledTrain
	case s.Entitled():
		return orderpool.ForDisruption
	}
	return orderpool.ForRefund
}

func giving(order *orderpool.Order, fee, refunded money.Amount) RefundTerms {
	return RefundTerms{Fee: fee, Refunded: refunded, Currency: order.Currency, Returns: order.Shares(refunded)}
}

// Void undoes a window's own recent sale, with no fee.
func (d *Desk) Void(ctx context.Context, r office.Request, id ticket.OrderID) (RefundTerms, error) {
	return office.Once(ctx, d.office, r, []any{"void", id}, office.OrderSlot(id), func(b *office.Batch) { b.WantWhole(id) }, func(b *office.Batch) (RefundTerms, error) {
		order := b.Orders.Order(id)
		err := office.Visible(r.Caller, order)
		if err == nil {
			err = office.Voidable(r.Caller, order, b.Rules.Refund.Void, b.Standing)
		}
		if err != nil {
			return RefundTerms{}, err
		}
		terms := giving(order, 0, order.Fares())
		for i := range order.Tickets {
			if t := &order.Tickets[i]; t.Live() && t.Lap == "" {
				b.Refund(order, t, 0, orderpool.ForVoid, r.ID)
			}
		}
		b.Orders.End(order, orderpool.Cancelled, orderpool.Voided, b.Now)
		return terms, nil
	})
}

// Waive gives back the fees that were kept for refunding a ticket, or for changing to it.
func (d *Desk) Waive(ctx context.Context, r office.Request, id ticket.ID, reason string) (RefundTerms, error) {
	reason, err := journal.Reason(reason, true)
	if err != nil {
		return RefundTerms{}, err
	}
	return office.Once(ctx, d.office, r, []any{"waive", id}, id.Slot(), func(b *office.Batch) { b.WantWhole(id.Order()) }, func(b *office.Batch) (RefundTerms, error) {
		order := b.Orders.Order(id.Order())
		t, err := office.VisibleTicket(r.Caller, order, id)
		if err != nil {
			return RefundTerms{}, err
		} else if t.KeptFees() == 0 {
			return RefundTerms{}, fault.New(fault.NotRefundable, "no fee has been kept on the ticket").Because(fault.NoFee)
		}
		terms := giving(order, 0, t.KeptFees())
		b.RecordTicket(id, journal.Entry{Action: journal.Waived, Amount: b.Waive(order, t, office.Till(r.Caller)), Currency: order.Currency, Reason: reason})
		return terms, nil
	})
}
