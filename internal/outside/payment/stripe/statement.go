package stripe

import (
	"cmp"
	"context"
	"time"

	sdk "github.com/stripe/stripe-go/v85"

	"railpool/dictionary"
	"railpool/internal/outside/payment"
)

// statement gathers one day's entries.
type statement struct {
	*Gateway
	during  *sdk.RangeQueryParams
	entries []payment.Entry
}

// Statement implements payment.Gateway. It leaves out the account's other business. A refund
// of our payment that was made in Stripe's dashboard is listed under Stripe's own ID.
func (g *Gateway) Statement(ctx context.Context, day time.Time) ([]payment.Entry, error) {
	s := &statement{Gateway: g, during: &sdk.RangeQueryParams{GreaterThanOrEqual: day.Unix(), LesserThan: dictionary.Midnight(day, 1).Unix()}}
	for _, list := range []func(context.Context) error{s.listCharges, s.listRefunds, s.listReversals} {
		if err := list(ctx); err != nil {
			return nil, err
		}
	}
	return payment.OnDay(s.entries, day), nil
}

func (s *statement) add(e payment.Entry, amount int64, currency sdk.Currency, at int64) {
	if e.Payment != "" {
		e.Amount, e.Currency = fromStripe(amount, currency)
		e.At = time.Unix(at, 0)
		s.entries = append(s.entries, e)
	}
}

var withIntent = []*string{new("data.payment_intent")}

func (s *statement) listCharges(ctx context.Context) error {
	params := &sdk.ChargeListParams{ListParams: fullPages(), CreatedRange: s.during, Expand: withIntent}
	for c, err := range s.client.V1Charges.List(ctx, params).All(ctx) {
		if err != nil {
			return explain("list charges", err)
		}
		if c.Status == sdk.ChargeStatusSucceeded && c.PaymentIntent != nil {
			s.add(payment.Entry{Payment: c.PaymentIntent.Metadata[paymentKey]}, c.AmountCaptured, c.Currency, c.Created)
		}
	}
	return nil
}

func (s *statement) listRefunds(ctx context.Context) error {
	params := &sdk.RefundListParams{ListParams: fullPages(), CreatedRange: s.during, Expand: withIntent}
	for r, err := range s.client.V1Refunds.List(ctx, params).All(ctx) {
		if err != nil {
			return explain("list refunds", err)
		}
		if r.PaymentIntent == nil {
			continue
		}
		if err := s.addRefund(ctx, payment.Entry{Payment: r.PaymentIntent.Metadata[paymentKey]}, r, r.Created); err != nil {
			return err
		}
	}
	return nil
}

// addRefund leaves out a refund that failed, if another under the same ID did not.
func (s *statement) addRefund(ctx context.Context, e payment.Entry, r *sdk.Refund, at int64) error {
	e.Refund, e.Failed = cmp.Or(r.Metadata[refundKey], r.ID), failed(r.Status)
	if e.Failed && e.Payment != "" {
		if fates, err := s.refunds(ctx, r.PaymentIntent.ID); err != nil || fates[e.Refund].Amount > 0 {
			return err
		}
	}
	s.add(e, r.Amount, r.Currency, at)
	return nil
}

// listReversals reads the balance, which alone says on what day a refund failed or a dispute moved money.
func (s *statement) listReversals(ctx context.Context) error {
	for _, kind := range []sdk.BalanceTransactionType{sdk.BalanceTransactionTypeRefundFailure, sdk.BalanceTransactionTypeAdjustment} {
		params := &sdk.BalanceTransactionListParams{
			ListParams: fullPages(), CreatedRange: s.during, Type: new(string(kind)), Expand: []*string{new("data.source")},
		}
		for t, err := range s.client.V1BalanceTransactions.List(ctx, params).All(ctx) {
			if err != nil {
				return explain("list the balance", err)
			}
			if err := s.addReversal(ctx, t); err != nil {
				return err
			}
		}
	}
	return nil
}

// addReversal takes the amount from the source, as the balance may be in another currency than the payment.
func (s *statement) addReversal(ctx context.Context, t *sdk.BalanceTransaction) error {
	if t.Source == nil || t.Amount == 0 {
		return nil
	}
	switch d, r := t.Source.Dispute, t.Source.Refund; {
	case d != nil && d.PaymentIntent != nil:
		id, err := s.paymentOf(ctx, d.PaymentIntent.ID)
		s.add(payment.Entry{Payment: id, Dispute: d.ID, Undone: t.Amount > 0}, d.Amount, d.Currency, t.Created)
		return err
	case r != nil && r.PaymentIntent != nil && failed(r.Status):
		id, err := s.paymentOf(ctx, r.PaymentIntent.ID)
		if err != nil {
			return err
		}
		return s.addRefund(ctx, payment.Entry{Payment: id, Undone: true}, r, t.Created)
	}
	return nil
}
