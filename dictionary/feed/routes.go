package feed

import (
	"cmp"
	"strconv"
	"unicode/utf8"

	"railpool/dictionary"
)

// maxShortName is the longest route_short_name that GTFS advises.
const maxShortName = 12

// route is the trains of one mode that start on a named route, or the variants of a train that names none.
type route struct {
	id, name string
	mode     dictionary.Mode
	trains   []*dictionary.Train
}

// routeTypes has the extended types, which are a common addition to GTFS, for the last three modes. GTFS itself has none for them.
var routeTypes = map[dictionary.Mode]int{
	dictionary.Tram: 0, dictionary.Metro: 1, dictionary.Rail: 2, dictionary.Bus: 3, dictionary.Ferry: 4,
	dictionary.CableCar: 6, dictionary.Funicular: 7, dictionary.Trolleybus: 11, dictionary.Monorail: 12,
	dictionary.Air: 1100, dictionary.Taxi: 1500, dictionary.OtherMode: 1700,
}

func (e *export) routeOf(t *dictionary.Train) *route {
	name, mode := cmp.Or(t.Route(0), t.Name), cmp.Or(t.Mode, dictionary.Rail)
	id := string(mode) + ":" + identifier(name)
	if e.routeByID[id] == nil {
		e.routeByID[id] = &route{id: id, name: name, mode: mode}
		e.routes = append(e.routes, e.routeByID[id])
	}
	e.routeByID[id].trains = append(e.routeByID[id].trains, t)
	return e.routeByID[id]
}

func (e *export) writeRoutes() {
	e.file("routes.txt", "route_id agency_id route_short_name route_long_name route_type", func(write writeRow) {
		for _, r := range e.routes {
			short, long := r.name, ""
			if utf8.RuneCountInString(r.name) > maxShortName {
				short, long = "", r.name
			}
			write(r.id, agencyID, short, long, strconv.Itoa(routeTypes[r.mode]))
		}
	})
}
