package stripe

import (
	"fmt"
	"strings"

	sdk "github.com/stripe/stripe-go/v85"

	"railpool/internal/outside/payment"
	"railpool/internal/rail/money"
)

// scale is the number of decimals in Stripe's amounts, which is not always the currency's own.
// ISK and UGX have none, and Stripe still counts them in hundredths.
func scale(currency string) int {
	switch currency {
	case "BIF", "CLP", "DJF", "GNF", "JPY", "KMF", "KRW", "MGA", "PYG", "RWF", "VND", "VUV", "XAF", "XOF", "XPF":
		return 0
	case "BHD", "JOD", "KWD", "OMR", "TND":
		return 3
	}
	return 2
}

// toStripe returns an amount in Stripe's unit. It refuses one that would have to be rounded.
func toStripe(amount money.Amount, currency string) (int64, error) {
	n, exact := money.Rescale(int64(amount), money.Scale(currency), scale(currency))
	if !exact {
		return 0, fmt.Errorf("%w: Stripe cannot count %s %s", payment.ErrRefused, amount.Format(currency), currency)
	}
	return n, nil
}

// fromStripe returns one of Stripe's amounts in our unit. Only a bank or Stripe's dashboard can name a fraction of it, which is dropped.
func fromStripe(amount int64, currency sdk.Currency) (money.Amount, string) {
	code := strings.ToUpper(string(currency))
	n, _ := money.Rescale(amount, scale(code), money.Scale(code))
	return money.Amount(n), code
}
