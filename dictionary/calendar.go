package dictionary

import (
	"maps"
	"slices"
	"strings"
	"time"
)

// Weekdays is a set of days of the week, one bit for each time.Weekday.
type Weekdays uint8

// Daily is every day of the week.
const Daily Weekdays = 1<<7 - 1

// Has reports whether the day is in the set.
func (w Weekdays) Has(day time.Weekday) bool { return w&(1<<day) != 0 }

// String writes the set as "daily", "none" or "mon wed fri".
func (w Weekdays) String() string {
	switch w {
	case Daily:
		return "daily"
	case 0:
		return "none"
	}
	var names []string
	for n := range time.Weekday(7) {
		if day := (n + time.Monday) % 7; w.Has(day) {
			names = append(names, strings.ToLower(day.String()[:3]))
		}
	}
	return strings.Join(names, " ")
}

// Calendar says on which dates a train starts.
type Calendar struct {
	First, Last    Date // zero leaves that end open
	Weekdays       Weekdays
	Added, Removed []Date // sorted; these win over the weekly pattern
}

// CalendarOf writes the dates from first to last that pass a test as the weekdays on which they mostly fall, with exceptions.
func CalendarOf(first, last Date, has func(Date) bool) Calendar {
	c := Calendar{First: first, Last: last}
	for c.First < c.Last && !has(c.First) {
		c.First++
	}
	for c.First < c.Last && !has(c.Last) {
		c.Last--
	}
	var lead [7]int
	for date := c.First; date <= c.Last; date++ {
		if has(date) {
			lead[date.Weekday()]++
		} else {
			lead[date.Weekday()]--
		}
	}
	for day := range lead {
		if lead[day] > 0 {
			c.Weekdays |= 1 << day
		}
	}
	for date := c.First; date <= c.Last; date++ {
		if usual := c.Weekdays.Has(date.Weekday()); has(date) && !usual {
			c.Added = append(c.Added, date)
		} else if usual && !has(date) {
			c.Removed = append(c.Removed, date)
		}
	}
	return c
}

// Has reports whether the date is in the calendar.
func (c *Calendar) Has(date Date) bool {
	if date >= c.First && (c.Last == 0 || date <= c.Last) && c.Weekdays.Has(date.Weekday()) {
		_, removed := slices.BinarySearch(c.Removed, date)
		return !removed
	}
	_, added := slices.BinarySearch(c.Added, date)
	return added
}

// Except returns the calendar with some dates set to run or not. It keeps only
// the exceptions that change something, so that equal calendars are written alike.
func (c *Calendar) Except(runs map[Date]bool) Calendar {
	if len(runs) == 0 {
		return *c
	}
	all := maps.Clone(runs)
	for _, date := range slices.Concat(c.Added, c.Removed) {
		if _, set := all[date]; !set {
			all[date] = c.Has(date)
		}
	}
	weekly := Calendar{First: c.First, Last: c.Last, Weekdays: c.Weekdays}
	result := weekly
	for _, date := range slices.Sorted(maps.Keys(all)) {
		switch usual := weekly.Has(date); {
		case all[date] && !usual:
			result.Added = append(result.Added, date)
		case !all[date] && usual:
			result.Removed = append(result.Removed, date)
		}
	}
	return result
}

// Overlap returns a date that is in both calendars, if there is one.
func (c *Calendar) Overlap(other *Calendar) (Date, bool) {
	for _, added := range [][]Date{c.Added, other.Added} {
		for _, date := range added {
			if c.Has(date) && other.Has(date) {
				return date, true
			}
		}
	}
	if c.Weekdays&other.Weekdays == 0 {
		return 0, false
	}
	// Each removed date can put the first shared one off by at most a week.
	first := max(c.First, other.First)
	last := first + Date(7*(1+len(c.Removed)+len(other.Removed)))
	for _, end := range []Date{c.Last, other.Last} {
		if end != 0 {
			last = min(last, end)
		}
	}
	for date := first; date <= last; date++ {
		if c.Has(date) && other.Has(date) {
			return date, true
		}
	}
	return 0, false
}
