package booking

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net/http"
	"time"

	"railpool/internal/kit/fault"
	"railpool/internal/outside/notice"
	"railpool/internal/outside/payment"
	"railpool/internal/store/outbox"
	"railpool/orderpool"
)

const (
	// watchKind and a method name the tasks that follow a gateway's payments to their end.
	watchKind = "payment."
	// watchEvery is how often a gateway is asked about a payment, in case its callback never comes.
	watchEvery = 15 * time.Second
	// lateMoney is how long after its page has lapsed a payment may still be on its way.
	lateMoney = 5 * time.Minute
	// slowMoney is how long a payment that cannot be closed, such as a bank debit, is asked after.
	slowMoney = 30 * 24 * time.Hour
)

type watchTask struct{ Payment string }

func watchID(p *orderpool.Payment) string { return "watch-" + p.ID }

// Callback verifies and stores what a gateway reports, and returns the body that acknowledges it.
func (o *Office) Callback(ctx context.Context, method string, header http.Header, body []byte) (string, error) {
	gateway := o.Gateways[method]
	if gateway == nil {
		return "", fault.New(fault.NotFound, "there is no such gateway")
	}
	outcome, err := gateway.Verify(header, body)
	if errors.Is(err, payment.ErrIgnored) {
		return gateway.Acknowledgement(), nil
	} else if err != nil {
		return "", fault.New(fault.Invalid, "the callback is not genuine: %v", err)
	}
	return gateway.Acknowledgement(), o.Settle(ctx, method, outcome)
}

// Settle applies a gateway's word on a payment. It may come any number of times, in any order.
func (o *Office) Settle(ctx context.Context, method string, outcome payment.Outcome) error {
	if outcome.State == payment.Pending {
		return nil
	}
	id := orderpool.OrderOf(outcome.ID)
	return o.apply(ctx, orderSlot(id), func(b *batch) { b.wantPersonal(id) }, func(b *batch) { b.settle(b.orders.Order(id), method, outcome) })
}

func (b *batch) settle(order *orderpool.Order, method string, outcome payment.Outcome) {
	p := order.Payment(outcome.ID)
	if p == nil || p.Method != method {
		// It is not returned unseen: this may be a repeat about a ticket that was travelled on, and erased.
		slog.Warn("a gateway reported a payment that no order has; railpool reconcile lists it if it was never booked",
			"method", method, "payment", outcome.ID, "state", outcome.State)
		return
	}
	if p.State == orderpool.Received {
		return
	}
	if outcome.State == payment.Closed {
		p.State, p.URL = orderpool.Closed, ""
		b.orders.Save(order)
		return
	}
	b.Outbox.Remove(b.tx, watchID(p))
	p.Amount, p.Currency, p.Reference = outcome.Amount, outcome.Currency, cmp.Or(outcome.Reference, p.Reference)
	p.State = orderpool.Closed // so that ending the order does not ask the gateway to close it
	b.loseIfOutbid(order)
	b.orders.Receive(order, p, b.now, "")
	if order.Wants(p) {
		b.paid(order, "")
	} else if p.Amount > 0 {
		b.send(order, order.Return(p, p.Amount, orderpool.ForUnwanted, b.now), "")
		b.tell(order, notice.Notice{Event: notice.Refunded, Amount: p.Amount, Currency: p.Currency}, nil)
	}
}

// Recheck asks a payment's gateway how it stands, and applies the answer.
func (o *Office) Recheck(ctx context.Context, paymentID string) error {
	order, err := o.Orders.Order(ctx, orderpool.OrderOf(paymentID))
	if p := order.Payment(paymentID); p != nil {
		return o.askGateway(ctx, ctx, *p)
	}
	return cmp.Or[error](err, fault.New(fault.NotFound, "there is no such payment"))
}

// askGateway settles a payment whose callback never came. asking bounds the gateway's part.
func (o *Office) askGateway(ctx, asking context.Context, p orderpool.Payment) error {
	gateway := o.Gateways[p.Method]
	if gateway == nil {
		return fault.New(fault.Conflict, "the gateway %s is not in the settings", p.Method)
	}
	outcome, err := gateway.Query(asking, p.ID, p.Reference)
	if err != nil {
		return err
	}
	return o.Settle(ctx, p.Method, outcome)
}

// closePayments has the gateways close what can no longer be paid, as an order stops being unpaid.
func (b *batch) closePayments(order *orderpool.Order) {
	for _, p := range order.Payments {
		if p.State == orderpool.Started {
			b.Outbox.Add(b.tx, outbox.Task{ID: "close-" + p.ID, Kind: watchKind + p.Method, Payload: watchTask{p.ID}})
		}
	}
}

// watchPayment asks after a payment while its order is unpaid, and closes it afterwards.
func (o *Office) watchPayment(ctx context.Context, _ int, task watchTask) error {
	order, err := o.Orders.Order(ctx, orderpool.OrderOf(task.Payment))
	p := order.Payment(task.Payment)
	if p == nil || p.State == orderpool.Received {
		return err
	}
	ask, closing := o.Gateways[p.Method].Query, order.Status != orderpool.Unpaid && p.State == orderpool.Started
	if closing {
		ask = o.Gateways[p.Method].Close
	}
	outcome, err := ask(ctx, p.ID, p.Reference)
	if closing && outcome.State == payment.Pending && o.Clock().Sub(p.At) > slowMoney {
		outcome.State = payment.Closed
	}
	if err == nil {
		err = o.Settle(ctx, p.Method, outcome)
	}
	switch left := time.Until(p.Lapses.Add(lateMoney)); {
	case err != nil || outcome.State == payment.Paid:
		return err
	case outcome.State == payment.Pending && closing:
		return outbox.Later(time.Hour)
	case outcome.State == payment.Pending && p.State == orderpool.Started:
		return outbox.Later(watchEvery)
	case p.Reference == "" && left > 0:
		// A gateway cannot close a page that nobody has opened yet, so ask once more when the page has lapsed.
		return outbox.Later(left)
	}
	return nil
}
