package alipay

import (
	"context"
	"errors"
	"fmt"

	"railpool/internal/outside/payment"
	"railpool/internal/rail/money"
)

// finalRefusals are the sub-codes that waiting does not cure. An empty merchant balance is not among them.
var finalRefusals = []string{
	noSuchTrade, wrongStatus, "ACQ.TRADE_HAS_FINISHED", "ACQ.TRADE_HAS_CLOSE", "ACQ.TRADE_NOT_ALLOW_REFUND",
	"ACQ.REFUND_AMT_NOT_EQUAL_TOTAL", "ACQ.REASON_TRADE_REFUND_FEE_ERR", "ACQ.DISCORDANT_REPEAT_REQUEST",
	"ACQ.NOT_ALLOW_PARTIAL_REFUND", "ACQ.INVALID_PARAMETER",
}

// Refund implements payment.Gateway. Alipay pays one out_request_no of a trade only once.
func (g *Gateway) Refund(ctx context.Context, r payment.Refund) error {
	if r.Currency != currency {
		return fmt.Errorf("%w: Alipay returns %s, not %s", payment.ErrRefused, currency, r.Currency)
	}
	var made struct {
		FundChange string `json:"fund_change"`
	}
	err := g.call(ctx, "alipay.trade.refund",
		fields{"out_trade_no": r.Payment, "out_request_no": r.ID, "refund_amount": r.Amount.Format(currency)}, &made)
	if err == nil && made.FundChange == "Y" {
		return nil
	}
	if err != nil && !failedWith(err, finalRefusals...) {
		return err
	}

	// This call moved no money, but an earlier one may have, and may even be why it was refused.
	earlier, queryErr := g.refunded(ctx, r)
	switch {
	case queryErr != nil:
		return errors.Join(err, queryErr)
	case earlier == r.Amount && earlier > 0:
		return nil
	case earlier > 0:
		return fmt.Errorf("%w: this refund was made before, for %s", payment.ErrRefused, earlier.Format(currency))
	case err != nil:
		return fmt.Errorf("%w: %w", payment.ErrRefused, err)
	}
	return payment.ErrUnsettled
}

// refunded returns how much has gone back under r's ID.
func (g *Gateway) refunded(ctx context.Context, r payment.Refund) (money.Amount, error) {
	var found struct {
		Status string `json:"refund_status"`
		Amount string `json:"refund_amount"`
	}
	err := g.call(ctx, "alipay.trade.fastpay.refund.query", fields{"out_trade_no": r.Payment, "out_request_no": r.ID}, &found)
	if err != nil && !failedWith(err, noSuchTrade) {
		return 0, err
	}
	if found.Status != "REFUND_SUCCESS" {
		return 0, nil
	}
	return money.Parse(found.Amount, currency)
}
