package cashier

import (
	"context"
	"errors"
	"log/slog"
	"slices"

	"railpool/internal/kit/fault"
	"railpool/internal/office"
	"railpool/internal/outside/notice"
	"railpool/internal/outside/remote"
	"railpool/internal/rail/money"
	"railpool/internal/rail/ticket"
	"railpool/internal/store/journal"
	"railpool/orderpool"
)

// reviewBeforeCash asks the gateways about the payments of some of an order's refunds, so that a window
// does not pay what a bank has just taken back. It refuses if a gateway cannot say.
func (d *Desk) reviewBeforeCash(ctx context.Context, id ticket.OrderID, concerned func(orderpool.Refund) bool) error {
	order, err := d.orders.Order(ctx, id)
	if order == nil {
		return err
	}
	ctx, cancel := context.WithTimeout(remote.As(ctx, remote.Buyer), gatewayTimeout)
	defer cancel()
	for _, p := range order.Payments {
		due := slices.ContainsFunc(order.Refunds, func(r orderpool.Refund) bool { return r.Payment == p.ID && concerned(r) })
		if !due || d.gateways[p.Method] == nil {
			continue
		}
		if err := d.review(ctx, p, ""); errors.Is(err, errDisputed) {
			return err
		} else if err != nil {
			slog.Warn("a gateway did not say whether a payment is disputed", "payment", p.ID, "method", p.Method, "error", err)
			return gatewayBusy("the payment service cannot say whether the payment is disputed; try again")
		}
	}
	return nil
}

// RefundInCash makes a refund that its gateway has refused for good owed at a window instead.
// One that is merely failing cannot be: the gateway may have paid it.
func (d *Desk) RefundInCash(ctx context.Context, refundID string) error {
	id := orderpool.OrderOf(refundID)
	refused, err := d.outbox.Parked(ctx, refundID)
	if refused {
		err = d.reviewBeforeCash(ctx, id, func(r orderpool.Refund) bool { return r.ID == refundID })
	}
	if err != nil {
		return err
	}
	_, err = office.Do(ctx, d.office, office.OrderSlot(id), func(b *office.Batch) { b.WantOrder(id) }, func(b *office.Batch) (any, error) {
		order := b.Orders.Order(id)
		switch r := order.Refund(refundID); {
		case r == nil:
			return nil, fault.New(fault.NotFound, "there is no such refund")
		case r.Contested() || r.State == orderpool.Pending && b.Orders.Claim(r.Payment).Bars():
			return nil, errDisputed
		case r.Method == orderpool.Cash:
		case order.Payment(r.Payment).Currency != order.Currency:
			return nil, fault.New(fault.Conflict, "a window pays out only %s", order.Currency)
		case r.State != orderpool.Pending || !refused || !d.outbox.Withdraw(b.Tx, r.ID):
			return nil, fault.New(fault.Conflict, "only a refund that its gateway has refused can be paid in cash").Because(fault.NotRefused)
		default:
			b.Orders.OweInCash(order, r)
			b.RecordOrder(journal.RefundInCash, order, r.Amount, r.ID)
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
	if err := d.reviewBeforeCash(ctx, id, func(r orderpool.Refund) bool { return r.State == orderpool.Owed }); err != nil {
		return Payout{}, err
	}
	return office.Once(ctx, d.office, r, []any{"payout", id}, office.OrderSlot(id), func(b *office.Batch) { b.WantOrder(id) }, func(b *office.Batch) (Payout, error) {
		order := b.Orders.Order(id)
		if err := office.Visible(r.Caller, order); err != nil {
			return Payout{}, err
		}
		owed := Owed(order)
		if owed.Cash+owed.Card == 0 {
			if slices.ContainsFunc(order.Refunds, orderpool.Refund.Contested) {
				return Payout{}, errDisputed
			}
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
		b.RecordOrder(journal.PaidOut, order, owed.Cash+owed.Card, "")
		return owed, nil
	})
}

// Owed returns what a window would hand over for an order.
func Owed(order *orderpool.Order) Payout {
	cash, card := order.Owed()
	return Payout{cash, card, order.Currency}
}
