package table

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/language"

	"railpool/dictionary"
	"railpool/internal/rail/money"
)

// Row is one row of a table. Its methods read a cell by its column's name.
// For a blank cell or an absent column they return the given or zero value; for
// a bad one they also record a problem.
type Row struct {
	At     dictionary.Position
	Faulty bool // a problem has been recorded for this row

	table *Table
	draft *dictionary.Draft
	cells []string
}

// Fail records a problem with the row.
func (r *Row) Fail(format string, args ...any) {
	r.Faulty = true
	r.draft.Problems.Add(r.At, format, args...)
}

// Raw returns a cell without its padding and otherwise untouched, as an identifier needs.
func (r *Row) Raw(column string) string {
	at, ok := r.table.index[column]
	if !ok || at.cell >= len(r.cells) {
		return ""
	}
	cell := trim(r.cells[at.cell])
	if at.parts > 1 && cellValue(cell) != "" {
		if values := strings.Split(strings.ReplaceAll(cell, "／", "/"), "/"); len(values) == at.parts {
			return trim(values[at.part])
		}
	}
	return cell
}

// Text returns a cell as a name.
func (r *Row) Text(column string) string { return cellText(r.Raw(column)) }

// Label returns a cell as a name that is only shown.
func (r *Row) Label(column string) string { return Label(r.Text(column)) }

// Need is Text for a cell that may not be blank.
func (r *Row) Need(column string) string {
	text := r.Text(column)
	if text == "" {
		r.Fail("%s is blank", column)
	}
	return text
}

// Value returns a cell that holds a number, a time or a keyword, in plain lower-case form.
func (r *Row) Value(column string) string { return cellValue(r.Raw(column)) }

// NeedValue refuses a cell that has no Value: one that is blank, or says n/a or the like.
func (r *Row) NeedValue(column string) {
	if r.Value(column) == "" {
		r.Fail("%s is blank", column)
	}
}

// Parse reads a cell's Value with a parser whose error completes the sentence
// `column "text" …`.
func Parse[T any](r *Row, column string, blank T, parse func(string) (T, error)) T {
	text := r.Value(column)
	if text == "" {
		return blank
	}
	value, err := parse(text)
	if err != nil {
		r.Fail("%s %.40q %v", column, r.Raw(column), err)
		return blank
	}
	return value
}

// Int returns a whole number that is not negative.
func (r *Row) Int(column string, blank int) int {
	return Parse(r, column, blank, func(text string) (int, error) {
		text, err := r.decimal(strings.Trim(text, "第号车站分钟 "))
		if whole, fraction, _ := strings.Cut(text, "."); strings.Trim(fraction, "0") == "" {
			text = whole
		}
		n, parseErr := strconv.ParseUint(text, 10, 31)
		if err == nil && parseErr != nil {
			err = errWhole
		}
		return int(n), err
	})
}

// Float returns a number that has no unit and may be negative, such as a coordinate, or NaN.
func (r *Row) Float(column string) float64 {
	return Parse(r, column, math.NaN(), func(text string) (float64, error) {
		n, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
		if err != nil || math.IsInf(n, 0) {
			return 0, ErrNumber
		}
		return n, nil
	})
}

// Km returns a distance, or dictionary.NoKm.
func (r *Row) Km(column string) float64 {
	return Parse(r, column, dictionary.NoKm, func(text string) (float64, error) {
		for _, unit := range []string{"km", "公里", "千米"} {
			text = strings.TrimSuffix(text, unit)
		}
		text, err := r.decimal(text)
		if err != nil {
			return 0, err
		}
		return strconv.ParseFloat(text, 64)
	})
}

// Amount returns a sum in the draft's currency.
func (r *Row) Amount(column string) money.Amount { return sum(r, column, money.Parse) }

// Rate returns a price per unit in the draft's currency.
func (r *Row) Rate(column string) money.Rate { return sum(r, column, money.ParseRate) }

func sum[T any](r *Row, column string, parse func(text, currency string) (T, error)) (zero T) {
	currency := r.draft.Money()
	return Parse(r, column, zero, func(text string) (T, error) {
		text, err := withoutCurrency(text, currency)
		if err == nil {
			text, err = r.decimal(text)
		}
		if err != nil {
			return zero, err
		}
		value, err := parse(text, currency)
		if err != nil {
			return zero, fmt.Errorf("is too large or has too many decimals for %s", currency)
		}
		return value, nil
	})
}

func (r *Row) decimal(text string) (string, error) { return decimal(text, r.table.grid.Separator) }

// Time returns seconds from midnight, which may pass 24 h, or dictionary.Unset.
func (r *Row) Time(column string) int32 {
	return Parse(r, column, dictionary.Unset, func(text string) (int32, error) {
		return parseTime(text, r.table.grid.Separator == 0)
	})
}

// Date returns a date, or zero.
func (r *Row) Date(column string) dictionary.Date { return Parse(r, column, 0, r.ParseDate) }

// ParseDate reads a date from part of a Value.
func (r *Row) ParseDate(text string) (dictionary.Date, error) {
	return parseDate(text, r.table.grid.Date1904)
}

// Weekdays returns days of the week, or every day.
func (r *Row) Weekdays(column string) dictionary.Weekdays {
	return Parse(r, column, dictionary.Daily, ParseWeekdays)
}

// Bool returns a yes or a no.
func (r *Row) Bool(column string, blank bool) bool {
	if raw := r.Raw(column); raw != "" && r.Value(column) == "" {
		r.Fail("%s %q could mean no or nothing; write yes or no", column, raw)
	}
	return Parse(r, column, blank, parseBool)
}

// Zone returns a time zone, or nil.
func (r *Row) Zone(column string) *time.Location {
	name := r.Text(column)
	if name == "" {
		return nil
	}
	zone, err := dictionary.LoadZone(name)
	if err != nil {
		r.Fail("%s: %v", column, err)
	}
	return zone
}

// Language returns a language's tag in lower case, such as en or de-ch, or nothing.
func (r *Row) Language(column string) string { return Parse(r, column, "", ParseLanguage) }

// ParseLanguage reads the tag of a language, and writes eng, EN and en alike.
func ParseLanguage(text string) (string, error) {
	tag, err := language.Parse(text)
	if err != nil {
		return "", errors.New("is not the tag of a language, such as en or de-CH")
	}
	return strings.ToLower(tag.String()), nil
}
