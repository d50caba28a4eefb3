// Package cashier is the desk that takes money and gives it back, at a window or through a gateway.
package cashier

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"strings"
	"time"

	"railpool/internal/kit/clock"
	"railpool/internal/kit/fault"
	"railpool/internal/office"
	"railpool/internal/outside/payment"
	"railpool/internal/people/account"
	"railpool/internal/rail/ticket"
	"railpool/internal/store/outbox"
	"railpool/orderpool"
)

// Desk handles money.
type Desk struct {
	office    *office.Office
	orders    *orderpool.Pool
	outbox    *outbox.Outbox
	gateways  map[string]payment.Gateway // by method
	clock     clock.Clock
	publicURL string
}

// New returns the desk, and registers its tasks with the outbox.
func New(o *office.Office, orders *orderpool.Pool, box *outbox.Outbox, gateways map[string]payment.Gateway, now clock.Clock, publicURL string) *Desk {
	d := &Desk{o, orders, box, gateways, now, publicURL}
	for method := range gateways {
		outbox.Handle(box, office.WatchKind+method, d.watchPayment)
		outbox.Handle(box, office.RefundKind+method, d.sendRefund)
	}
	return d
}

const (
	// maxPayments bounds the attempts to pay one order.
	maxPayments = 20
	// gatewayTimeout bounds a call to a gateway that a buyer waits for.
	gatewayTimeout = 10 * time.Second
)

// Methods returns the ways in which a role can pay.
func (d *Desk) Methods(role account.Role) []string {
	methods := slices.Sorted(maps.Keys(d.gateways))
	if role == account.Window {
		return append([]string{orderpool.Cash, orderpool.Card}, methods...)
	}
	return methods
}

// Paying is a payment and its order.
type Paying struct {
	Order   *orderpool.Order
	Payment *orderpool.Payment
	Repeat  bool // an earlier request with the same key made the payment
}

// Pay takes a window's money at once, or starts a payment at a gateway.
func (d *Desk) Pay(ctx context.Context, r office.Request, id ticket.OrderID, method string) (Paying, error) {
	if orderpool.AtWindow(method) && r.Role != account.Window {
		return Paying{}, fault.New(fault.Forbidden, "only a window takes %s", method)
	}
	if !orderpool.AtWindow(method) && d.gateways[method] == nil {
		return Paying{}, fault.Field("method", "%.20q is not offered; the methods are: %s", method, strings.Join(d.Methods(r.Role), ", ")).Because(fault.MethodRefused)
	}
	type answer struct {
		Payment string
		order   *orderpool.Order // nil in a repeat's answer
	}
	a, err := office.Once(ctx, d.office, r, []any{"pay", id, method}, office.OrderSlot(id), func(b *office.Batch) { b.WantToPay(id) }, func(b *office.Batch) (answer, error) {
		order := b.Orders.Order(id)
		paymentID, err := pay(b, r.Caller, order, method)
		return answer{paymentID, order}, err
	})
	repeat := a.order == nil
	if err == nil && repeat {
		a.order, err = d.office.Find(ctx, r.Caller, id)
	}
	if err != nil {
		return Paying{}, err
	}
	if p := a.order.Payment(a.Payment); a.order.Status == orderpool.Unpaid && p.State == orderpool.Started && p.URL == "" {
		if a.order, err = d.startAtGateway(ctx, a.order, p); err != nil {
			return Paying{}, err
		}
	}
	return Paying{a.order, a.order.Payment(a.Payment), repeat}, nil
}

func pay(b *office.Batch, c account.Caller, order *orderpool.Order, method string) (string, error) {
	if err := office.Visible(c, order); err != nil {
		return "", err
	}
	if b.LoseIfOutbid(order); !order.Payable(b.Now) {
		return "", office.Closed(order)
	}
	if orderpool.AtWindow(method) {
		p := order.StartPayment(method, b.Now)
		b.Orders.Receive(order, p, b.Now, c.ID)
		b.Paid(order, c.ID)
		return p.ID, nil
	}
	if p := order.StartedBy(method); p != nil {
		return p.ID, nil
	}
	if len(order.Payments) >= maxPayments {
		return "", fault.New(fault.LimitReached, "an order can have %d attempts at payment", maxPayments).Because(fault.TooManyPayments)
	}
	// The payment is stored before the gateway hears of it, so that no money can arrive for an unknown one.
	p := order.StartPayment(method, b.Now)
	p.Lapses = time.Now().Add(order.Expires.Sub(b.Now)).Truncate(time.Second)
	b.Orders.Save(order)
	b.AddTask(outbox.Task{ID: watchID(p), Kind: office.WatchKind + method, Payload: office.WatchTask{Payment: p.ID}, Due: b.Now.Add(watchEvery)})
	return p.ID, nil
}

func (d *Desk) startAtGateway(ctx context.Context, order *orderpool.Order, p *orderpool.Payment) (*orderpool.Order, error) {
	starting, cancel := context.WithTimeout(ctx, gatewayTimeout)
	defer cancel()
	started, err := d.gateways[p.Method].Start(starting, payment.Charge{
		ID: p.ID, Amount: p.Amount, Currency: p.Currency, Subject: fmt.Sprintf("Rail order %s", order.ID), Expires: p.Lapses,
		ReturnURL: fmt.Sprintf("%s/#/orders/%s", d.publicURL, order.ID), NotifyURL: fmt.Sprintf("%s/v1/payments/%s/callback", d.publicURL, p.Method),
	})
	if err != nil {
		slog.Warn("a gateway did not start a payment", "payment", p.ID, "method", p.Method, "error", err)
		if errors.Is(err, payment.ErrRefused) {
			return nil, fault.Field("method", "%s cannot take this payment; pay another way", p.Method).Because(fault.MethodRefused)
		}
		return nil, &fault.Error{Code: fault.Unavailable, Reason: fault.GatewayBusy, Message: "the payment service did not take the request; try again or pay another way", RetryAfter: time.Second}
	}
	return office.Do(ctx, d.office, office.OrderSlot(order.ID), func(b *office.Batch) { b.WantOrder(order.ID) }, func(b *office.Batch) (*orderpool.Order, error) {
		order := b.Orders.Order(order.ID)
		if p := order.Payment(p.ID); p.State == orderpool.Started {
			p.URL, p.Reference = started.URL, started.Reference
			b.Orders.Save(order)
		}
		return order, nil
	})
}
