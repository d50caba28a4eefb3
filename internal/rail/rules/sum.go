package rules

import (
	"fmt"
	"math"
	"strconv"

	"railpool/internal/rail/money"
)

// Sum is a setting in a currency's minor unit, or Auto.
type Sum money.Amount

// Auto is a Sum that follows from the timetable. It is written "auto".
const Auto Sum = math.MinInt64

// UnmarshalText reads a whole number or "auto".
func (s *Sum) UnmarshalText(text []byte) error {
	n, err := strconv.ParseInt(string(text), 10, 64)
	if *s = Sum(n); string(text) == "auto" {
		*s = Auto
	} else if err != nil {
		return fmt.Errorf("%q is neither auto nor a sum in the currency's minor unit, such as 50", text)
	}
	return nil
}

// Or returns the sum, or fallback if it is Auto.
func (s Sum) Or(fallback money.Amount) money.Amount {
	if s == Auto {
		return fallback
	}
	return money.Amount(s)
}
