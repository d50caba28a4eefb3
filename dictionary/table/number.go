package table

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	// ErrNumber completes the complaint about a cell that should hold one.
	ErrNumber    = errors.New("is not a number")
	errNegative  = errors.New("is negative")
	errWhole     = errors.New("is not a whole number")
	errAmbiguous = errors.New("could have thousands or decimals; write it as 1234 or 1.2340")

	oneGroup      = regexp.MustCompile(`^[1-9]\d{0,2}[.,]\d{3}$`)
	decimalPoint  = regexp.MustCompile(`^[1-9]\d{0,2}([, '’]\d{3})+(\.\d+)?$`)
	decimalComma  = regexp.MustCompile(`^(\d+|[1-9]\d{0,2}([. '’]\d{3})+)(,\d+)?$`)
	ungroup       = strings.NewReplacer(",", "", " ", "", "'", "", "’", "")
	pointForComma = strings.NewReplacer(".", "", " ", "", "'", "", "’", "", ",", ".")
)

// decimal rewrites a number that is not negative as digits with at most one
// point. The file's separator tells what 1,234 and 1.234 mean, where anything does.
func decimal(text string, separator rune) (string, error) {
	text = strings.TrimPrefix(strings.TrimSpace(text), "+")
	if separator == 0 || strings.Contains(text, "e") {
		// A workbook stores 0.46 as 0.46000000000000002, and shows 15 digits.
		if f, err := strconv.ParseFloat(text, 64); err == nil && f >= 0 && f < 1e15 {
			f, _ = strconv.ParseFloat(strconv.FormatFloat(f, 'e', 14, 64), 64)
			text = strconv.FormatFloat(f, 'f', -1, 64)
		}
	}
	whole, fraction, hasPoint := strings.Cut(text, ".")
	switch {
	case isDigits(whole + fraction):
		if hasPoint && separator == ';' && oneGroup.MatchString(text) {
			return "", errAmbiguous
		}
		return text, nil
	case strings.HasPrefix(text, "-"):
		return "", errNegative
	case separator != ',' && separator != 0 && oneGroup.MatchString(text):
		return "", errAmbiguous
	case decimalPoint.MatchString(text):
		return ungroup.Replace(text), nil
	case decimalComma.MatchString(text):
		return pointForComma.Replace(text), nil
	}
	return "", ErrNumber
}

func isDigits(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool { return r < '0' || r > '9' })
}

// signs are the currencies that each sign may stand for.
var signs = map[string][]string{
	"¥": {"CNY", "JPY"}, "元": {"CNY", "TWD", "HKD", "MOP"}, "rmb": {"CNY"}, "円": {"JPY"},
	"$": {"USD", "CAD", "AUD", "NZD", "HKD", "SGD", "TWD", "MXN", "ARS", "CLP"},
	"€": {"EUR"}, "£": {"GBP"}, "₹": {"INR"}, "₩": {"KRW"},
}

// withoutCurrency takes the currency's sign or code off a sum, and refuses another currency's.
func withoutCurrency(text, currency string) (string, error) {
	if isDigits(text[:1]) && isDigits(text[len(text)-1:]) {
		return text, nil
	}
	text = cutEitherEnd(text, strings.ToLower(currency))
	for sign, currencies := range signs {
		if bare := cutEitherEnd(text, sign); bare != text {
			if !slices.Contains(currencies, currency) {
				return "", fmt.Errorf("is not in %s; settings.csv can name another currency", currency)
			}
			text = bare
		}
	}
	return text, nil
}

func cutEitherEnd(text, affix string) string {
	return strings.TrimSpace(strings.TrimSuffix(strings.TrimPrefix(text, affix), affix))
}
