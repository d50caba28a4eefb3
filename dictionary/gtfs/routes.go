package gtfs

import (
	"slices"
	"strings"

	"railpool/dictionary"
	"railpool/dictionary/table"
)

type route struct {
	id, agency, network string
	shortName, name     string
	mode                dictionary.Mode
}

func (f *feed) readRoutes() {
	f.routes = map[string]*route{}
	for row := range f.rows("routes.txt", "route_id", "agency_id network_id route_short_name route_long_name route_type "+continuous) {
		r := &route{agency: row.Raw("agency_id"), network: row.Raw("network_id"), shortName: row.Label("route_short_name")}
		r.name = joinNames(r.shortName, row.Label("route_long_name"))
		if kind := row.Int("route_type", -1); kind >= 0 {
			r.mode = modeOf(kind)
		}
		f.noteContinuous(row)
		var ok bool
		if r.id, ok = newID(row, "route_id", f.routes); ok {
			f.routes[r.id] = r
		}
	}
}

// joinNames writes two names of one thing together, unless one holds the other.
func joinNames(a, b string) string {
	holds := func(whole, part string) bool { return part == "" || strings.Contains(" "+whole+" ", " "+part+" ") }
	switch {
	case holds(a, b):
		return a
	case holds(b, a):
		return b
	}
	return table.Label(a + " · " + b)
}

var (
	basicModes = map[int]dictionary.Mode{
		0: dictionary.Tram, 1: dictionary.Metro, 2: dictionary.Rail, 3: dictionary.Bus, 4: dictionary.Ferry, 5: dictionary.Tram,
		6: dictionary.CableCar, 7: dictionary.Funicular, 11: dictionary.Trolleybus, 12: dictionary.Monorail, 405: dictionary.Monorail,
	}
	// extendedModes are the hundreds of the extended route types, which many European feeds use.
	extendedModes = map[int]dictionary.Mode{
		1: dictionary.Rail, 2: dictionary.Bus, 3: dictionary.Rail, 4: dictionary.Metro, 5: dictionary.Metro, 6: dictionary.Metro,
		7: dictionary.Bus, 8: dictionary.Trolleybus, 9: dictionary.Tram, 10: dictionary.Ferry, 11: dictionary.Air, 12: dictionary.Ferry,
		13: dictionary.CableCar, 14: dictionary.Funicular, 15: dictionary.Taxi,
	}
)

func modeOf(routeType int) dictionary.Mode {
	if mode, ok := basicModes[routeType]; ok {
		return mode
	}
	if mode, ok := extendedModes[routeType/100]; ok {
		return mode
	}
	return dictionary.OtherMode
}

// mode is that of the trip's route, except for SNCF's coaches. Those run on rail routes, and only their stops tell them apart.
func (t *trip) mode() dictionary.Mode {
	if len(t.times) > 0 && strings.HasPrefix(t.times[0].stop.id, "StopPoint:OCECar") {
		return dictionary.Bus
	}
	return t.route.mode
}

// keepModes drops the trips that the import does not take, before they can pass a limit or add a station.
func (f *feed) keepModes() {
	f.inOrder = slices.DeleteFunc(f.inOrder, func(t *trip) bool {
		if t.leftOut = t.route != nil && !f.draft.Wants(t.mode()); t.leftOut {
			f.draft.LeaveOut(t.mode())
			return true
		}
		for i := range t.times {
			t.times[i].stop.root.served = true
		}
		return false
	})
}
