package booking

import (
	"context"
	"errors"
	"time"

	"railpool/internal/kit/fault"
	"railpool/internal/outside/notice"
	"railpool/internal/outside/payment"
	"railpool/internal/rail/money"
	"railpool/internal/rail/ticket"
	"railpool/internal/store/outbox"
	"railpool/orderpool"
)

// RefundKind and a method name the outbox tasks that carry refunds to a gateway.
const RefundKind = "refund."

// slowRefund is how long a gateway may keep a refund unfinished before that counts as failing.
const slowRefund = 24 * time.Hour

// RefundTask is the payload of those tasks.
type RefundTask struct {
	Order  ticket.OrderID
	Method string
	Refund payment.Refund
	Since  time.Time
}

// giveBack returns an amount the way it came.
func (b *batch) giveBack(order *orderpool.Order, amount money.Amount, reason orderpool.Reason, till string) {
	b.giveBackFor(order, 0, amount, reason, till)
}

// giveBackFor is giveBack for a number of tickets, which the first refund counts for the ledger.
func (b *batch) giveBackFor(order *orderpool.Order, tickets int, amount money.Amount, reason orderpool.Reason, till string) {
	order.Draw(amount, func(p *orderpool.Payment, share money.Amount) {
		r := order.Return(p, share, reason, b.now)
		r.Tickets, tickets = tickets, 0
		b.send(order, r, till)
	})
}

// send starts a new refund on its way. A window's money is paid out at once at a till, and is otherwise owed.
func (b *batch) send(order *orderpool.Order, r *orderpool.Refund, till string) {
	b.orders.Save(order)
	if r.State == orderpool.Pending {
		p := order.Payment(r.Payment)
		b.Outbox.Add(b.tx, outbox.Task{ID: r.ID, Kind: RefundKind + r.Method, Payload: RefundTask{
			Order: order.ID, Method: r.Method, Since: b.now,
			Refund: payment.Refund{ID: r.ID, Payment: p.ID, Reference: p.Reference, Amount: r.Amount, Currency: p.Currency},
		}})
	} else if till != "" {
		b.orders.PayOut(order, r, b.now, till)
	}
}

// sendRefund asks a gateway for a refund under its stored key, so however often it runs, the money goes once.
func (o *Office) sendRefund(ctx context.Context, attempt int, task RefundTask) error {
	task.Refund.Failures = attempt - 1
	switch err := o.Gateways[task.Method].Refund(ctx, task.Refund); {
	case errors.Is(err, payment.ErrUnsettled) && o.Clock().Sub(task.Since) < slowRefund:
		return outbox.Later(time.Minute)
	case errors.Is(err, payment.ErrRefused):
		return outbox.Permanent(err)
	case err != nil:
		return err
	}
	return o.apply(ctx, orderSlot(task.Order), func(b *batch) { b.wantOrder(task.Order) }, func(b *batch) {
		order := b.orders.Order(task.Order)
		if r := order.Refund(task.Refund.ID); r != nil && r.State == orderpool.Pending {
			b.orders.PayOut(order, r, b.now, "")
		}
	})
}

// RefundInCash makes a refund that its gateway has refused for good owed at a window instead.
// One that is merely failing cannot be: the gateway may have paid it.
func (o *Office) RefundInCash(ctx context.Context, refundID string) error {
	id := orderpool.OrderOf(refundID)
	_, err := do(ctx, o, orderSlot(id), func(b *batch) { b.wantOrder(id) }, func(b *batch) (any, error) {
		order := b.orders.Order(id)
		switch r := order.Refund(refundID); {
		case r == nil:
			return nil, fault.New(fault.NotFound, "there is no such refund")
		case r.Method == orderpool.Cash:
		case order.Payment(r.Payment).Currency != order.Currency:
			return nil, fault.New(fault.Conflict, "a window pays out only %s", order.Currency)
		case r.State != orderpool.Pending || !b.Outbox.Withdraw(b.tx, r.ID):
			return nil, fault.New(fault.Conflict, "only a refund that its gateway has refused can be paid in cash")
		default:
			r.Method, r.State = orderpool.Cash, orderpool.Owed
			b.orders.Save(order)
			b.notify(order, notice.RefundAtWindow, r.Amount, nil)
		}
		return nil, nil
	})
	return err
}

// Payout is what a window hands over.
type Payout struct {
	Cash     money.Amount `json:"cash"`
	Card     money.Amount `json:"card"`
	Currency string       `json:"currency"`
}

// PayOut hands over, at a window, all that an order is owed there.
func (o *Office) PayOut(ctx context.Context, r Request, id ticket.OrderID) (Payout, error) {
	return once(ctx, o, r, []any{"payout", id}, orderSlot(id), func(b *batch) { b.wantOrder(id) }, func(b *batch) (Payout, error) {
		order := b.orders.Order(id)
		if err := mine(r.Caller, order); err != nil {
			return Payout{}, err
		}
		owed := Owed(order)
		if owed.Cash+owed.Card == 0 {
			return Payout{}, fault.New(fault.NotRefundable, "nothing is owed on the order at a window")
		}
		for i := range order.Refunds {
			if refund := &order.Refunds[i]; refund.State == orderpool.Owed {
				b.orders.PayOut(order, refund, b.now, r.ID)
			}
		}
		return owed, nil
	})
}

// Owed returns what a window would hand over for an order.
func Owed(order *orderpool.Order) Payout {
	owed := map[string]money.Amount{}
	for _, r := range order.Refunds {
		if r.State == orderpool.Owed {
			owed[r.Method] += r.Amount
		}
	}
	return Payout{owed[orderpool.Cash], owed[orderpool.Card], order.Currency}
}
