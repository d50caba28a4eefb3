package main

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"railpool/bench/load"
	"railpool/internal/outside/payment/paymenttest"
)

const (
	// These are orders for each second of a run, so that paying them takes about a run.
	cashOrders, gatewayOrders = 4000, 1500
	refundPatience            = 10 * time.Minute
)

// each returns a plan that does something once for every sale.
func each(sales []load.Sale, do step) load.Plan {
	return load.Plan{Connections: orderConnections, Count: len(sales), Step: do}
}

// hold places a number of orders, all of which must succeed, and notes their rate.
func (s *session) hold(ctx context.Context, deck *load.Deck, count int) ([]load.Sale, error) {
	if count > deck.Size() {
		return nil, fmt.Errorf("%d orders would sell out %d trains: raise -trains", count, len(s.stage.trains))
	}
	sales := make([]load.Sale, max(1, count))
	result, err := s.play(ctx, each(sales, func(c *load.Client, n int) { sales[n], _ = c.Buy(deck.Deal(c.Random)) }))
	if err != nil {
		return nil, err
	}
	s.row.note("orders/s beforehand", result.Rate(load.Orders))
	return sales, allGood(result)
}

// sell stores a number of paid orders, and waits until all has come to rest.
func (s *session) sell(ctx context.Context, deck *load.Deck, count int) (err error) {
	if s.sales, err = s.hold(ctx, deck, count); err == nil {
		_, err = s.play(ctx, each(s.sales, func(c *load.Client, n int) { c.PayCash(s.sales[n]) }))
	}
	settle(ctx)
	return err
}

func allGood(result *load.Result) error {
	if result.Bad > 0 {
		return fmt.Errorf("cannot go on after %s", result.FirstBad)
	}
	return nil
}

func (s *session) cash(ctx context.Context) error {
	sales, err := s.hold(ctx, s.deck, int(cashOrders*s.seconds))
	if err != nil {
		return err
	}
	if _, err := s.measure(ctx, "", load.Payments, each(sales, func(c *load.Client, n int) { c.PayCash(sales[n]) })); err != nil {
		return err
	}
	return s.refund(ctx, sales, func() error { return nil })
}

// refund refunds every sale, and counts the time until paidOut returns.
func (s *session) refund(ctx context.Context, sales []load.Sale, paidOut func() error) error {
	_, err := s.meter(ctx, "refunds", load.Refunds, func() (*load.Result, error) {
		result, err := s.play(ctx, each(sales, func(c *load.Client, n int) { c.Refund(sales[n]) }))
		if err != nil {
			return nil, err
		}
		if err := allGood(result); err != nil {
			return nil, err
		}
		answered := time.Now()
		err = paidOut()
		result.Elapsed += time.Since(answered)
		return result, err
	})
	return err
}

// fakeOwner stands in for the test that a fake gateway lasts as long as.
type fakeOwner struct {
	testing.TB
	ctx     context.Context
	session *session
}

func (o fakeOwner) Context() context.Context { return o.ctx }

func (o fakeOwner) Cleanup(clean func()) {
	o.session.onStop(func() error {
		clean()
		return nil
	})
}

func (s *session) stripe(ctx context.Context) error { return s.gateway(ctx, paymenttest.NewStripe) }
func (s *session) alipay(ctx context.Context) error { return s.gateway(ctx, paymenttest.NewAlipay) }

// gateway times callbacks, which are signed beforehand, and then refunds until
// the gateway has paid them all. The fake gateway runs in this process.
func (s *session) gateway(ctx context.Context, start func(testing.TB) *paymenttest.Fake) error {
	fake := start(fakeOwner{ctx: ctx, session: s})
	s.onStop(s.node.stop) // before the fake
	for _, variable := range fake.Env() {
		key, value, _ := strings.Cut(strings.TrimPrefix(variable, "RAILPOOL_"), "=")
		s.node.set(key, value)
	}
	s.node.set("listen", s.target.Address)
	s.node.set("public_url", "http://"+s.target.Address)
	if err := s.restart(ctx); err != nil {
		return err
	}
	sales, err := s.hold(ctx, s.deck, int(gatewayOrders*s.seconds))
	if err != nil {
		return err
	}
	callbacks, err := s.payAt(ctx, fake, sales)
	if err != nil {
		return err
	}
	_, err = s.measure(ctx, "", load.Payments, each(sales, func(c *load.Client, n int) {
		c.Callback(fake.Method, callbacks[n].Header, callbacks[n].Body)
	}))
	if err != nil {
		return err
	}
	// Only a ticket that was issued can be refunded, so this also checks the callbacks.
	return s.refund(ctx, sales, func() error { return awaitRefunds(ctx, fake) })
}

// payAt pays for every sale at the gateway, and returns the callbacks that it has not sent.
func (s *session) payAt(ctx context.Context, fake *paymenttest.Fake, sales []load.Sale) ([]paymenttest.Callback, error) {
	pages := make([]string, len(sales))
	plan := each(sales, func(c *load.Client, n int) { pages[n], _ = c.StartPayment(sales[n], fake.Method) })
	result, err := s.play(ctx, plan)
	if err != nil {
		return nil, err
	}
	if err := allGood(result); err != nil {
		return nil, err
	}
	s.row.note("payments started/s", result.Rate(load.Payments))
	callbacks := make([]paymenttest.Callback, len(sales))
	for i, page := range pages {
		id, err := fake.PayQuietly(page, 0)
		if err != nil {
			return nil, err
		}
		callbacks[i] = fake.Callback(id, paymenttest.Genuine)
	}
	return callbacks, nil
}

func awaitRefunds(ctx context.Context, fake *paymenttest.Fake) error {
	ctx, cancel := context.WithTimeout(ctx, refundPatience)
	defer cancel()
	for id, totals := range fake.Books() {
		// The least fee takes all of a very small fare, so nothing goes back.
		for totals.Paid > leastFee && fake.Totals(id).Refunded == 0 {
			if ctx.Err() != nil {
				return fmt.Errorf("the gateway has not refunded %s: %w", id, ctx.Err())
			}
			time.Sleep(20 * time.Millisecond)
		}
	}
	return nil
}

// leastFee is the default refund.minimum in CNY.
const leastFee = 200
