// Package cashier is the desk that takes money and gives it back, at a window or through a gateway.
package cashier

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"railpool/internal/kit/clock"
	"railpool/internal/kit/fault"
	"railpool/internal/office"
	"railpool/internal/outside/payment"
	"railpool/internal/outside/remote"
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
	for method, gateway := range gateways {
		// A second's worth of tasks keeps a gateway busy. More would only wait their turn here, and not in the outbox.
		atOnce := int(min(max(gateway.Rate(), 1), outbox.MaxConcurrency))
		outbox.HandleUpTo(box, office.WatchKind+method, atOnce, patiently(d.watchPayment))
		outbox.HandleUpTo(box, office.RefundKind+method, atOnce, patiently(d.sendRefund))
	}
	return d
}

// patiently puts off a task whose call did not get its turn. That is no failure.
func patiently[P any](handle func(context.Context, int, P) error) func(context.Context, int, P) error {
	return func(ctx context.Context, attempt int, payload P) error {
		err := handle(ctx, attempt, payload)
		if errors.Is(err, remote.ErrBusy) {
			return outbox.Later(time.Second)
		}
		return err
	}
}

const (
	// maxPayments bounds the attempts to pay one order.
	maxPayments = 20
	// longestPage is how long every gateway keeps a page open. A group's hold can be longer, and then it gets another.
	longestPage = 23 * time.Hour
	// gatewayTimeout bounds a call to a gateway that a buyer waits for.
	gatewayTimeout = 10 * time.Second
)

// Methods returns the ways in which a role can pay.
func (d *Desk) Methods(role account.Role) []string {
	methods := slices.Sorted(maps.Keys(d.gateways))
	if role == account.Window {
		return append([]string{orderpool.Cash, orderpool.Card}, methods...)
	}
	if role == account.Agency {
		return append([]string{orderpool.OnAccount}, methods...)
	}
	return methods
}

// Paying is a payment and its order.
type Paying struct {
	Order   *orderpool.Order
	Payment *orderpool.Payment
	Repeat  bool // an earlier request with the same key made the payment
}

// Pay takes a window's or an agency's money at once, or starts a payment at a gateway. A buyer who comes back gets the
// same payment if its page suits them, and otherwise a second one. Whichever is paid first closes the other.
func (d *Desk) Pay(ctx context.Context, r office.Request, id ticket.OrderID, method string, payer payment.Payer) (Paying, error) {
	if orderpool.AtWindow(method) && r.Role != account.Window {
		return Paying{}, fault.New(fault.Forbidden, "only a window takes %s", method)
	}
	if method == orderpool.OnAccount && r.Role != account.Agency {
		return Paying{}, fault.New(fault.Forbidden, "only an agency pays on account")
	}
	if !slices.Contains(d.Methods(r.Role), method) {
		return Paying{}, fault.Field("method", "%.20q is not offered; the methods are: %s", method, strings.Join(d.Methods(r.Role), ", ")).Because(fault.MethodRefused)
	}
	a := asking{Request: r, order: id, method: method, payer: payer}
	if gateway := d.gateways[method]; gateway != nil && gateway.Page(payer) != "" {
		a.page = d.office.Fingerprint(id, gateway.Page(payer)) // it can hold the buyer's IP address
	}
	paying, err := d.choose(ctx, a, "pay")
	if err != nil || d.gateways[method] == nil {
		return paying, err
	}
	return d.offer(ctx, a, paying)
}

// asking is a request to pay.
type asking struct {
	office.Request
	order        ticket.OrderID
	method, page string
	payer        payment.Payer
}

// choose finds or stores the payment for a request. The request's key gets the same one for as long as operation is the same.
func (d *Desk) choose(ctx context.Context, a asking, operation string) (Paying, error) {
	content := []any{operation, a.order, a.method}
	if a.payer.Mobile {
		content = append(content, "mobile")
	}
	type answer struct {
		Payment string
		order   *orderpool.Order // nil in a repeat's answer
	}
	load := func(b *office.Batch) { b.WantToPay(a.order) }
	chosen, err := office.Once(ctx, d.office, a.Request, content, office.OrderSlot(a.order), load, func(b *office.Batch) (answer, error) {
		order := b.Orders.Order(a.order)
		paymentID, err := pay(b, a.Caller, order, a.method, a.page)
		return answer{paymentID, order}, err
	})
	repeat := chosen.order == nil
	if err == nil && repeat {
		chosen.order, err = d.office.Find(ctx, a.Caller, a.order)
	}
	if err != nil {
		return Paying{}, err
	}
	return Paying{chosen.order, chosen.order.Payment(chosen.Payment), repeat}, nil
}

func pay(b *office.Batch, c account.Caller, order *orderpool.Order, method, page string) (string, error) {
	if err := office.Visible(c, order); err != nil {
		return "", err
	}
	if b.LoseIfOutbid(order); !order.Payable(b.Now) {
		return "", office.Closed(order)
	}
	if method == orderpool.OnAccount {
		if err := b.Orders.Afford(c.ID, order.Total, order.Currency); err != nil {
			return "", err
		}
	}
	if orderpool.AtWindow(method) || method == orderpool.OnAccount {
		p := order.StartPayment(method, b.Now)
		b.Orders.Receive(order, p, b.Now, office.Till(c))
		b.Paid(order, office.Till(c))
		return p.ID, nil
	}
	if p := order.StartedBy(method, page, b.Now); p != nil {
		return p.ID, nil
	}
	if len(order.Payments) >= maxPayments {
		return "", fault.New(fault.LimitReached, "an order can have %d attempts at payment", maxPayments).Because(fault.TooManyPayments)
	}
	// The payment is stored before the gateway hears of it, so that no money can arrive for an unknown one.
	p := order.StartPayment(method, b.Now)
	p.Page, p.Lapses = page, time.Now().Add(min(order.Expires.Sub(b.Now), longestPage)).Truncate(time.Second)
	b.Orders.Save(order)
	b.AddTask(outbox.Task{ID: watchID(p), Kind: office.WatchKind + method, Payload: office.WatchTask{Payment: p.ID}, Due: b.Now.Add(watchEvery)})
	return p.ID, nil
}
