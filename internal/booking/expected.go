package booking

import (
	"encoding/json"

	"railpool/internal/kit/fault"
	"railpool/internal/rail/money"
)

// Expected is a sum that a caller has been shown. In JSON it is a plain number. It is a struct
// because gob, in which requests travel between peers, turns a pointer to zero into nil.
type Expected struct{ Amount money.Amount }

// MarshalJSON implements json.Marshaler.
func (e Expected) MarshalJSON() ([]byte, error) { return json.Marshal(e.Amount) }

// UnmarshalJSON implements json.Unmarshaler.
func (e *Expected) UnmarshalJSON(text []byte) error { return json.Unmarshal(text, &e.Amount) }

// agreed refuses, with the present sums, if either differs from one that the caller expects.
func agreed(expectedTotal, expectedRefund *Expected, total, refund money.Amount, currency string) error {
	var refusal *fault.Error
	switch {
	case expectedTotal != nil && expectedTotal.Amount != total:
		refusal = fault.New(fault.PriceChanged, "%s %s is due now, not %s", total.Format(currency), currency, expectedTotal.Amount.Format(currency))
	case expectedRefund != nil && expectedRefund.Amount != refund:
		refusal = fault.New(fault.PriceChanged, "%s %s comes back now, not %s", refund.Format(currency), currency, expectedRefund.Amount.Format(currency))
	default:
		return nil
	}
	refusal.Price = &fault.Price{Total: int64(total), Refund: int64(refund), Currency: currency}
	return refusal
}
