package gtfs

import (
	"time"

	"railpool/dictionary"
	"railpool/dictionary/table"
)

// The values of transfer_type.
const (
	recommended = iota
	timed
	minimumTime
	impossible
	inSeat
	reboard
)

// side is the arrivals or the departures that a transfer is about. Its nil fields match anything.
type side struct {
	leaving bool
	station *dictionary.StationDraft
	stop    *stop // nil for the whole station
	route   *route
	trip    *trip
}

type transferRow struct {
	at       dictionary.Position
	from, to side
	kind     dictionary.TransferKind
	least    time.Duration
}

// transfers gathers the feed's rules. A side that is less than a whole station becomes a group of calls.
type transfers struct {
	rows   []transferRow
	inSeat []transferRow     // these become links
	apart  map[[2]*trip]bool // passengers may not stay aboard from the one to the other
	groups map[side]*group
}

type group struct {
	name string
	used bool // some call is in it
}

func (f *feed) readTransfers() *transfers {
	t := &transfers{apart: map[[2]*trip]bool{}, groups: map[side]*group{}}
	const columns = "from_stop_id to_stop_id from_route_id to_route_id from_trip_id to_trip_id min_transfer_time"
	for row := range f.rows("transfers.txt", "transfer_type", columns) {
		kind, seconds := row.Int("transfer_type", recommended), min(secondsPerDay, row.Int("min_transfer_time", -1))
		if kind > reboard {
			f.tally("transfers of an unknown transfer_type are ignored", row.Raw("transfer_type"))
			continue
		}
		from, fromOK := f.side(row, "from", kind)
		to, toOK := f.side(row, "to", kind)
		if !fromOK || !toOK {
			continue
		}
		r := transferRow{row.At, from, to, dictionary.Allowed, time.Duration(max(0, seconds)) * time.Second}
		switch {
		case kind == inSeat:
			r.kind, r.least = dictionary.StayAboard, 0
			t.inSeat = append(t.inSeat, r)
			continue
		case kind == impossible:
			r.kind, r.least = dictionary.Forbidden, dictionary.UsualWait
		case seconds < 0 && (kind == recommended || kind == minimumTime):
			r.least = dictionary.UsualWait
		}
		if kind == impossible || kind == reboard {
			t.apart[[2]*trip{from.trip, to.trip}] = true
		}
		if r.isWalk() { // the longest of these stands for the platforms that have none
			from.station.Transfer = max(from.station.Transfer, (r.least + time.Minute - 1).Truncate(time.Minute))
		}
		t.add(r)
	}
	return t
}

// side reads one end of a transfer, and reports whether any train can be meant.
func (f *feed) side(row *table.Row, end string, kind int) (s side, ok bool) {
	stopID, routeID, tripID := row.Raw(end+"_stop_id"), row.Raw(end+"_route_id"), row.Raw(end+"_trip_id")
	s = side{leaving: end == "to", stop: f.stops[stopID], route: f.routes[routeID], trip: f.trips[tripID]}
	switch {
	case stopID != "" && s.stop == nil || routeID != "" && s.route == nil || tripID != "" && s.trip == nil:
		f.tally("transfers that name a stop, route or trip which the feed lacks are ignored", row.At.String())
		return s, false
	case kind >= inSeat && s.trip == nil || s.stop == nil && s.trip == nil:
		f.tally("transfers that lack a stop or trip which their type needs are ignored", row.At.String())
		return s, false
	case s.trip != nil && s.trip.leftOut:
		return s, false
	case s.stop != nil:
		s.station = s.stop.root.station
	case s.leaving:
		s.station = s.trip.first().station()
	default:
		s.station = s.trip.last().station()
	}
	if s.trip != nil {
		s.route = nil
	}
	if s.stop != nil && s.stop == s.stop.root && !s.stop.shared {
		s.stop = nil
	}
	return s, s.station != nil
}

// isWalk reports whether the row gives the time for a change within a station, whatever the trains.
func (r *transferRow) isWalk() bool {
	return r.from.station == r.to.station && r.kind == dictionary.Allowed && r.from.weight()+r.to.weight() == 0
}

// weight ranks a side as the specification does: a trip counts for more than two routes.
func (s side) weight() int {
	switch {
	case s.trip != nil:
		return 3
	case s.route != nil:
		return 1
	}
	return 0
}

// depth says how closely a side names its place.
func (s side) depth() int {
	if s.stop == nil {
		return 0
	}
	if s.stop == s.stop.root {
		return 1
	}
	return 2
}
