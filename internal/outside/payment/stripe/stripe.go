// Package stripe takes payments through Stripe Checkout. A payment's reference
// is its Checkout Session's ID, and our IDs travel in Stripe's metadata.
//
// Callbacks go to an endpoint that is set up in Stripe's dashboard for the events
// of sessions, disputes and refunds; Charge.NotifyURL is not used.
package stripe

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	sdk "github.com/stripe/stripe-go/v85"

	"railpool/internal/outside/payment"
)

// The metadata keys that hold our IDs.
const (
	paymentKey = "railpool_payment"
	refundKey  = "railpool_refund"
)

// A session lasts from 30 minutes to 24 hours. These leave a minute for clocks that differ.
const (
	shortestSession = 31 * time.Minute
	longestSession  = 24*time.Hour - time.Minute
)

// Gateway is one Stripe account.
type Gateway struct {
	client        *sdk.Client
	methods       []string
	webhookSecret string
	live          bool
	rate          float64
}

// Rate implements payment.Gateway.
func (g *Gateway) Rate() float64 { return g.rate }

// Page implements payment.Gateway. Checkout suits every device.
func (*Gateway) Page(payment.Payer) string { return "" }

// Start creates a Checkout Session. It outlasts the charge by half an hour, unless it is closed.
func (g *Gateway) Start(ctx context.Context, c payment.Charge) (payment.Started, error) {
	amount, err := toStripe(c.Amount, c.Currency)
	if err != nil {
		return payment.Started{}, err
	}
	ours := map[string]string{paymentKey: c.ID}
	params := &sdk.CheckoutSessionCreateParams{
		Mode:               new("payment"),
		ClientReferenceID:  &c.ID,
		Metadata:           ours,
		PaymentIntentData:  &sdk.CheckoutSessionCreatePaymentIntentDataParams{Metadata: ours},
		PaymentMethodTypes: sdk.StringSlice(g.methods),
		AdaptivePricing:    &sdk.CheckoutSessionCreateAdaptivePricingParams{Enabled: new(false)},
		SuccessURL:         &c.ReturnURL,
		CancelURL:          &c.ReturnURL,
		LineItems: []*sdk.CheckoutSessionCreateLineItemParams{{
			Quantity: new(int64(1)),
			PriceData: &sdk.CheckoutSessionCreateLineItemPriceDataParams{
				Currency:    new(strings.ToLower(c.Currency)),
				UnitAmount:  &amount,
				ProductData: &sdk.CheckoutSessionCreateLineItemPriceDataProductDataParams{Name: &c.Subject},
			},
		}},
	}
	// It is the one method that has an option without a default.
	if slices.Contains(g.methods, "wechat_pay") {
		params.PaymentMethodOptions = &sdk.CheckoutSessionCreatePaymentMethodOptionsParams{
			WeChatPay: &sdk.CheckoutSessionCreatePaymentMethodOptionsWeChatPayParams{Client: new("web")},
		}
	}
	// Counted from the charge and not from now, because a repeat must send the same parameters.
	if expires := c.Expires.Add(shortestSession); time.Until(expires) < longestSession {
		params.ExpiresAt = new(expires.Unix())
	}
	params.SetIdempotencyKey(key("railpool-charge-"+c.ID, c.Round))
	session, err := g.client.V1CheckoutSessions.Create(ctx, params)
	// The failed call may have made a session, but nobody has its address, so nobody can pay it.
	if e, ok := errors.AsType[*sdk.Error](err); ok && e.HTTPStatusCode == http.StatusInternalServerError {
		return payment.Started{}, fmt.Errorf("%w: %w", payment.ErrKeySpent, explain("start a payment", err))
	}
	// The key has been used with other parameters, as by a node with other settings.
	if e, ok := errors.AsType[*sdk.Error](err); ok && e.HTTPStatusCode == http.StatusBadRequest && e.Type == sdk.ErrorTypeIdempotency {
		return payment.Started{}, fmt.Errorf("%w: Stripe has had it with other parameters", payment.ErrIDSpent)
	}
	if err != nil {
		return payment.Started{}, explain("start a payment", err)
	}
	return payment.Started{URL: session.URL, Reference: session.ID}, nil
}

// Query implements payment.Gateway.
func (g *Gateway) Query(ctx context.Context, id, reference string) (payment.Outcome, error) {
	session, err := g.session(ctx, id, reference)
	switch {
	case errors.Is(err, errNoSession):
		return payment.Outcome{ID: id, State: payment.Pending}, nil
	case err != nil:
		return payment.Outcome{}, err
	}
	return outcome(session), nil
}

// Close implements payment.Gateway.
func (g *Gateway) Close(ctx context.Context, id, reference string) (payment.Outcome, error) {
	session, err := g.session(ctx, id, reference)
	switch {
	case errors.Is(err, errNoSession):
		return payment.Outcome{ID: id, State: payment.Closed}, nil
	case err != nil:
		return payment.Outcome{}, err
	}
	// A session that is complete and unpaid cannot be stopped. Its money will be late money.
	if session.Status != sdk.CheckoutSessionStatusOpen {
		return outcome(session), nil
	}
	ended, expireErr := g.client.V1CheckoutSessions.Expire(ctx, session.ID, nil)
	if expireErr != nil {
		// It may have been paid this moment.
		if ended, err = g.session(ctx, id, session.ID); err != nil || ended.Status == sdk.CheckoutSessionStatusOpen {
			return payment.Outcome{}, explain("close a payment", expireErr)
		}
	}
	return outcome(ended), nil
}

var errNoSession = fmt.Errorf("%w: Stripe has no such payment", payment.ErrRefused)

// session fetches a payment's session. With no reference it can find only one that somebody has
// tried to pay, and only after Stripe's search has caught up, which usually takes under a minute.
func (g *Gateway) session(ctx context.Context, id, reference string) (*sdk.CheckoutSession, error) {
	if reference == "" {
		return g.search(ctx, id)
	}
	session, err := g.client.V1CheckoutSessions.Retrieve(ctx, reference, nil)
	if e, ok := errors.AsType[*sdk.Error](err); ok && e.Code == sdk.ErrorCodeResourceMissing {
		return nil, errNoSession
	}
	if err != nil {
		return nil, explain("fetch a payment", err)
	}
	if session.Metadata[paymentKey] != id {
		return nil, fmt.Errorf("%w: the Stripe session belongs to another payment", payment.ErrRefused)
	}
	return session, nil
}

func (g *Gateway) search(ctx context.Context, id string) (*sdk.CheckoutSession, error) {
	query := &sdk.PaymentIntentSearchParams{SearchParams: sdk.SearchParams{Query: fmt.Sprintf("metadata[%q]:%q", paymentKey, id)}}
	for intent, err := range g.client.V1PaymentIntents.Search(ctx, query).All(ctx) {
		if err != nil {
			return nil, explain("search for a payment", err)
		}
		sessions := g.client.V1CheckoutSessions.List(ctx, &sdk.CheckoutSessionListParams{PaymentIntent: &intent.ID})
		if err := sessions.Err(); err != nil {
			return nil, explain("search for a payment", err)
		}
		if found := sessions.Data(); len(found) > 0 {
			return found[0], nil
		}
	}
	return nil, errNoSession
}

func outcome(session *sdk.CheckoutSession) payment.Outcome {
	o := payment.Outcome{ID: session.Metadata[paymentKey], Reference: session.ID, State: payment.Pending}
	switch {
	case session.PaymentStatus == sdk.CheckoutSessionPaymentStatusPaid:
		o.State = payment.Paid
		o.Amount, o.Currency = fromStripe(session.AmountTotal, session.Currency)
	case session.Status == sdk.CheckoutSessionStatusExpired:
		o.State = payment.Closed
	}
	return o
}
