package booking

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"strings"
	"time"

	"railpool/internal/kit/fault"
	"railpool/internal/outside/notice"
	"railpool/internal/outside/payment"
	"railpool/internal/people/account"
	"railpool/internal/rail/ticket"
	"railpool/internal/store/outbox"
	"railpool/orderpool"
)

const (
	// maxPayments bounds the attempts to pay one order.
	maxPayments = 20
	// gatewayTimeout bounds a call to a gateway that a buyer waits for.
	gatewayTimeout = 10 * time.Second
)

// Methods returns the ways in which a role can pay.
func (o *Office) Methods(role account.Role) []string {
	methods := slices.Sorted(maps.Keys(o.Gateways))
	if role == account.Window {
		return append([]string{orderpool.Cash, orderpool.Card}, methods...)
	}
	return methods
}

// Pay takes a window's money at once, or starts a payment at a gateway. It returns the order and that payment.
func (o *Office) Pay(ctx context.Context, r Request, id ticket.OrderID, method string) (*orderpool.Order, *orderpool.Payment, error) {
	if orderpool.AtWindow(method) && r.Role != account.Window {
		return nil, nil, fault.New(fault.Forbidden, "only a window takes %s", method)
	}
	if !orderpool.AtWindow(method) && o.Gateways[method] == nil {
		return nil, nil, fault.Field("method", "%.20q is not offered; the methods are: %s", method, strings.Join(o.Methods(r.Role), ", "))
	}
	type answer struct {
		Payment string
		order   *orderpool.Order // nil in a repeat's answer
	}
	a, err := once(ctx, o, r, []any{"pay", id, method}, orderSlot(id), func(b *batch) { b.wantPersonal(id) }, func(b *batch) (answer, error) {
		order := b.orders.Order(id)
		paymentID, err := b.pay(r.Caller, order, method)
		return answer{paymentID, order}, err
	})
	if err == nil && a.order == nil {
		a.order, err = o.Find(ctx, r.Caller, id)
	}
	if err != nil {
		return nil, nil, err
	}
	if p := a.order.Payment(a.Payment); a.order.Status == orderpool.Unpaid && p.State == orderpool.Started && p.URL == "" {
		if a.order, err = o.startAtGateway(ctx, a.order, p); err != nil {
			return nil, nil, err
		}
	}
	return a.order, a.order.Payment(a.Payment), nil
}

func (b *batch) pay(c account.Caller, order *orderpool.Order, method string) (string, error) {
	if err := mine(c, order); err != nil {
		return "", err
	}
	if b.loseIfOutbid(order); !order.Payable(b.now) {
		return "", closed(order)
	}
	if orderpool.AtWindow(method) {
		p := order.StartPayment(method, b.now)
		b.orders.Receive(order, p, b.now, c.ID)
		b.paid(order, c.ID)
		return p.ID, nil
	}
	if p := order.StartedBy(method); p != nil {
		return p.ID, nil
	}
	if len(order.Payments) >= maxPayments {
		return "", fault.New(fault.LimitReached, "an order can have %d attempts at payment", maxPayments)
	}
	// The payment is stored before the gateway hears of it, so that no money can arrive for an unknown one.
	p := order.StartPayment(method, b.now)
	p.Lapses = time.Now().Add(order.Expires.Sub(b.now)).Truncate(time.Second)
	b.orders.Save(order)
	b.Outbox.Add(b.tx, outbox.Task{ID: watchID(p), Kind: watchKind + method, Payload: watchTask{p.ID}, Due: b.now.Add(watchEvery)})
	return p.ID, nil
}

func (o *Office) startAtGateway(ctx context.Context, order *orderpool.Order, p *orderpool.Payment) (*orderpool.Order, error) {
	starting, cancel := context.WithTimeout(ctx, gatewayTimeout)
	defer cancel()
	started, err := o.Gateways[p.Method].Start(starting, payment.Charge{
		ID: p.ID, Amount: p.Amount, Currency: p.Currency, Subject: fmt.Sprintf("Rail order %s", order.ID), Expires: p.Lapses,
		ReturnURL: fmt.Sprintf("%s/#/orders/%s", o.PublicURL, order.ID), NotifyURL: fmt.Sprintf("%s/v1/payments/%s/callback", o.PublicURL, p.Method),
	})
	if err != nil {
		slog.Warn("a gateway did not start a payment", "payment", p.ID, "method", p.Method, "error", err)
		if errors.Is(err, payment.ErrRefused) {
			return nil, fault.Field("method", "%s cannot take this payment; pay another way", p.Method)
		}
		return nil, &fault.Error{Code: fault.Unavailable, Message: "the payment service did not take the request; try again or pay another way", RetryAfter: time.Second}
	}
	return do(ctx, o, orderSlot(order.ID), func(b *batch) { b.wantOrder(order.ID) }, func(b *batch) (*orderpool.Order, error) {
		order := b.orders.Order(order.ID)
		if p := order.Payment(p.ID); p.State == orderpool.Started {
			p.URL, p.Reference = started.URL, started.Reference
			b.orders.Save(order)
		}
		return order, nil
	})
}

// paid gives an unpaid order, whose money is in, what it was for.
func (b *batch) paid(order *orderpool.Order, till string) {
	b.closePayments(order)
	b.orders.Become(order, orderpool.Paid, func() {})
	switch order.Kind {
	case orderpool.Sale:
		b.issue(order)
		b.notify(order, notice.Paid, order.Total, order.Tickets)
	case orderpool.Change:
		b.replace(order, till)
	case orderpool.Waitlist:
		b.joinQueues(order, till)
	}
}
