package stripe

import (
	"errors"
	"fmt"
	"net/http"
	"strings"

	sdk "github.com/stripe/stripe-go/v85"

	"railpool/internal/outside/payment"
)

// key returns a request's idempotency key in a round.
func key(request string, round int) string {
	if round == 0 {
		return request
	}
	return fmt.Sprint(request, "-round", round)
}

// explain keeps the codes of Stripe's error. The rest can quote part of the key, and the payer's details.
func explain(doing string, err error) error {
	e, ok := errors.AsType[*sdk.Error](err)
	if !ok {
		return fmt.Errorf("%s at Stripe: %w", doing, err)
	}
	err = fmt.Errorf("%s: Stripe answered %s", doing,
		strings.Join(strings.Fields(fmt.Sprintln(e.HTTPStatusCode, e.Type, e.Code, e.Param, e.RequestID)), " "))
	switch {
	// Stripe keeps a key's first answer for a day, even a 500. That it has one to give shows that the first request is over.
	case e.LastResponse != nil && e.LastResponse.Header.Get("Idempotent-Replayed") == "true":
		return fmt.Errorf("%w: %w", payment.ErrKeySpent, err)
	case e.HTTPStatusCode == http.StatusBadRequest && e.Code != sdk.ErrorCodeBalanceInsufficient && e.Code != sdk.ErrorCodeRateLimit:
		return fmt.Errorf("%w: %w", payment.ErrRefused, err)
	}
	return err
}
