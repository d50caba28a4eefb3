package cashier

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"railpool/internal/kit/fault"
	"railpool/internal/office"
	"railpool/internal/outside/payment"
	"railpool/internal/outside/remote"
	"railpool/orderpool"
)

// glance is how long the gateways may take to say that an order's other pages have not been paid.
const glance = 2 * time.Second

func gatewayBusy(message string) error {
	return &fault.Error{Code: fault.Unavailable, Reason: fault.GatewayBusy, Message: message, RetryAfter: time.Second}
}

var errNotStarted = gatewayBusy("the payment service did not take the request; try again or pay another way")

// offer gets a chosen payment its page. An earlier request may have left the payment in a state in which this
// buyer cannot pay it. Another then takes its place, and is remembered under the request's key as well.
func (d *Desk) offer(ctx context.Context, a asking, paying Paying) (Paying, error) {
	// One start may find that the payment is spent, and a second is for its successor.
	const maxStarts = 2
	for starts := 0; ; {
		order, p, now := paying.Order, paying.Payment, d.clock()
		switch {
		case p.State == orderpool.Received:
			return paying, nil
		case p.State == orderpool.Closed || p.Page != a.page || !p.Fresh(now) || p.Amount != order.Total:
			next, err := d.choose(ctx, a, "pay in place of "+p.ID)
			if fault.Is(err, fault.OrderClosed) && starts == 0 && (p.Made() || p.State == orderpool.Closed) {
				return paying, nil // the request may have been granted before, and a repeat must not say otherwise
			}
			if err != nil {
				return Paying{}, err
			}
			paying = next
		case p.Made():
			return paying, nil
		case !order.Payable(now):
			return Paying{}, office.Closed(order)
		case starts == maxStarts:
			return Paying{}, errNotStarted
		default:
			order, err := d.start(ctx, order, *p, a.payer)
			if err != nil {
				return Paying{}, err
			}
			paying.Order, paying.Payment = order, order.Payment(p.ID)
			starts++
		}
	}
}

// start asks a gateway where a stored payment can be paid, and returns its order with the answer.
// It closes a payment that the gateway will not open again.
func (d *Desk) start(ctx context.Context, order *orderpool.Order, p orderpool.Payment, payer payment.Payer) (*orderpool.Order, error) {
	if err := d.checkUnpaid(ctx, order); err != nil {
		return nil, err
	}
	starting, cancel := context.WithTimeout(remote.As(ctx, remote.Buyer), gatewayTimeout)
	defer cancel()
	charge := payment.Charge{
		ID: p.ID, Amount: p.Amount, Currency: p.Currency, Subject: fmt.Sprintf("Rail order %s", order.ID), Expires: p.Lapses,
		ReturnURL: fmt.Sprintf("%s/#/orders/%s", d.publicURL, order.ID), NotifyURL: fmt.Sprintf("%s/v1/payments/%s/callback", d.publicURL, p.Method),
		Payer: payer, Round: p.Round,
	}
	var started payment.Started
	var failure error
	for range 2 {
		if started, failure = d.gateways[p.Method].Start(starting, charge); !errors.Is(failure, payment.ErrKeySpent) {
			break
		}
		charge.Round++
	}
	spent := errors.Is(failure, payment.ErrIDSpent)
	load := func(b *office.Batch) { b.WantOrder(order.ID) }
	order, err := office.Do(ctx, d.office, office.OrderSlot(order.ID), load, func(b *office.Batch) (*orderpool.Order, error) {
		order := b.Orders.Order(order.ID)
		switch p := order.Payment(p.ID); {
		case p.State != orderpool.Started || p.Made(): // the first page to be stored is the only one that any buyer sees
		case spent:
			b.Orders.ClosePayment(order, p)
		default:
			p.URL, p.QR, p.Reference, p.Round = started.URL, started.QR, started.Reference, max(p.Round, charge.Round)
			if started.Life > 0 {
				p.Stale = b.Now.Add(started.Life)
			}
			b.Orders.Save(order)
		}
		return order, nil
	})
	if failure == nil || spent {
		return order, err
	}
	slog.Warn("a gateway did not start a payment", "payment", p.ID, "method", p.Method, "error", failure)
	if errors.Is(failure, payment.ErrRefused) {
		return nil, fault.Field("method", "%s cannot take this payment; pay another way", p.Method).Because(fault.MethodRefused)
	}
	return nil, errNotStarted
}

// checkUnpaid keeps a buyer from paying on a second page while the callback for their first is still on its way.
func (d *Desk) checkUnpaid(ctx context.Context, order *orderpool.Order) error {
	open := slices.DeleteFunc(slices.Clone(order.Payments), func(p orderpool.Payment) bool { return !p.Made() })
	if len(open) == 0 {
		return nil
	}
	asking, cancel := context.WithTimeout(ctx, glance)
	defer cancel()
	_ = office.Each(open, func(p orderpool.Payment) error { return d.AskGateway(ctx, asking, p) }) // if that fails, a second payment is returned
	order, err := d.orders.Order(ctx, order.ID)
	if err == nil && order.Status != orderpool.Unpaid {
		return office.Closed(order)
	}
	return err
}
