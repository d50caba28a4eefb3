package feed

import (
	"iter"
	"time"

	"railpool/dictionary"
)

// conversion writes a run in the feed's one zone. A train of another zone has several in a year if
// the two zones change their clocks differently, and is a trip for each.
type conversion struct {
	days    dictionary.Date // from the service date to the run's start date
	seconds int32           // to add to each of the train's times
}

// convert keeps the start date as the service date, unless the run leaves before that has begun in the feed's zone.
func convert(t *dictionary.Train, start dictionary.Date, zone *time.Location) (c conversion) {
	if t.Zone.String() == zone.String() {
		return c
	}
	feed := dictionary.Train{Zone: zone}
	for ; ; c.days++ {
		c.seconds = int32(t.Origin(start) - feed.Origin(start-c.days))
		if t.Calls[0].Arrive+c.seconds >= 0 {
			return c
		}
	}
}

// conversions yields each conversion that a train has on its dates within a horizon, with the service dates of that trip.
func conversions(t *dictionary.Train, dates dictionary.Calendar, h Horizon, zone *time.Location) iter.Seq2[conversion, dictionary.Calendar] {
	return func(yield func(conversion, dictionary.Calendar) bool) {
		if t.Zone.String() == zone.String() {
			yield(conversion{}, dates)
			return
		}
		var inOrder []conversion
		served := map[conversion]map[dictionary.Date]bool{}
		for start := h.First; start <= h.Last; start++ {
			if !dates.Has(start) {
				continue
			}
			c := convert(t, start, zone)
			if served[c] == nil {
				served[c], inOrder = map[dictionary.Date]bool{}, append(inOrder, c)
			}
			served[c][start-c.days] = true
		}
		for _, c := range inOrder {
			if !yield(c, dictionary.CalendarOf(h.First-c.days, h.Last, func(date dictionary.Date) bool { return served[c][date] })) {
				return
			}
		}
	}
}
