package feed

import (
	"time"

	"railpool/dictionary"
)

// stop is a station at which some trip calls. It is its own fare zone.
type stop struct {
	*dictionary.Station
	id   string
	zone *time.Location // in which its calls are shown, or the feed's if they differ
}

func (e *export) planStops() {
	zones := map[string]*time.Location{}
	for _, t := range e.trains {
		for _, call := range t.Calls {
			if zone := zones[call.Station]; zone == nil {
				zones[call.Station] = call.Zone
			} else if zone.String() != call.Zone.String() {
				zones[call.Station] = e.Zone
			}
		}
	}
	e.stopOf = make(map[string]*stop, len(zones))
	for _, s := range e.Stations {
		if zone := zones[s.Name]; zone != nil {
			e.stopOf[s.Name] = &stop{s, StopID(s), zone}
			e.stops = append(e.stops, e.stopOf[s.Name])
		}
	}
}

func (e *export) writeStops() {
	var unplaced []string
	e.file("stops.txt", "stop_id stop_code stop_name stop_lat stop_lon zone_id stop_timezone", func(write writeRow) {
		for _, s := range e.stops {
			if s.Coordinates.IsZero() {
				unplaced = append(unplaced, s.Name)
			}
			lat, lon := s.Coordinates.Degrees()
			write(s.id, s.Code, s.Name, lat, lon, s.id, dictionary.ZoneName(s.zone, e.Zone))
		}
	})
	if unplaced != nil {
		e.note("the feed is not valid GTFS until stations.csv gives lat and lon for %s", dictionary.Examples(unplaced))
	}
	e.file("translations.txt", "table_name field_name language translation record_id", func(write writeRow) {
		for _, s := range e.stops {
			for i, other := range s.Names {
				if other.Language != "" && (i == 0 || other.Language != s.Names[i-1].Language) {
					write("stops", "stop_name", other.Language, other.Name, s.id)
				}
			}
		}
	})
}
