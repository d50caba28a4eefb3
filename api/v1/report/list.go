package report

import (
	"cmp"
	"context"
	"io"
	"time"

	"railpool/dictionary"
	"railpool/internal/kit/fault"
)

// Days is embedded in the query of each report on some days of the railway's clock.
type Days struct {
	Date string `query:"date" doc:"The first day, such as 2027-03-20; today by default"`
	To   string `query:"to" doc:"The last day; the first by default"`
}

// Period is the days that a report covers.
type Period struct {
	Date dictionary.Date `json:"date"`
	To   dictionary.Date `json:"to"`
}

func (d Days) resolve(now time.Time) (p Period, err error) {
	if p.Date, err = dictionary.ParseDate(cmp.Or(d.Date, dictionary.DateOf(now).String())); err != nil {
		return p, fault.Field("date", "%v", err)
	}
	if p.To, err = dictionary.ParseDate(cmp.Or(d.To, p.Date.String())); err != nil {
		return p, fault.Field("to", "%v", err)
	} else if p.To < p.Date {
		return p, fault.Field("to", "must not be before %s", p.Date).Because(fault.BadRange)
	}
	return p, nil
}

// bounds returns the moments at which the period begins and ends, in the zone of now.
func (p Period) bounds(now time.Time) (from, until time.Time) {
	return p.Date.At(0, now.Location()), (p.To + 1).At(0, now.Location())
}

func (p Period) title(name string) string {
	return name + "-" + p.Date.Compact() + "-" + p.To.Compact()
}

// List is a report that may be too long to hold: it is read a page at a time, or written out as it is read.
type List[V any] struct {
	Name     string // of its file
	headings []any
	cells    func(V) []any
	// read yields each line after a cursor, with its own.
	read func(ctx context.Context, after string, yield func(V, string) bool) error
}

// Page returns up to limit lines, and the cursor of the next page or "".
func (l *List[V]) Page(ctx context.Context, after string, limit int) (lines []V, next string, err error) {
	lines = []V{}
	err = l.read(ctx, after, func(line V, cursor string) bool {
		if len(lines) == limit {
			next = after
			return false
		}
		lines, after = append(lines, line), cursor
		return true
	})
	return lines, next, err
}

// WriteCSV writes the whole list, and refuses one of more than most lines unless that is zero.
func (l *List[V]) WriteCSV(ctx context.Context, w io.Writer, most int) (err error) {
	var tooMany error
	unwritten := writeRows(w, func(row func(...any)) {
		row(l.headings...)
		lines := 0
		err = l.read(ctx, "", func(line V, _ string) bool {
			if lines++; most > 0 && lines > most {
				tooMany = fault.Field("to", "there are over %d rows: choose fewer days, or use the command", most).Because(fault.TooManyRows, "most", most)
				return false
			}
			row(l.cells(line)...)
			return true
		})
	})
	return cmp.Or(err, tooMany, unwritten)
}
