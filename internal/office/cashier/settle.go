package cashier

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net/http"
	"time"

	"railpool/internal/kit/fault"
	"railpool/internal/office"
	"railpool/internal/outside/notice"
	"railpool/internal/outside/payment"
	"railpool/internal/outside/remote"
	"railpool/internal/store/outbox"
	"railpool/orderpool"
)

const (
	// watchEvery is how often a gateway is asked about a payment, in case its callback never comes.
	watchEvery = 15 * time.Second
	// lateMoney is how long after its page has lapsed a payment may still be on its way.
	lateMoney = 5 * time.Minute
	// slowMoney is how long a payment that cannot be closed, such as a bank debit, is asked after.
	slowMoney = 30 * 24 * time.Hour
)

func watchID(p *orderpool.Payment) string { return "watch-" + p.ID }

// Callback verifies and stores what a gateway reports, and returns the body that acknowledges it.
func (d *Desk) Callback(ctx context.Context, method string, header http.Header, body []byte) (string, error) {
	gateway := d.gateways[method]
	if gateway == nil {
		return "", fault.New(fault.NotFound, "there is no such gateway")
	}
	switch outcome, err := gateway.Verify(ctx, header, body); {
	case errors.Is(err, payment.ErrIgnored):
		return gateway.Acknowledgement(), nil
	case errors.Is(err, payment.ErrUnchecked):
		return "", putOff(method, err)
	case err != nil:
		return "", fault.New(fault.Invalid, "the callback is not genuine: %v", err)
	case outcome.State == payment.Amended:
		return gateway.Acknowledgement(), putOff(method, d.Recheck(ctx, method, outcome.ID))
	default:
		return gateway.Acknowledgement(), d.Settle(ctx, method, outcome)
	}
}

// putOff turns a failure to follow up a callback into an answer that has the gateway send it again.
func putOff(method string, err error) error {
	if err == nil {
		return nil
	}
	slog.Warn("a callback could not be followed up", "method", method, "error", err)
	return gatewayBusy("the callback could not be followed up; send it again")
}

// Settle applies a gateway's word on a payment. It may come any number of times, in any order.
func (d *Desk) Settle(ctx context.Context, method string, outcome payment.Outcome) error {
	if outcome.State == payment.Pending {
		return nil
	}
	id := orderpool.OrderOf(outcome.ID)
	return d.office.Apply(ctx, office.OrderSlot(id), func(b *office.Batch) { b.WantToPay(id) }, func(b *office.Batch) { settle(b, b.Orders.Order(id), method, outcome) })
}

func settle(b *office.Batch, order *orderpool.Order, method string, outcome payment.Outcome) {
	p := order.Payment(outcome.ID)
	if p == nil || p.Method != method {
		// The money is not sent back, because this may be a repeated report about an order that was travelled on and then erased.
		slog.Warn("a gateway reported a payment that no order has; railpool reconcile lists it if it was never booked",
			"method", method, "payment", outcome.ID, "state", outcome.State)
		return
	}
	if p.State == orderpool.Received {
		return
	}
	if outcome.State == payment.Closed {
		// A request that failed may have left a second page at the gateway, which nobody has seen, and which lapses by itself.
		if p.Reference == "" || outcome.Reference == "" || p.Reference == outcome.Reference {
			b.Orders.ClosePayment(order, p)
		}
		return
	}
	b.RemoveTask(watchID(p))
	p.Amount, p.Currency, p.Reference = outcome.Amount, outcome.Currency, cmp.Or(outcome.Reference, p.Reference)
	b.Orders.ClosePayment(order, p) // so that ending the order does not ask the gateway to close it
	b.LoseIfOutbid(order)
	b.Orders.Receive(order, p, b.Now, "")
	if order.Wants(p) {
		b.Paid(order, "")
	} else if p.Amount > 0 {
		b.Send(order, order.Return(p, p.Amount, orderpool.ForUnwanted, b.Now), "")
		b.Tell(order, notice.Notice{Event: notice.Refunded, Amount: p.Amount, Currency: p.Currency}, nil)
	}
}

// AskGateway settles a payment whose callback never came, for a buyer who has no time left. asking bounds the gateway's part.
func (d *Desk) AskGateway(ctx, asking context.Context, p orderpool.Payment) error {
	return d.askGateway(ctx, remote.As(asking, remote.Buyer), p)
}

func (d *Desk) askGateway(ctx, asking context.Context, p orderpool.Payment) error {
	gateway := d.gateways[p.Method]
	if gateway == nil {
		return fault.New(fault.Conflict, "the gateway %s is not in the settings", p.Method)
	}
	outcome, err := gateway.Query(asking, p.ID, p.Reference)
	if err != nil {
		return err
	}
	return d.Settle(ctx, p.Method, outcome)
}

// watchPayment asks after a payment while its order is unpaid, and closes it afterwards.
func (d *Desk) watchPayment(ctx context.Context, _ int, task office.WatchTask) error {
	order, err := d.orders.Order(ctx, orderpool.OrderOf(task.Payment))
	p := order.Payment(task.Payment)
	if p == nil || p.State == orderpool.Received {
		return err
	}
	ask, priority, closing := d.gateways[p.Method].Query, remote.Poll, (order.Status != orderpool.Unpaid || p.Amount != order.Total) && p.State == orderpool.Started
	if closing {
		ask, priority = d.gateways[p.Method].Close, remote.Duty
	}
	outcome, err := ask(remote.As(ctx, priority), p.ID, p.Reference)
	if closing && outcome.State == payment.Pending && d.clock().Sub(p.At) > slowMoney {
		outcome.State = payment.Closed
	}
	if err == nil {
		err = d.Settle(ctx, p.Method, outcome)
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
