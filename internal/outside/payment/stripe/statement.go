package stripe

import (
	"cmp"
	"context"
	"strings"
	"time"

	sdk "github.com/stripe/stripe-go/v85"

	"railpool/dictionary"
	"railpool/internal/outside/payment"
	"railpool/internal/rail/money"
)

// Statement implements payment.Gateway. It leaves out the account's other business. A refund
// of our payment that was made in Stripe's dashboard is listed under Stripe's own ID.
func (g *Gateway) Statement(ctx context.Context, day time.Time) ([]payment.Entry, error) {
	var entries []payment.Entry
	add := func(intent *sdk.PaymentIntent, refund string, amount int64, currency sdk.Currency, at int64) {
		if intent != nil && intent.Metadata[paymentKey] != "" {
			entries = append(entries, payment.Entry{
				Payment: intent.Metadata[paymentKey], Refund: refund, Amount: money.Amount(amount),
				Currency: strings.ToUpper(string(currency)), At: time.Unix(at, 0),
			})
		}
	}
	during := &sdk.RangeQueryParams{GreaterThanOrEqual: day.Unix(), LesserThan: dictionary.Midnight(day, 1).Unix()}
	pages := sdk.ListParams{Limit: new(int64(100))}
	withIntent := []*string{new("data.payment_intent")}

	for c, err := range g.client.V1Charges.List(ctx, &sdk.ChargeListParams{ListParams: pages, CreatedRange: during, Expand: withIntent}).All(ctx) {
		if err != nil {
			return nil, explain("list charges", err)
		}
		if c.Status == sdk.ChargeStatusSucceeded {
			add(c.PaymentIntent, "", c.AmountCaptured, c.Currency, c.Created)
		}
	}
	for r, err := range g.client.V1Refunds.List(ctx, &sdk.RefundListParams{ListParams: pages, CreatedRange: during, Expand: withIntent}).All(ctx) {
		if err != nil {
			return nil, explain("list refunds", err)
		}
		if !failed(r) {
			add(r.PaymentIntent, cmp.Or(r.Metadata[refundKey], r.ID), r.Amount, r.Currency, r.Created)
		}
	}
	return payment.OnDay(entries, day), nil
}
