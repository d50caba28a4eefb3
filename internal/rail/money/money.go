// Package money holds sums as whole minor units, and reads and writes them in
// major units. No sum ever passes through a float.
package money

import (
	"fmt"
	"strconv"
	"strings"

	"golang.org/x/text/currency"
)

// Amount is a sum in a currency's minor unit: 53800 is ¥538.00.
type Amount int64

// Rate is a price per unit in ten-thousandths of the minor unit, fine enough
// for a tariff such as ¥0.05861 a kilometre.
type Rate int64

// RateUnit is the Rate of one minor unit.
const RateUnit = 10_000

const (
	rateDigits = 4
	maxDigits  = 18 // every number of this length fits an int64
)

// Currency returns the ISO 4217 code in capitals, or an error if there is no such currency.
func Currency(code string) (string, error) {
	unit, err := currency.ParseISO(code)
	if err != nil {
		return "", fmt.Errorf("%q is not an ISO 4217 currency code such as CNY", code)
	}
	return unit.String(), nil
}

// Scale returns the number of decimals of a currency: 2 for CNY, 0 for JPY, 2 if it is unknown.
func Scale(code string) int {
	unit, err := currency.ParseISO(code)
	if err != nil {
		return 2
	}
	scale, _ := currency.Standard.Rounding(unit)
	return scale
}

// Rescale turns a count of units with some decimals into one with others, and reports
// whether it is exact. It is not if a fraction was dropped, or if the result is too large.
func Rescale(n int64, from, to int) (_ int64, exact bool) {
	exact = true
	for ; from < to; from++ {
		n, exact = n*10, exact && n*10/10 == n
	}
	for ; from > to; from-- {
		n, exact = n/10, exact && n%10 == 0
	}
	return n, exact
}

// Parse reads a plain decimal in major units, such as "538" or "107.50".
// It refuses a fraction of the minor unit rather than round it.
func Parse(text, code string) (Amount, error) {
	n, err := parseDecimal(text, Scale(code))
	return Amount(n), err
}

// ParseRate reads a plain decimal in major units, such as "0.185".
func ParseRate(text, code string) (Rate, error) {
	n, err := parseDecimal(text, Scale(code)+rateDigits)
	return Rate(n), err
}

// ParsePercent reads a share from 0 to 100, such as "2.5" or "2.5%", into hundredths of a percent.
func ParsePercent(text string) (int, error) {
	n, err := parseDecimal(strings.TrimSpace(strings.TrimSuffix(text, "%")), 2)
	if err != nil || n < 0 || n > 10_000 {
		return 0, fmt.Errorf("%q is not a percentage from 0 to 100, with at most two decimals", text)
	}
	return int(n), nil
}

// Format writes the amount in major units, without a symbol: "538.00".
func (a Amount) Format(code string) string { return formatDecimal(int64(a), Scale(code)) }

// Format writes the rate in major units, without trailing zeros: "0.185".
func (r Rate) Format(code string) string {
	text := formatDecimal(int64(r), Scale(code)+rateDigits)
	return strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
}

func parseDecimal(text string, scale int) (int64, error) {
	unsigned, negative := strings.CutPrefix(text, "-")
	whole, fraction, _ := strings.Cut(unsigned, ".")
	if digits := whole + fraction; digits == "" || strings.Trim(digits, "0123456789") != "" {
		return 0, fmt.Errorf("%q is not a sum such as 538.00", text)
	}
	whole, fraction = strings.TrimLeft(whole, "0"), strings.TrimRight(fraction, "0")
	if len(fraction) > scale {
		return 0, fmt.Errorf("%q has more than %d decimals", text, scale)
	}
	if len(whole)+scale > maxDigits {
		return 0, fmt.Errorf("%q is too large", text)
	}
	n, err := strconv.ParseInt("0"+whole+fraction+strings.Repeat("0", scale-len(fraction)), 10, 64)
	if negative {
		n = -n
	}
	return n, err
}

func formatDecimal(n int64, scale int) string {
	digits, negative := strings.CutPrefix(strconv.FormatInt(n, 10), "-")
	if scale > 0 {
		digits = strings.Repeat("0", max(0, scale+1-len(digits))) + digits
		digits = digits[:len(digits)-scale] + "." + digits[len(digits)-scale:]
	}
	if negative {
		return "-" + digits
	}
	return digits
}
