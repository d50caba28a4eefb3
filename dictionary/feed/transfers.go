package feed

import (
	"cmp"
	"iter"
	"slices"
	"strconv"
	"time"

	"railpool/dictionary"
)

// maxChanges bounds each of two sets of rows: those between the stations of a city, and those that name a trip.
const maxChanges = 200_000

// The values of transfer_type that are written.
const (
	timed       = "1"
	minimumTime = "2"
	impossible  = "3"
	inSeat      = "4"
)

// change is a row of transfers.txt. A nil trip stands for all.
type change struct {
	from, to          *stop
	arriving, leaving *trip
}

// planTransfers finds the trips that each end of a rule names.
func (e *export) planTransfers() {
	named := map[dictionary.TransferEnd]bool{}
	for _, rule := range e.Transfers {
		named[rule.From], named[rule.To] = rule.From.Trains != "", rule.To.Trains != ""
	}
	e.calling = map[dictionary.TransferEnd][]*trip{}
	for _, t := range e.trips {
		for i := 0; len(named) > 0 && i < len(t.Calls); i++ {
			for _, group := range t.GroupsAt(i) {
				if end := (dictionary.TransferEnd{Station: t.Calls[i].Station, Trains: group}); named[end] {
					e.calling[end] = append(e.calling[end], t)
				}
			}
		}
	}
}

func (e *export) writeTransfers() {
	var changes []change
	for _, s := range e.stops {
		changes = append(changes, change{from: s, to: s})
	}
	for _, rule := range e.Transfers {
		if from, to := e.stopOf[rule.From.Station], e.stopOf[rule.To.Station]; from != nil && to != nil && rule.From.Trains+rule.To.Trains == "" {
			changes = append(changes, change{from: from, to: to})
		}
	}
	changes = slices.Concat(changes, e.bounded("between the stations of a city", e.acrossCities), e.bounded("for single trains", e.betweenTrips))

	e.file("transfers.txt", "from_stop_id to_stop_id from_trip_id to_trip_id transfer_type min_transfer_time", func(write writeRow) {
		written := make(map[change]bool, len(changes))
		for _, c := range changes {
			if !written[c] {
				written[c] = true
				kind, seconds := e.terms(c)
				write(c.from.id, c.to.id, c.arriving.idOrBlank(), c.leaving.idOrBlank(), kind, seconds)
			}
		}
	})
}

// bounded returns all of some changes or, if they are too many, none.
func (e *export) bounded(what string, all iter.Seq[change]) (changes []change) {
	for c := range all {
		if changes = append(changes, c); len(changes) > maxChanges {
			e.note("planners get no transfers %s: they would take more than %d rows", what, maxChanges)
			return nil
		}
	}
	return changes
}

func (e *export) acrossCities(yield func(change) bool) {
	for _, from := range e.stops {
		for _, other := range e.City(from.City) {
			if to := e.stopOf[other.Name]; to != nil && to != from && !yield(change{from: from, to: to}) {
				return
			}
		}
	}
}

// betweenTrips yields the changes that the rules for some trains are about. Where one rule names only the arriving trip and
// another only the leaving one, GTFS cannot choose between them, so that pair of trips is yielded too.
func (e *export) betweenTrips(yield func(change) bool) {
	arriving, leaving := map[change][]*trip{}, map[change][]*trip{}
	for _, rule := range e.Transfers {
		at := change{from: e.stopOf[rule.From.Station], to: e.stopOf[rule.To.Station]}
		from, to := e.calling[rule.From], e.calling[rule.To]
		switch {
		case at.from == nil || at.to == nil || from == nil && to == nil:
			continue
		case rule.To.Trains == "":
			arriving[at], to = append(arriving[at], from...), append([]*trip{nil}, leaving[at]...)
		case rule.From.Trains == "":
			leaving[at], from = append(leaving[at], to...), append([]*trip{nil}, arriving[at]...)
		}
		for _, at.arriving = range from {
			for _, at.leaving = range to {
				if !yield(at) {
					return
				}
			}
		}
	}
}

// terms asks the dictionary what holds for a change. Its first rule that fits decides, where GTFS would take the most specific.
func (e *export) terms(c change) (kind, seconds string) {
	least := cmp.Or(c.from.Transfer, e.StationTransfer)
	switch rule := e.Transfer(c.from.Name, c.arriving.groupsAt(c.from), c.to.Name, c.leaving.groupsAt(c.to)); {
	case rule == nil && c.from != c.to:
		least = e.CityTransfer
	case rule == nil:
	case rule.Kind == dictionary.Forbidden:
		return impossible, ""
	case rule.Kind == dictionary.StayAboard && c.continues():
		return inSeat, ""
	case rule.Kind == dictionary.StayAboard && rule.Least <= 0:
		return timed, ""
	case rule.Least != dictionary.UsualWait:
		least = rule.Least
	}
	return minimumTime, strconv.Itoa(int(least / time.Second))
}

// continues reports whether GTFS lets the trips be linked: the one ends where the other begins, and they have the same dates.
func (c change) continues() bool {
	return c.arriving != nil && c.leaving != nil && c.arriving != c.leaving && c.arriving.service == c.leaving.service &&
		c.arriving.terminus() == c.from.Name && c.leaving.Calls[0].Station == c.to.Name
}

func (t *trip) idOrBlank() string {
	if t == nil {
		return ""
	}
	return t.id
}

// groupsAt returns the names by which rules know the trip at a stop. Those that name no train fit a nil trip too.
func (t *trip) groupsAt(s *stop) []string {
	groups := []string{""}
	for i := 0; t != nil && i < len(t.Calls); i++ {
		if t.Calls[i].Station == s.Name {
			groups = append(groups, t.GroupsAt(i)[1:]...)
		}
	}
	return groups
}
