package booking

import (
	"context"

	"railpool/internal/account"
	"railpool/internal/fault"
	"railpool/internal/inventory"
	"railpool/internal/money"
	"railpool/internal/notice"
	"railpool/internal/ticket"
	"railpool/orderpool"
)

// RefundTerms is what a refund comes to.
type RefundTerms struct {
	Fee      money.Amount `json:"fee"`
	Refunded money.Amount `json:"refunded"`
	Currency string       `json:"currency"`
}

// Refund ends a ticket, frees its place, and sends its fare back less the fee.
func (o *Office) Refund(ctx context.Context, r Request, id ticket.ID) (RefundTerms, error) {
	return once(ctx, o, r, []any{"refund", id}, id.Slot(), func(b *batch) { b.wantWhole(id.Order()) }, func(b *batch) (RefundTerms, error) {
		terms, err := b.refundTerms(r.Caller, id)
		if err == nil {
			order := b.orders.Order(id.Order())
			b.refund(order, order.Ticket(id), terms.Fee, orderpool.ForRefund, till(r.Caller))
		}
		return terms, err
	})
}

// QuoteRefund returns what Refund would answer now, and changes nothing.
func (o *Office) QuoteRefund(ctx context.Context, c account.Caller, id ticket.ID) (RefundTerms, error) {
	return do(ctx, o, id.Slot(), func(b *batch) { b.wantWhole(id.Order()) }, func(b *batch) (RefundTerms, error) { return b.refundTerms(c, id) })
}

func (b *batch) refundTerms(c account.Caller, id ticket.ID) (RefundTerms, error) {
	order, t, err := b.surrender(c, id, fault.NotRefundable)
	if err != nil {
		return RefundTerms{}, err
	}
	var fee money.Amount
	switch run := b.seats.Run(t.Run); {
	case run != nil && run.State == inventory.Cancelled:
	case b.now.After(t.Departs.Time):
		return RefundTerms{}, fault.New(fault.NotRefundable, "the train has left")
	case t.NoRefund:
		return RefundTerms{}, fault.New(fault.NotRefundable, "a ticket that was changed after departure cannot be refunded")
	default:
		fee = b.Rules.RefundFee(t.Price, t.Departs.Sub(b.now), t.RefundFloor)
	}
	return RefundTerms{fee, t.Price - fee, order.Currency}, nil
}

// surrender returns a ticket that the caller may give up, for a refund or a change, or refuses with code.
func (b *batch) surrender(c account.Caller, id ticket.ID, code fault.Code) (*orderpool.Order, *orderpool.Ticket, error) {
	order := b.orders.Order(id.Order())
	t, err := myTicket(c, order, id)
	if err != nil {
		return nil, nil, err
	}
	issued := b.tickets.Ticket(id)
	if issued == nil {
		return nil, nil, fault.New(code, "the ticket has not been paid for")
	}
	if err := issued.Usable(code); err != nil {
		return nil, nil, err
	}
	if issued.Collected && c.Role != account.Window {
		return nil, nil, fault.New(code, "the ticket has been collected: take it to a window")
	}
	return order, t, nil
}

// refund releases an issued ticket and returns its price less a fee.
func (b *batch) refund(order *orderpool.Order, t *orderpool.Ticket, fee money.Amount, reason orderpool.Reason, till string) {
	b.release(order, t, orderpool.Refunded)
	t.Fee = fee
	b.orders.Keep(order, fee, reason, b.now, till)
	b.giveBackFor(order, 1, t.Price-fee, reason, till)
	event := notice.Refunded
	if reason == orderpool.ForCancelledTrain {
		event = notice.TrainCancelled
	}
	b.notify(order, event, t.Price-fee, []orderpool.Ticket{*t})
}
