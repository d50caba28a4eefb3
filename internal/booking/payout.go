package booking

import (
	"context"
	"errors"
	"time"

	"railpool/internal/fault"
	"railpool/internal/money"
	"railpool/internal/outbox"
	"railpool/internal/payment"
	"railpool/internal/ticket"
	"railpool/orderpool"
)

// RefundKind and a method name the outbox tasks that carry refunds to a gateway.
const RefundKind = "refund."

type refundTask struct {
	Order  ticket.OrderID
	Method string
	Refund payment.Refund
}

// giveBack returns an amount the way it came.
func (b *batch) giveBack(order *orderpool.Order, amount money.Amount, reason orderpool.Reason, till string) {
	order.Draw(amount, func(p *orderpool.Payment, share money.Amount) {
		b.send(order, order.Return(p, share, reason, b.now), till)
	})
}

// send starts a new refund on its way. A window's money is paid out at once at a till, and is otherwise owed.
func (b *batch) send(order *orderpool.Order, r *orderpool.Refund, till string) {
	b.orders.Save(order)
	if r.State == orderpool.Pending {
		p := order.Payment(r.Payment)
		b.Outbox.Add(b.tx, outbox.Task{ID: r.ID, Kind: RefundKind + r.Method, Payload: refundTask{
			order.ID, r.Method, payment.Refund{ID: r.ID, Payment: p.ID, Reference: p.Reference, Amount: r.Amount, Currency: p.Currency},
		}})
	} else if till != "" {
		b.orders.PayOut(order, r, b.now, till)
	}
}

// sendRefund asks a gateway for a refund under its stored key, so however often it runs, the money goes once.
func (o *Office) sendRefund(ctx context.Context, _ int, task refundTask) error {
	switch err := o.Gateways[task.Method].Refund(ctx, task.Refund); {
	case errors.Is(err, payment.ErrUnsettled):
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
		paid := map[string]money.Amount{}
		for i := range order.Refunds {
			if refund := &order.Refunds[i]; refund.State == orderpool.Owed {
				b.orders.PayOut(order, refund, b.now, r.ID)
				paid[refund.Method] += refund.Amount
			}
		}
		if len(paid) == 0 {
			return Payout{}, fault.New(fault.NotRefundable, "nothing is owed on the order at a window")
		}
		return Payout{paid[orderpool.Cash], paid[orderpool.Card], order.Currency}, nil
	})
}
