package stripe

import (
	"context"
	"errors"

	sdk "github.com/stripe/stripe-go/v85"

	"railpool/internal/outside/payment"
)

// Review implements payment.Gateway. It lists the disputes first, so that it misses no refund that was made before one of them.
func (g *Gateway) Review(ctx context.Context, id, reference string) (a payment.Aftermath, err error) {
	session, err := g.session(ctx, id, reference)
	if errors.Is(err, errNoSession) || err == nil && session.PaymentIntent == nil {
		return a, nil
	} else if err != nil {
		return a, err
	}
	intent := session.PaymentIntent.ID
	for d, err := range g.client.V1Disputes.List(ctx, &sdk.DisputeListParams{PaymentIntent: &intent}).All(ctx) {
		if err != nil {
			return a, explain("list disputes", err)
		}
		if dispute, taken := chargeback(d); taken {
			a.Disputes = append(a.Disputes, dispute)
		}
	}
	a.Refunds, err = g.refunds(ctx, intent)
	return a, err
}

// chargeback reports whether a dispute has taken money. An inquiry has not, and one that
// was prevented has only if the card network prevented it by paying the cardholder.
func chargeback(d *sdk.Dispute) (_ payment.Dispute, taken bool) {
	dispute := payment.Dispute{ID: d.ID}
	dispute.Amount, _ = fromStripe(d.Amount, d.Currency)
	switch d.Status {
	case sdk.DisputeStatusNeedsResponse, sdk.DisputeStatusUnderReview:
		return dispute, true
	case sdk.DisputeStatusWon, sdk.DisputeStatusLost:
		dispute.Won, dispute.Lost = d.Status == sdk.DisputeStatusWon, d.Status == sdk.DisputeStatusLost
		return dispute, true
	}
	var moved int64
	for _, t := range d.BalanceTransactions {
		moved += t.Amount
	}
	dispute.Lost = true
	return dispute, moved < 0
}
