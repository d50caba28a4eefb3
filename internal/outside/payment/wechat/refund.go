package wechat

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"railpool/internal/outside/payment"
	"railpool/internal/rail/money"
)

const (
	refunds      = "/v3/refund/domestic/refunds"
	noSuchRefund = "RESOURCE_NOT_EXISTS"
)

// refundNumber names a refund at WeChat Pay. It must be unique among all the merchant's, and ours are so only within a payment.
func refundNumber(paymentID, refundID string) string { return refundID + "_" + paymentID }

type refund struct {
	Status  string `json:"status"`
	Account string `json:"user_received_account"`
	Amount  struct {
		Refund money.Amount `json:"refund"`
	} `json:"amount"`
}

// Refund implements payment.Gateway. WeChat Pay pays one number only once. It accepts a refund first, and pays it afterwards.
func (g *Gateway) Refund(ctx context.Context, r payment.Refund) error {
	if r.Currency != currency {
		return fmt.Errorf("%w: WeChat Pay returns %s, not %s", payment.ErrRefused, currency, r.Currency)
	}
	var made refund
	number := refundNumber(r.Payment, r.ID)
	find := func() error { return g.call(ctx, http.MethodGet, refunds+"/"+number, nil, &made) }
	err := find()
	if failedWith(err, noSuchRefund) {
		err = g.apply(ctx, r, number, &made)
	}
	// An empty merchant balance (NOT_ENOUGH) and a second refund within a minute (FREQUENCY_LIMITED) are cured by waiting.
	if failedWith(err, "PARAM_ERROR", "INVALID_REQUEST", "USER_ACCOUNT_ABNORMAL", "TRADE_OVERDUE", noSuchRefund) {
		// A rival call may have made the refund, and may even be why this one was refused.
		refusal := fmt.Errorf("%w: %w", payment.ErrRefused, err)
		if err = find(); failedWith(err, noSuchRefund) {
			return refusal
		}
	}
	if err != nil {
		return err
	}
	return made.verdict(r)
}

func (g *Gateway) apply(ctx context.Context, r payment.Refund, number string, made *refund) error {
	paid, err := g.Query(ctx, r.Payment, "")
	if err != nil {
		return err
	}
	if paid.State != payment.Paid {
		return fmt.Errorf("%w: nothing was paid", payment.ErrRefused)
	}
	return g.call(ctx, http.MethodPost, refunds, object{
		"out_trade_no": r.Payment, "out_refund_no": number, "amount": object{"refund": r.Amount, "total": paid.Amount, "currency": currency},
	}, made)
}

func (made *refund) verdict(r payment.Refund) error {
	switch {
	case made.Amount.Refund != r.Amount:
		return fmt.Errorf("%w: this refund was made before, for %s", payment.ErrRefused, made.Amount.Refund.Format(currency))
	case made.Status == "SUCCESS" && strings.HasPrefix(made.Account, "商户"):
		return fmt.Errorf("%w: WeChat Pay has returned it to the merchant's account", payment.ErrUndelivered)
	case made.Status == "SUCCESS":
		return nil
	case made.Status == "CLOSED":
		return fmt.Errorf("%w: WeChat Pay has closed it", payment.ErrUndelivered)
	case made.Status == "ABNORMAL":
		// WeChat Pay still holds the money and can yet pay it, so this is no refusal that a window could make good.
		return errors.New("the payer's card did not take the refund: settle it in WeChat Pay's merchant platform")
	}
	return payment.ErrUnsettled
}
