package dictionary

import (
	"fmt"
	"math"
	"slices"
)

// Period is the dates on which a timetable's trains start.
type Period struct {
	First   Date    `json:"first_date,omitzero"` // the first day on which a train starts; absent if some train has no first date
	Last    Date    `json:"last_date,omitzero"`  // the last such day; absent if some train has no last date
	Warning Warning `json:"warning,omitempty"`   // no train starts today or later, or none in the sale window
}

// Warning says why a valid timetable would put nothing on sale.
type Warning string

// The warnings.
const (
	Expired     Warning = "expired"
	NotInWindow Warning = "not_in_window"
)

// never is after every date.
const never Date = math.MaxInt32

// Warning judges the timetable for a sale window of some days from today. It is empty if a train starts in that window.
func (d *Dictionary) Warning(today Date, days int) Warning {
	next := never
	for _, t := range d.Trains {
		next = min(next, t.Calendar.next(today))
	}
	switch {
	case next == never:
		return Expired
	case next >= today+Date(days):
		return NotInWindow
	}
	return ""
}

// Explain puts the warning into words, or returns nothing if there is none.
func (p Period) Explain() string {
	switch {
	case p.Warning == Expired && p.Last != 0:
		return fmt.Sprintf("the timetable has expired: its last train starts on %s", p.Last)
	case p.Warning == Expired:
		return "the timetable has no train that runs on any date"
	case p.Warning == NotInWindow:
		return "no train of the timetable starts within the sale window, so it puts nothing on sale yet"
	}
	return ""
}

func (p Period) dates() string {
	switch {
	case p.First != 0 && p.Last != 0:
		return fmt.Sprintf("from %s to %s", p.First, p.Last)
	case p.First != 0:
		return "from " + p.First.String()
	case p.Last != 0:
		return "until " + p.Last.String()
	}
	return ""
}

func (d *Dictionary) period() Period {
	first, last := never, Date(0)
	for _, t := range d.Trains {
		c := &t.Calendar
		if c.First == 0 && c.Weekdays != 0 {
			first = 0
		}
		first, last = min(first, c.next(0)), max(last, c.last())
	}
	if first == never {
		first = 0
	}
	if last == never {
		last = 0
	}
	return Period{First: first, Last: last}
}

// RunsAfter reports whether the calendar has a date later than one.
func (c *Calendar) RunsAfter(date Date) bool { return c.next(date+1) != never }

// next returns the calendar's first date from one on, or never.
func (c *Calendar) next(from Date) Date {
	next := never
	if i, _ := slices.BinarySearch(c.Added, from); i < len(c.Added) {
		next = c.Added[i]
	}
	for date := max(from, c.First); c.Weekdays != 0 && date < next && (c.Last == 0 || date <= c.Last); date++ {
		if c.Has(date) {
			return date
		}
	}
	return next
}

// last returns the calendar's last date: never if it has no end, and 0 if it is empty.
func (c *Calendar) last() (last Date) {
	if c.Last == 0 && c.Weekdays != 0 {
		return never
	}
	if len(c.Added) > 0 {
		last = c.Added[len(c.Added)-1]
	}
	for date := c.Last; c.Weekdays != 0 && date > last && date >= c.First; date-- {
		if c.Has(date) {
			return date
		}
	}
	return last
}
