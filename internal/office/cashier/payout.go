package cashier

import (
	"context"
	"errors"
	"time"

	"railpool/internal/kit/fault"
	"railpool/internal/office"
	"railpool/internal/outside/notice"
	"railpool/internal/outside/payment"
	"railpool/internal/rail/money"
	"railpool/internal/rail/ticket"
	"railpool/internal/store/outbox"
	"railpool/orderpool"
)

// slowRefund is how long a gateway may keep a refund unfinished before that counts as failing.
const slowRefund = 24 * time.Hour

// sendRefund asks a gateway for a refund under its stored key, so however often it runs, the money goes once.
func (d *Desk) sendRefund(ctx context.Context, attempt int, task office.RefundTask) error {
	task.Refund.Failures = attempt - 1
	switch err := d.gateways[task.Method].Refund(ctx, task.Refund); {
	case errors.Is(err, payment.ErrUnsettled) && d.clock().Sub(task.Since) < slowRefund:
		return outbox.Later(time.Minute)
	case errors.Is(err, payment.ErrRefused):
		return outbox.Permanent(err)
	case err != nil:
		return err
	}
	return d.office.Apply(ctx, office.OrderSlot(task.Order), func(b *office.Batch) { b.WantOrder(task.Order) }, func(b *office.Batch) {
		order := b.Orders.Order(task.Order)
		if r := order.Refund(task.Refund.ID); r != nil && r.State == orderpool.Pending {
			b.Orders.PayOut(order, r, b.Now, "")
		}
	})
}

// RefundInCash makes a refund that its gateway has refused for good owed at a window instead.
// One that is merely failing cannot be: the gateway may have paid it.
func (d *Desk) RefundInCash(ctx context.Context, refundID string) error {
	id := orderpool.OrderOf(refundID)
	_, err := office.Do(ctx, d.office, office.OrderSlot(id), func(b *office.Batch) { b.WantOrder(id) }, func(b *office.Batch) (any, error) {
		order := b.Orders.Order(id)
		switch r := order.Refund(refundID); {
		case r == nil:
			return nil, fault.New(fault.NotFound, "there is no such refund")
		case r.Method == orderpool.Cash:
		case order.Payment(r.Payment).Currency != order.Currency:
			return nil, fault.New(fault.Conflict, "a window pays out only %s", order.Currency)
		case r.State != orderpool.Pending || !d.outbox.Withdraw(b.Tx, r.ID):
			return nil, fault.New(fault.Conflict, "only a refund that its gateway has refused can be paid in cash").Because(fault.NotRefused)
		default:
			b.Orders.OweInCash(order, r)
			b.Notify(order, notice.RefundAtWindow, r.Amount, nil)
		}
		return nil, nil
	})
	return err
}

// Payout is what a window hands over.
type Payout struct {
	Cash     money.Amount
	Card     money.Amount
	Currency string
}

// PayOut hands over, at a window, all that an order is owed there.
func (d *Desk) PayOut(ctx context.Context, r office.Request, id ticket.OrderID, expected office.Expected) (Payout, error) {
	return office.Once(ctx, d.office, r, []any{"payout", id}, office.OrderSlot(id), func(b *office.Batch) { b.WantOrder(id) }, func(b *office.Batch) (Payout, error) {
		order := b.Orders.Order(id)
		if err := office.Visible(r.Caller, order); err != nil {
			return Payout{}, err
		}
		owed := Owed(order)
		if owed.Cash+owed.Card == 0 {
			return Payout{}, fault.New(fault.NotRefundable, "nothing is owed on the order at a window").Because(fault.NothingOwed)
		}
		if err := expected.Check(0, owed.Cash+owed.Card, owed.Currency); err != nil {
			return Payout{}, err
		}
		for i := range order.Refunds {
			if refund := &order.Refunds[i]; refund.State == orderpool.Owed {
				b.Orders.PayOut(order, refund, b.Now, r.ID)
			}
		}
		return owed, nil
	})
}

// Owed returns what a window would hand over for an order.
func Owed(order *orderpool.Order) Payout {
	cash, card := order.Owed()
	return Payout{cash, card, order.Currency}
}
