package stripe

import (
	"context"
	"fmt"
	"strings"

	sdk "github.com/stripe/stripe-go/v85"

	"railpool/internal/outside/payment"
)

// Refund implements payment.Gateway. Stripe forgets an idempotency key after a day, so
// the key only guards against a rival call, and the payment's own refunds guard the rest.
func (g *Gateway) Refund(ctx context.Context, r payment.Refund) error {
	session, err := g.session(ctx, r.Payment, r.Reference)
	if err != nil {
		return err
	}
	if session.PaymentIntent == nil || !strings.EqualFold(string(session.Currency), r.Currency) {
		return fmt.Errorf("%w: nothing was paid in %s", payment.ErrRefused, r.Currency)
	}
	intent := &session.PaymentIntent.ID
	var undelivered []*sdk.Refund // the newest first; their money is back with the merchant
	for earlier, err := range g.client.V1Refunds.List(ctx, &sdk.RefundListParams{PaymentIntent: intent}).All(ctx) {
		switch {
		case err != nil:
			return explain("list refunds", err)
		case earlier.Metadata[refundKey] != r.ID:
		case failed(earlier):
			undelivered = append(undelivered, earlier)
		default:
			return settled(earlier, r)
		}
	}
	if len(undelivered) > r.Failures {
		return settled(undelivered[0], r)
	}
	params := &sdk.RefundCreateParams{PaymentIntent: intent, Amount: new(int64(r.Amount)), Metadata: map[string]string{refundKey: r.ID}}
	params.SetIdempotencyKey(fmt.Sprintf("railpool-refund-%s-%s-%d", r.Payment, r.ID, len(undelivered)))
	made, err := g.client.V1Refunds.Create(ctx, params)
	if err != nil {
		return explain("refund", err)
	}
	return settled(made, r)
}

func settled(made *sdk.Refund, r payment.Refund) error {
	switch {
	case made.Amount != int64(r.Amount):
		return fmt.Errorf("%w: this refund was made before, for another amount", payment.ErrRefused)
	case failed(made):
		return fmt.Errorf("%w: Stripe's refund %s ended as %s %s", payment.ErrRefused, made.ID, made.Status, made.FailureReason)
	case made.Status != sdk.RefundStatusSucceeded:
		return payment.ErrUnsettled
	}
	return nil
}

func failed(r *sdk.Refund) bool {
	return r.Status == sdk.RefundStatusFailed || r.Status == sdk.RefundStatusCanceled
}
