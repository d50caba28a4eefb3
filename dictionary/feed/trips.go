package feed

import (
	"strconv"
	"strings"

	"railpool/dictionary"
)

// trip is a train on the dates that have one conversion.
type trip struct {
	*dictionary.Train
	conversion
	id      string
	route   *route
	service *service
}

func (e *export) planTrips() {
	e.routeByID, e.serviceByDates = map[string]*route{}, map[string]*service{}
	for _, t := range e.Trains {
		dates := e.clip(t.Calendar)
		if !dates.RunsAfter(e.First - 1) {
			continue
		}
		e.trains = append(e.trains, t)
		on := e.routeOf(t)
		for c, served := range conversions(t, dates, e.Horizon, e.Zone) {
			e.trips = append(e.trips, &trip{t, c, c.tripID(t), on, e.serviceOf(served)})
		}
	}
}

func (t *trip) terminus() string { return t.Calls[len(t.Calls)-1].Station }

func (e *export) writeTrips() {
	e.file("trips.txt", "route_id service_id trip_id trip_short_name trip_headsign "+
		"railpool_train railpool_variant railpool_consist railpool_tariff railpool_mode railpool_timezone railpool_days", func(write writeRow) {
		for _, t := range e.trips {
			consist, tariff := t.Equipment()
			write(t.route.id, t.service.id, t.id, t.Calls[0].Number, t.terminus(),
				t.FullName(), t.Variant, consist, tariff, string(t.Mode), dictionary.ZoneName(t.Zone, e.Zone), strconv.Itoa(int(t.days)))
		}
	})
	e.file("stop_times.txt", "trip_id stop_sequence stop_id arrival_time departure_time pickup_type drop_off_type stop_headsign "+
		"railpool_km railpool_number railpool_route railpool_groups", func(write writeRow) {
		for _, t := range e.trips {
			for i, call := range t.Calls {
				write(t.id, strconv.Itoa(Sequence(i)), e.stopOf[call.Station].id, clock(call.Arrive+t.seconds), clock(call.Depart+t.seconds),
					flag(!call.Board), flag(!call.Alight), t.headsign(i),
					call.Distance(), t.NewNumber(i), t.NewRoute(i), strings.Join(t.OwnGroups(i), " "))
			}
		}
	})
}

// headsign shows a number that the train takes on the way, since a trip has only one.
func (t *trip) headsign(call int) string {
	if number := t.Calls[call].Number; number != t.Calls[0].Number {
		return t.terminus() + " (" + number + ")"
	}
	return ""
}

// clock writes a time with its seconds, and with hours that may pass 24.
func clock(seconds int32) string {
	if seconds%60 == 0 {
		return dictionary.Offset(seconds) + ":00"
	}
	return dictionary.Offset(seconds)
}

func flag(set bool) string {
	if set {
		return "1"
	}
	return "0"
}
