package remainpool

import (
	"strings"
	"time"

	"railpool/dictionary"
	"railpool/internal/kit/fault"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/pricing"
	"railpool/internal/rail/rules"
)

// Query asks for the rides between two places. Zero fields filter nothing.
type Query struct {
	From, To string          // station names or codes
	City     bool            // each stands for all the stations of its city, and may be a city's name
	Date     dictionary.Date // of boarding
	Buyer    inventory.Buyer
	Party    int // how many travel together; a class with fewer places gets alternatives that seat them all

	Kinds         []string // beginnings of train numbers, such as G or K9
	Class         string
	After, Before *rules.TimeOfDay // of departure, inclusive; the range may span midnight
	Available     bool             // only trains with places that the party can have now
	Sort          Sort

	// A preview tries other prices, or another load. It is never answered from the recent answers.
	Prices *pricing.List
	Load   *int
}

// Sort is what an answer is ordered by, least first.
type Sort string

// The orders.
const (
	ByDeparture Sort = "departure"
	ByArrival   Sort = "arrival"
	ByDuration  Sort = "duration"
	ByPrice     Sort = "price" // of the cheapest class that passes the filters
)

func (s Sort) check() error {
	switch s {
	case "", ByDeparture, ByArrival, ByDuration, ByPrice:
		return nil
	}
	return fault.Field("sort", "must be departure, arrival, duration or price")
}

// seats reports whether a number of places will do.
func (q *Query) seats(places int) bool { return places >= max(q.Party, 1) }

func (q *Query) wantsKind(number string) bool {
	for _, kind := range q.Kinds {
		if len(number) >= len(kind) && strings.EqualFold(number[:len(kind)], kind) {
			return true
		}
	}
	return len(q.Kinds) == 0
}

func (q *Query) wantsDeparture(t *trip) bool {
	if q.After == nil && q.Before == nil {
		return true
	}
	hour, minute, _ := time.Unix(t.departs, 0).In(t.from().Zone).Clock()
	at := rules.TimeOfDay(time.Duration(hour)*time.Hour + time.Duration(minute)*time.Minute)
	after, before := q.After == nil || at >= *q.After, q.Before == nil || at <= *q.Before
	if q.After != nil && q.Before != nil && *q.After > *q.Before {
		return after || before
	}
	return after && before
}

func (q *Query) wantsClass(name string) bool {
	return q.Class == "" || strings.EqualFold(q.Class, name)
}
