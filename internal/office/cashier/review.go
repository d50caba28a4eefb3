package cashier

import (
	"context"
	"errors"
	"log/slog"
	"maps"
	"slices"

	"railpool/internal/kit/fault"
	"railpool/internal/office"
	"railpool/internal/outside/payment"
	"railpool/orderpool"
)

// errDisputed is the answer to a request that would pay a buyer what their bank has already taken back.
var errDisputed = fault.New(fault.Conflict, "the payer's bank has already taken this money back").Because(fault.Disputed)

// Recheck asks a gateway all that has become of a payment, and books what is new: its arrival, its disputes and its failed refunds.
func (d *Desk) Recheck(ctx context.Context, method, paymentID string) error {
	order, err := d.orders.Order(ctx, orderpool.OrderOf(paymentID))
	p := order.Payment(paymentID)
	if p == nil || p.Method != method {
		p = &orderpool.Payment{ID: paymentID, Method: method} // its order has been erased, and a change may still have refunds of it
	} else if p.State != orderpool.Received {
		err = d.askGateway(ctx, ctx, *p)
	}
	if err == nil {
		err = d.review(ctx, *p, "")
	}
	if errors.Is(err, errDisputed) {
		slog.Warn("a gateway reported a dispute of a payment that no order has; railpool reconcile lists it", "method", method, "payment", paymentID)
		return nil
	}
	return err
}

// review books a payment's disputes, and what has become of its refunds. sending is the refund whose task the caller is doing, if any.
// It returns errDisputed if there is a dispute that no order is left to hold.
func (d *Desk) review(ctx context.Context, p orderpool.Payment, sending string) error {
	after, err := d.gateways[p.Method].Review(ctx, p.ID, p.Reference)
	if err != nil || len(after.Disputes)+len(after.Refunds) == 0 {
		return err
	}
	id := orderpool.OrderOf(p.ID)
	_, err = office.Do(ctx, d.office, office.OrderSlot(id), func(b *office.Batch) { b.WantClaim(p.ID) }, func(b *office.Batch) (any, error) {
		news, err := bookDisputes(b, p, after.Disputes)
		for _, refund := range slices.Sorted(maps.Keys(after.Refunds)) {
			bookFate(b, p.ID, refund, after.Refunds[refund].Err)
		}
		// A refund can be kept back only when nobody else may be sending it: its task is the caller's, or waits for the operator.
		claim := b.Orders.Claim(p.ID)
		for order, r := range claim.Refunds(orderpool.Pending) {
			switch _, accepted := after.Refunds[r.ID]; {
			case accepted || !claim.Bars():
			case r.ID == sending:
				b.RemoveTask(r.ID)
				b.Orders.Withhold(order, r)
			case d.outbox.Withdraw(b.Tx, r.ID):
				b.Orders.Withhold(order, r)
			}
		}
		b.Square(p.ID, news)
		return nil, err
	})
	return err
}

// bookDisputes reports whether any is new. A report that is older than what has been booked changes nothing.
func bookDisputes(b *office.Batch, of orderpool.Payment, disputes []payment.Dispute) (news bool, err error) {
	order := b.Orders.Order(orderpool.OrderOf(of.ID))
	p := order.Payment(of.ID)
	for _, reported := range disputes {
		if p == nil || p.State != orderpool.Received {
			if !reported.Won {
				err = errDisputed
			}
			continue
		}
		if order.Dispute(reported.ID) == nil {
			b.Orders.OpenDispute(order, p, reported.ID, reported.Amount, b.Now)
			news = true
		}
		switch dispute := order.Dispute(reported.ID); {
		case reported.Won && dispute.State != orderpool.Won:
			b.Orders.DecideDispute(order, dispute, orderpool.Won, b.Now)
		case reported.Lost && dispute.State == orderpool.Undecided:
			b.Orders.DecideDispute(order, dispute, orderpool.Lost, b.Now)
		}
	}
	return news, err
}

// bookFate applies a gateway's word on a refund, which is what its Refund method returns. It may come any number of times.
func bookFate(b *office.Batch, paymentID, refundID string, fate error) {
	order := b.Orders.Order(orderpool.OrderOf(refundID))
	switch r := order.Refund(refundID); {
	case r == nil || r.Payment != paymentID || orderpool.AtWindow(r.Method):
	case fate == nil && r.State == orderpool.Pending:
		b.Orders.PayOut(order, r, b.Now, "")
	case errors.Is(fate, payment.ErrUndelivered) && (r.State == orderpool.Pending || r.State == orderpool.PaidOut):
		b.FailRefund(order, r, fate)
	}
}
