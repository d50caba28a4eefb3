package gtfs

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"railpool/dictionary"
	"railpool/dictionary/table"
)

// sameStationKm is how near two stops of one name must be to count as one station.
const sameStationKm = 0.5

type stop struct {
	at                 dictionary.Position
	id, code, name     string
	parentID, fareZone string
	zone               *time.Location
	lat, lon           float64 // NaN if not given
	areas              []string
	root               *stop // its outermost parent, or itself
	served             bool  // of a root: some trip calls there
	shared             bool  // of a root: its station has other roots too
	station            *dictionary.StationDraft
}

func (f *feed) readStops() {
	f.stops = map[string]*stop{}
	for row := range f.rows("stops.txt", "stop_id stop_name", "stop_code stop_lat stop_lon zone_id parent_station stop_timezone") {
		if id, ok := newID(row, "stop_id", f.stops); ok {
			f.stops[id] = &stop{
				at: row.At, id: id, code: row.Text("stop_code"), name: row.Text("stop_name"),
				parentID: row.Raw("parent_station"), fareZone: row.Raw("zone_id"), zone: row.Zone("stop_timezone"),
				lat: row.Float("stop_lat"), lon: row.Float("stop_lon"),
			}
		}
	}
	for _, s := range f.stops {
		// The deepest nesting is a boarding area in a platform in a station.
		s.root = s
		for depth := 0; s.root.parentID != ""; depth++ {
			parent := f.stops[s.root.parentID]
			if parent == nil || depth == 2 {
				f.draft.Problems.Add(s.at, "parent_station %q is not a station in stops.txt", s.root.parentID)
				s.root = s
				break
			}
			s.root = parent
		}
	}
}

// kmBetween returns the great-circle distance, or NaN if a stop has no position.
func kmBetween(a, b *stop) float64 {
	if a.lat == 0 && a.lon == 0 || b.lat == 0 && b.lon == 0 {
		return math.NaN()
	}
	const radians, earthKm = math.Pi / 180, 6371
	sinLat, sinLon := math.Sin((b.lat-a.lat)*radians/2), math.Sin((b.lon-a.lon)*radians/2)
	h := sinLat*sinLat + math.Cos(a.lat*radians)*math.Cos(b.lat*radians)*sinLon*sinLon
	return 2 * earthKm * math.Asin(math.Sqrt(min(1, h)))
}

func (f *feed) servedRoots() []*stop {
	roots := slices.DeleteFunc(slices.Collect(maps.Values(f.stops)), func(s *stop) bool { return !s.served })
	slices.SortFunc(roots, func(a, b *stop) int { return strings.Compare(a.id, b.id) })
	return roots
}

// nameStations makes a station of each served root. Neighbours of one name are
// its two sides; namesakes farther apart each get their identifier added.
func (f *feed) nameStations() {
	const maxNamesakes = 1000 // bounds the search for a neighbour
	namesakes := map[string][]*stop{}
	for _, s := range f.servedRoots() {
		name := cmp.Or(s.name, table.Name(s.id))
		others := namesakes[strings.ToUpper(name)]
		near := slices.IndexFunc(others[:min(len(others), maxNamesakes)], func(o *stop) bool { return kmBetween(o, s) < sameStationKm })
		if near >= 0 {
			s.station, s.shared, others[near].shared = others[near].station, true, true
			continue
		}
		s.station = &dictionary.StationDraft{At: s.at, Station: dictionary.Station{
			Name: name, Code: cmp.Or(s.code, table.Name(s.id)), SaleTime: dictionary.NoSaleTime, Zone: s.zone,
		}}
		if at := (dictionary.Coordinates{Lat: s.lat, Lon: s.lon}); at.OnEarth() {
			s.station.Coordinates = at
		}
		namesakes[strings.ToUpper(name)] = append(others, s)
	}
	for _, same := range namesakes {
		for i := 0; len(same) > 1 && i < len(same); i++ {
			same[i].station.Name += " (" + table.Name(same[i].id) + ")"
		}
	}
}

// addStations keeps a code only where it names one station.
func (f *feed) addStations() {
	var stations []*dictionary.StationDraft
	uses := map[string]int{}
	for _, s := range f.servedRoots() {
		if s.station.At == s.at {
			stations = append(stations, s.station)
			uses[strings.ToUpper(s.station.Code)]++
			uses[strings.ToUpper(s.station.Name)]++
		}
	}
	for _, station := range stations {
		if uses[strings.ToUpper(station.Code)] > 1 {
			station.Code = ""
		}
		f.draft.Stations = append(f.draft.Stations, *station)
	}
}
