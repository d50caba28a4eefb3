package feed

import (
	"cmp"
	"slices"
	"time"

	"railpool/dictionary"
)

// monthsAhead is how many whole months a feed has after the present one. They cover the longest sale window.
const monthsAhead = 13

// Horizon is the first and last dates on which a feed's runs start.
type Horizon struct{ First, Last dictionary.Date }

// HorizonAt returns the horizon of a feed that is made at some time. It reaches back to every run that can still be
// travelling. It moves only with the month, so that planners do not fetch the same timetable anew each day.
func HorizonAt(now time.Time) Horizon {
	month := time.Date(now.Year(), now.Month(), 1, 0, 0, 0, 0, time.UTC)
	return Horizon{
		First: dictionary.DateOf(month) - dictionary.MaxDays - 1,
		Last:  dictionary.DateOf(month.AddDate(0, 1+monthsAhead, 0)) - 1,
	}
}

// Has reports whether a start date is within the horizon.
func (h Horizon) Has(start dictionary.Date) bool { return h.First <= start && start <= h.Last }

// clip returns the part of a calendar that is within the horizon.
func (h Horizon) clip(c dictionary.Calendar) dictionary.Calendar {
	within := func(dates []dictionary.Date) []dictionary.Date {
		return slices.DeleteFunc(slices.Clone(dates), func(date dictionary.Date) bool { return !h.Has(date) })
	}
	c.First, c.Last = max(c.First, h.First), min(cmp.Or(c.Last, h.Last), h.Last)
	if c.Last < c.First {
		c = dictionary.Calendar{Added: c.Added}
	}
	c.Added, c.Removed = within(c.Added), within(c.Removed)
	return c
}
