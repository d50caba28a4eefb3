package table

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
	"time"

	"railpool/dictionary"
)

// A spreadsheet's dates are days since 1899-12-30. A timetable's span 2000 to 2119.
const (
	minSerial  = 36_526
	maxSerial  = 80_000
	minBirth   = 10_000 // in 1927; a shorter number may be a year
	unixSerial = 25_569
	shift1904  = 1_462
)

var (
	errDate = errors.New("is not a date such as 2027-03-20")
	// ErrDateOrder marks a date such as 01/02/2027.
	ErrDateOrder = errors.New("could have the day or the month first; write it as 2027-03-20")

	midnight  = regexp.MustCompile(`[ t](0?0:00(:00(\.0+)?)?z?|12:00(:00)? am)$`)
	shortYear = regexp.MustCompile(`^\d\d?[-/. ]\w+[-/. ]\d\d?$`)
	yearLast  = regexp.MustCompile(`^(\d\d?)[-/](\d\d?)[-/](\d{4})$`)
	dateForms = []string{
		"20060102", "2006-1-2", "2006/1/2", "2006.1.2", "2006年1月2日", "2006年1月2号", "2.1.2006",
		"2 Jan 2006", "2 January 2006", "2-Jan-2006", "2-Jan-06", "Jan 2, 2006", "January 2, 2006", "Jan 2 2006",
	}
)

func parseDate(text string, from1904 bool) (dictionary.Date, error) {
	date, err := parseAnyDate(text, from1904, minSerial)
	if err != nil {
		return 0, err
	}
	// Zero means no date, and no railway sells tickets for 1970.
	return max(1, date), nil
}

// ParseBirthDate reads a date from one of the grid's cells. It may be in 1970 or before, so zero is a date too.
func (g Grid) ParseBirthDate(text string) (dictionary.Date, error) {
	if shortYear.MatchString(text) {
		return 0, errors.New("needs all four digits of its year; write it as 1990-05-17")
	}
	return parseAnyDate(text, g.Date1904, minBirth)
}

func parseAnyDate(text string, from1904 bool, leastSerial int) (dictionary.Date, error) {
	text = strings.TrimSuffix(strings.TrimSpace(text), ".0")
	if serial, err := strconv.Atoi(text); err == nil && serial >= leastSerial && serial <= maxSerial {
		if from1904 {
			serial += shift1904
		}
		return dictionary.Date(serial - unixSerial), nil
	}
	if strings.Contains(text, ":") {
		text = midnight.ReplaceAllString(text, "")
	}
	if m := yearLast.FindStringSubmatch(text); m != nil {
		dayFirst, dayErr := parseAnyDate(m[3]+"-"+m[2]+"-"+m[1], false, leastSerial)
		monthFirst, monthErr := parseAnyDate(m[3]+"-"+m[1]+"-"+m[2], false, leastSerial)
		switch {
		case dayErr != nil:
			return monthFirst, monthErr
		case monthErr == nil && monthFirst != dayFirst:
			return 0, ErrDateOrder
		}
		return dayFirst, nil
	}
	for _, form := range dateForms {
		if t, err := time.Parse(form, text); err == nil {
			return dictionary.DateOf(t), nil
		}
	}
	return 0, errDate
}
