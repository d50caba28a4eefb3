package gtfs

import (
	"cmp"
	"maps"
	"slices"

	"railpool/dictionary"
	"railpool/internal/rail/money"
)

// zoneFare is a fare of the older fare files.
type zoneFare struct {
	price   money.Amount
	agency  string
	seconds int32 // for which its ticket is valid; 0 for any time
}

// zoneKey is what a fare rule asks of a ride. Blank matches anything.
type zoneKey struct{ route, origin, destination string }

// zoneRules holds, for each key and fare, the zones that a ride must pass: all
// of them and no others. The zone "" stands for a rule that names none.
type zoneRules map[zoneKey]map[*zoneFare]map[string]bool

func (z zoneRules) add(key zoneKey, fare *zoneFare, contains string) {
	if z[key] == nil {
		z[key] = map[*zoneFare]map[string]bool{}
	}
	if z[key][fare] == nil {
		z[key][fare] = map[string]bool{}
	}
	z[key][fare][contains] = true
}

func (f *feed) readZoneFares() pricer {
	fares := map[string]*zoneFare{}
	t := f.open("fare_attributes.txt", "fare_id price currency_type", "agency_id transfers transfer_duration")
	for row := range t.Rows(f.draft) {
		fare := &zoneFare{price: f.price(row, "price", "currency_type"), agency: row.Raw("agency_id")}
		// Where a fare allows transfers, its duration limits only those.
		if row.Int("transfers", -1) == 0 {
			fare.seconds = int32(row.Int("transfer_duration", 0))
		} else if t.Has("transfers") {
			f.noteOnce("fares that allow transfers are charged again for each ride of a journey with a change")
		}
		if id, ok := newID(row, "fare_id", fares); ok {
			fares[id] = fare
		}
	}
	if len(fares) == 0 {
		return nil
	}
	rules, everywhere := zoneRules{}, maps.Clone(fares)
	for row := range f.rows("fare_rules.txt", "fare_id", "route_id origin_id destination_id contains_id") {
		if fare, ok := find(row, "fare_id", fares, "fare_attributes.txt"); ok {
			if id := row.Raw("route_id"); id != "" && f.routes[id] == nil {
				f.tally("fare_rules.txt names routes that are not in routes.txt", id)
			}
			rules.add(zoneKey{row.Raw("route_id"), row.Raw("origin_id"), row.Raw("destination_id")}, fare, row.Raw("contains_id"))
			delete(everywhere, row.Raw("fare_id"))
		}
	}
	for _, fare := range everywhere {
		rules.add(zoneKey{}, fare, "")
	}
	return rules.cheapest
}

func (z zoneRules) cheapest(r ride, _ dictionary.Date) (price money.Amount) {
	for _, key := range keysOf(r, r[0].route) {
		for fare := range z[key] {
			if fare.seconds > 0 && r.arrives()-r.departs() > fare.seconds {
				continue
			}
			if !slices.ContainsFunc(r, func(l leg) bool { return !z.holds(fare, r, l.route) }) {
				price = cheaper(price, fare.price)
			}
		}
	}
	return price
}

// holds reports whether a fare is good for a ride, as far as that is on one route.
func (z zoneRules) holds(fare *zoneFare, r ride, on *route) bool {
	if fare.agency != "" && on.agency != "" && fare.agency != on.agency {
		return false
	}
	for _, key := range keysOf(r, on) {
		if zones := z[key][fare]; zones != nil && (zones[""] || passesExactly(r, zones)) {
			return true
		}
	}
	return false
}

// keysOf returns the keys of the rules that a ride on a route matches.
func keysOf(r ride, on *route) [8]zoneKey {
	from, to := r.from().fareZone(), r.to().fareZone()
	return [...]zoneKey{{on.id, from, to}, {on.id, from, ""}, {on.id, "", to}, {on.id, "", ""}, {"", from, to}, {"", from, ""}, {"", "", to}, {}}
}

func (s *stopTime) fareZone() string { return cmp.Or(s.stop.fareZone, s.stop.root.fareZone) }

func passesExactly(r ride, zones map[string]bool) bool {
	var passed []string
	for _, l := range r {
		for i := range l.times {
			if zone := l.times[i].fareZone(); zone != "" && !slices.Contains(passed, zone) {
				if !zones[zone] {
					return false
				}
				passed = append(passed, zone)
			}
		}
	}
	return len(passed) == len(zones)
}
