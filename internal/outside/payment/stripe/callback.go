package stripe

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"

	sdk "github.com/stripe/stripe-go/v85"

	"railpool/internal/outside/payment"
)

// Verify implements payment.Gateway. The signing secret belongs to one endpoint of one account.
func (g *Gateway) Verify(ctx context.Context, header http.Header, body []byte) (payment.Outcome, error) {
	// The few fields read here are the same in every API version.
	event, err := sdk.ConstructEvent(body, header.Get("Stripe-Signature"), g.webhookSecret, sdk.WithIgnoreAPIVersionMismatch())
	if err != nil {
		return payment.Outcome{}, fmt.Errorf("verify a Stripe callback: %w", err)
	}
	if event.Account != "" || event.Livemode != g.live {
		return payment.Outcome{}, errors.New("the Stripe callback is for another account or mode")
	}
	var o payment.Outcome
	switch kind := string(event.Type); {
	case event.Data == nil:
	case strings.HasPrefix(kind, "checkout.session."):
		o, err = readSession(&event)
	case strings.HasPrefix(kind, "charge.dispute."), undoesRefund(event.Data.Object):
		// These events come in any order, so they only say which payment to look at.
		intent, _ := event.Data.Object["payment_intent"].(string)
		o.State = payment.Amended
		if o.ID, err = g.paymentOf(ctx, intent); err != nil {
			err = fmt.Errorf("%w: %w", payment.ErrUnchecked, err)
		}
	}
	if err == nil && o.ID == "" {
		err = payment.ErrIgnored
	}
	if err != nil {
		return payment.Outcome{}, err
	}
	return o, nil
}

func readSession(event *sdk.Event) (payment.Outcome, error) {
	var session sdk.CheckoutSession
	if err := json.Unmarshal(event.Data.Raw, &session); err != nil {
		return payment.Outcome{}, fmt.Errorf("read a Stripe callback: %w", err)
	}
	o := outcome(&session)
	if event.Type == sdk.EventTypeCheckoutSessionAsyncPaymentFailed {
		o.State = payment.Closed
	}
	return o, nil
}

// undoesRefund knows a failure by its object, as it may come in refund.failed, refund.updated or charge.refund.updated.
func undoesRefund(object map[string]any) bool {
	status, _ := object["status"].(string)
	return object["object"] == "refund" && failed(sdk.RefundStatus(status))
}

// paymentOf returns our ID for a PaymentIntent, or "" if it is not ours. A dispute has none of our metadata.
func (g *Gateway) paymentOf(ctx context.Context, intent string) (string, error) {
	if intent == "" {
		return "", nil
	}
	found, err := g.client.V1PaymentIntents.Retrieve(ctx, intent, nil)
	if err != nil {
		return "", explain("fetch a payment", err)
	}
	return found.Metadata[paymentKey], nil
}

// Acknowledgement implements payment.Gateway. Stripe heeds only the status.
func (*Gateway) Acknowledgement() string { return "ok" }
