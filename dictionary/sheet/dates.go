package sheet

import (
	"errors"
	"regexp"
	"strings"

	"railpool/dictionary"
	"railpool/dictionary/table"
)

// maxListedDays bounds the dates that a list of ranges is spelled out to.
const maxListedDays = 3 * 366

var (
	listMark  = regexp.MustCompile(`[,;、\n]+`)
	rangeMark = regexp.MustCompile(`~|至|到|—+|–|\.\.| to |-+`)

	errDates = errors.New("is not running dates such as 2027-03-20, 2027-03-20~2027-04-30, a list of those, or mon-fri")
)

// calendarOf reads a train's dates from the row's columns for them.
func calendarOf(row *table.Row) dictionary.Calendar {
	given := row.Calendar()
	return table.Parse(row, dates.Name, given, func(text string) (dictionary.Calendar, error) {
		// Dates come first: a workbook's 46135 is not five weekdays. A lone digit may be a count of days.
		spans, err := parseSpans(row, text)
		if weekdays, weekdaysErr := table.ParseWeekdays(text); err != nil && weekdaysErr == nil && len(text) > 1 {
			given.Weekdays &= weekdays
			return given, nil
		} else if err != nil {
			return given, err
		}
		if len(spans) == 1 && given.First == 0 && given.Last == 0 {
			given.First, given.Last = spans[0].first, spans[0].last
			return given, nil
		}
		runs, days := map[dictionary.Date]bool{}, 0
		for _, s := range spans {
			if days += int(s.last-s.first) + 1; days > maxListedDays {
				return given, errors.New("lists more than three years of dates")
			}
			for date := s.first; date <= s.last; date++ {
				runs[date] = given.Has(date)
			}
		}
		return new(dictionary.Calendar).Except(runs), nil
	})
}

type span struct{ first, last dictionary.Date }

func parseSpans(row *table.Row, text string) ([]span, error) {
	whole, err := parseSpan(row, text)
	if err == nil {
		return []span{whole}, nil
	}
	items := listMark.Split(text, -1)
	if len(items) == 1 {
		items = strings.Fields(text)
	}
	var spans []span
	for _, item := range items {
		if strings.TrimSpace(item) == "" {
			continue
		}
		s, err := parseSpan(row, item)
		if err != nil {
			return nil, err
		}
		spans = append(spans, s)
	}
	if spans == nil {
		return nil, errDates
	}
	return spans, nil
}

// parseSpan reads a date or a range. A dash may join the range or be part of a
// date, so it tries each until both sides are dates.
func parseSpan(row *table.Row, text string) (span, error) {
	date, err := row.ParseDate(text)
	if err == nil || errors.Is(err, table.ErrDateOrder) {
		return span{date, date}, err
	}
	for _, mark := range rangeMark.FindAllStringIndex(text, 3) {
		first, firstErr := row.ParseDate(text[:mark[0]])
		last, lastErr := row.ParseDate(text[mark[1]:])
		if firstErr == nil && lastErr == nil {
			if last < first {
				return span{}, errors.New("has a range that ends before it starts")
			}
			return span{first, last}, nil
		}
	}
	return span{}, errDates
}
