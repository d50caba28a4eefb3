package booking

import (
	"context"

	"railpool/internal/kit/fault"
	"railpool/internal/outside/notice"
	"railpool/internal/people/account"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/money"
	"railpool/internal/rail/rules"
	"railpool/internal/rail/ticket"
	"railpool/orderpool"
)

// RefundTerms is what a refund comes to.
type RefundTerms struct {
	Fee      money.Amount `json:"fee"`
	Refunded money.Amount `json:"refunded"`
	Currency string       `json:"currency"`
}

// RefundRequest is the optional body of a refund.
type RefundRequest struct {
	ExpectedRefund *Expected `json:"expected_refund,omitempty" doc:"Refuse with price_changed if anything else would come back"`
}

// Refund ends a ticket, frees its place, and sends its fare back less the fee.
func (o *Office) Refund(ctx context.Context, r Request, id ticket.ID, request RefundRequest) (RefundTerms, error) {
	content := []any{"refund", id}
	if request.ExpectedRefund != nil {
		content = append(content, request)
	}
	return once(ctx, o, r, content, id.Slot(), func(b *batch) { b.wantWhole(id.Order()) }, func(b *batch) (RefundTerms, error) {
		terms, err := b.refundTerms(r.Caller, id)
		if err == nil {
			err = agreed(nil, request.ExpectedRefund, 0, terms.Refunded, terms.Currency)
		}
		if err != nil {
			return terms, err
		}
		order, reason := b.orders.Order(id.Order()), orderpool.ForRefund
		if b.cancelled(order.Ticket(id)) {
			reason = orderpool.ForCancelledTrain
		}
		b.refund(order, order.Ticket(id), terms.Fee, reason, till(r.Caller))
		return terms, nil
	})
}

// cancelled reports whether a ticket's run was cancelled before its ride ended.
func (b *batch) cancelled(t *orderpool.Ticket) bool {
	run := b.seats.Run(t.Run)
	return run != nil && run.State == inventory.Cancelled && run.Cancelled.Before(run.Arrives(t.ToCall))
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
	switch {
	case b.cancelled(t):
		return RefundTerms{0, t.Price + t.ChangeFee, order.Currency}, nil
	case b.now.After(t.Departs.Time):
		return RefundTerms{}, fault.New(fault.NotRefundable, "the train has left")
	case t.NoRefund:
		return RefundTerms{}, fault.New(fault.NotRefundable, "a ticket that was changed after departure cannot be refunded")
	default:
		fee = b.terms(t.Run, order.Currency).RefundFee(t.Price, t.Departs.Sub(b.now), t.RefundFloor)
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

// refund releases an issued ticket and returns its price less a fee. When the railway
// has cancelled the train, it also returns the fee that was paid to change to it.
func (b *batch) refund(order *orderpool.Order, t *orderpool.Ticket, fee money.Amount, reason orderpool.Reason, till string) {
	b.release(order, t, orderpool.Refunded)
	t.Fee = fee
	b.orders.Keep(order, fee, reason, b.now, till)
	event, amount := notice.Refunded, t.Price-fee
	if reason == orderpool.ForCancelledTrain {
		event, amount = notice.TrainCancelled, amount+t.ChangeFee
		b.orders.Waive(order, t.ChangeFee, reason, b.now)
	} else if t.Lap == "" && (order.Channel == rules.Web || order.Kind == orderpool.Change) {
		b.orders.CountBought(order.Owner, -1)
	}
	b.giveBackFor(order, 1, amount, reason, till)
	b.notify(order, event, amount, []orderpool.Ticket{*t})
}
