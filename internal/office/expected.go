package office

import (
	"railpool/internal/kit/fault"
	"railpool/internal/rail/money"
	"railpool/orderpool"
)

// Quote is what an order or a waitlist request would come to now.
type Quote struct {
	Total    money.Amount
	Currency string
	Backup   bool // the main tickets are sold out, and this is for the backup plan
	Tickets  []orderpool.Ticket
}

// Expected is the sums that a caller has been shown.
type Expected struct{ Total, Refund Shown }

// Shown is one sum that a caller may have named.
type Shown struct {
	Amount money.Amount
	Given  bool
}

// Check refuses, with the present sums, if either differs from one that the caller expects.
func (e Expected) Check(total, refund money.Amount, currency string) error {
	var refusal *fault.Error
	switch {
	case e.Total.Given && e.Total.Amount != total:
		refusal = fault.New(fault.PriceChanged, "%s %s is due now, not %s", total.Format(currency), currency, e.Total.Amount.Format(currency))
	case e.Refund.Given && e.Refund.Amount != refund:
		refusal = fault.New(fault.PriceChanged, "%s %s comes back now, not %s", refund.Format(currency), currency, e.Refund.Amount.Format(currency))
	default:
		return nil
	}
	refusal.Price = &fault.Price{Total: int64(total), Refund: int64(refund), Currency: currency}
	return refusal
}
