package cashier

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"railpool/internal/office"
	"railpool/internal/outside/payment"
	"railpool/internal/store/outbox"
	"railpool/orderpool"
)

const (
	// slowRefund is how long a gateway may keep a refund unfinished before that counts as failing.
	slowRefund = 24 * time.Hour
	// An unfinished refund is asked after less often the longer the gateway has had it, within these bounds.
	soonest, latest = 15 * time.Second, 15 * time.Minute
)

// sendRefund asks a gateway for a refund under its stored key, so however often it runs, the money goes once.
func (d *Desk) sendRefund(ctx context.Context, _ int, task office.RefundTask) error {
	refund, p := task.Refund, orderpool.Payment{ID: task.Refund.Payment, Method: task.Method, Reference: task.Refund.Reference}
	var pending, barred bool
	err := d.onRefund(ctx, task, func(b *office.Batch, _ *orderpool.Order, r *orderpool.Refund) {
		pending, barred, refund.Round = r.State == orderpool.Pending, b.Orders.Claim(p.ID).Bars(), r.Round
	})
	if err != nil || !pending {
		return err
	}
	if barred {
		// The review withholds the refund and takes this task away, unless the gateway has accepted it already.
		err = cmp.Or(d.review(ctx, p, refund.ID), payment.ErrUnsettled)
	} else {
		err = d.gateways[task.Method].Refund(ctx, refund)
	}
	switch age := d.clock().Sub(task.Since); {
	case err == nil || errors.Is(err, payment.ErrUndelivered):
		return d.onRefund(ctx, task, func(b *office.Batch, _ *orderpool.Order, _ *orderpool.Refund) { bookFate(b, p.ID, refund.ID, err) })
	case errors.Is(err, payment.ErrUnsettled) && age < slowRefund:
		return outbox.Await(soonest, latest)
	case errors.Is(err, payment.ErrKeySpent):
		return errors.Join(err, d.onRefund(ctx, task, func(b *office.Batch, order *orderpool.Order, r *orderpool.Refund) {
			r.Round = max(r.Round, refund.Round+1)
			b.Orders.Save(order)
		}))
	case errors.Is(err, payment.ErrRefused):
		// The cause may be a dispute that has not been heard of yet.
		if reviewErr := d.review(ctx, p, refund.ID); reviewErr != nil && !errors.Is(reviewErr, errDisputed) {
			return reviewErr
		}
		return outbox.Permanent(err)
	}
	return err
}

// onRefund runs a job on a task's refund. Even a mere look takes a transaction, which sees all of the commit that wrote the task.
func (d *Desk) onRefund(ctx context.Context, task office.RefundTask, job func(*office.Batch, *orderpool.Order, *orderpool.Refund)) error {
	_, err := office.Do(ctx, d.office, office.OrderSlot(task.Order), func(b *office.Batch) {
		b.Orders.Want(task.Order)
		b.Orders.Want(orderpool.OrderOf(task.Refund.Payment))
	}, func(b *office.Batch) (any, error) {
		order := b.Orders.Order(task.Order)
		r := order.Refund(task.Refund.ID)
		if r == nil {
			return nil, fmt.Errorf("order %s has no such refund", task.Order)
		}
		job(b, order, r)
		return nil, nil
	})
	return err
}
