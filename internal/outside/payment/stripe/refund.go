package stripe

import (
	"context"
	"errors"
	"fmt"
	"strings"

	sdk "github.com/stripe/stripe-go/v85"

	"railpool/internal/outside/payment"
)

// Refund implements payment.Gateway. Stripe forgets an idempotency key after a day, and a key that has failed
// is given up. So the key only guards against a rival call, and the payment's own refunds guard the rest.
func (g *Gateway) Refund(ctx context.Context, r payment.Refund) error {
	amount, err := toStripe(r.Amount, r.Currency)
	if err != nil {
		return err
	}
	session, err := g.session(ctx, r.Payment, r.Reference)
	if err != nil {
		return err
	}
	if session.PaymentIntent == nil || !strings.EqualFold(string(session.Currency), r.Currency) {
		return fmt.Errorf("%w: nothing was paid in %s", payment.ErrRefused, r.Currency)
	}
	fates, err := g.refunds(ctx, session.PaymentIntent.ID)
	if err != nil {
		return err
	}
	if earlier, made := fates[r.ID]; made {
		if earlier.Amount != 0 && earlier.Amount != r.Amount {
			return fmt.Errorf("%w: this refund was made before, for %s", payment.ErrRefused, earlier.Amount.Format(r.Currency))
		}
		return earlier.Err
	}
	params := &sdk.RefundCreateParams{PaymentIntent: &session.PaymentIntent.ID, Amount: &amount, Metadata: map[string]string{refundKey: r.ID}}
	params.SetIdempotencyKey(key(fmt.Sprintf("railpool-refund-%s-%s-0", r.Payment, r.ID), r.Round))
	made, err := g.client.V1Refunds.Create(ctx, params)
	if err != nil {
		return explain("refund", err)
	}
	return fate(made).Err
}

// refunds returns how our refunds of a PaymentIntent stand, by ID. One has failed only if all that Stripe has under its ID have.
func (g *Gateway) refunds(ctx context.Context, intent string) (map[string]payment.Fate, error) {
	fates := map[string]payment.Fate{}
	for r, err := range g.client.V1Refunds.List(ctx, &sdk.RefundListParams{ListParams: fullPages(), PaymentIntent: &intent}).All(ctx) {
		if err != nil {
			return nil, explain("list refunds", err)
		}
		id, f := r.Metadata[refundKey], fate(r)
		if other, twice := fates[id]; twice && !errors.Is(other.Err, payment.ErrUndelivered) {
			f = payment.Fate{Err: other.Err, Amount: other.Amount + f.Amount}
		}
		if id != "" {
			fates[id] = f
		}
	}
	return fates, nil
}

func fate(r *sdk.Refund) (f payment.Fate) {
	if failed(r.Status) {
		return payment.Fate{Err: fmt.Errorf("%w: Stripe's refund %s ended as %s %s", payment.ErrUndelivered, r.ID, r.Status, r.FailureReason)}
	}
	if f.Amount, _ = fromStripe(r.Amount, r.Currency); r.Status != sdk.RefundStatusSucceeded {
		f.Err = payment.ErrUnsettled
	}
	return f
}

func failed(status sdk.RefundStatus) bool {
	return status == sdk.RefundStatusFailed || status == sdk.RefundStatusCanceled
}

func fullPages() sdk.ListParams { return sdk.ListParams{Limit: new(int64(100))} }
