package pricing

import "railpool/internal/rail/money"

// TaxRate is a tax that prices include, in hundredths of a percent of the price before it, or UsualTax.
type TaxRate int

// UsualTax is China's 9% on passenger transport for sums in CNY, and no tax for any other. It is written "auto".
const UsualTax TaxRate = -1

// UnmarshalText reads a percentage, such as 7.7, or auto.
func (r *TaxRate) UnmarshalText(text []byte) error {
	if string(text) == "auto" {
		*r = UsualTax
		return nil
	}
	rate, err := money.ParsePercent(string(text))
	*r = TaxRate(rate)
	return err
}

// In returns the rate that applies to sums in a currency.
func (r TaxRate) In(currency string) TaxRate {
	switch {
	case r != UsualTax:
		return r
	case currency == "CNY":
		return 900
	}
	return 0
}

// Within returns the tax that a sum includes, to the nearest minor unit.
func (r TaxRate) Within(sum money.Amount) money.Amount {
	whole := money.Amount(10_000 + r)
	return (sum*money.Amount(r) + whole/2) / whole
}
