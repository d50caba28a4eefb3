package gtfs

import (
	"slices"
	"strings"

	"railpool/dictionary"
	"railpool/dictionary/table"
)

// OwnPrefix begins the names of the files that railpool adds to a feed that it writes. They are those of a dictionary folder.
const OwnPrefix = "railpool_"

// IsOwn reports whether the files are a feed that railpool wrote.
func IsOwn(files *table.Files) bool {
	return files.Has("stop_times.txt") && files.Has(OwnPrefix+"settings.csv")
}

// ownTrip is a train on some of its dates. It is on all of them unless the train's zone is not the feed's.
type ownTrip struct {
	dictionary.TrainDraft
	id     string
	starts *days
	shift  int32 // what the feed has added to the train's times
}

// ReadOwn reads the trains, calls and dates of a feed that railpool wrote. Its own columns say which train each trip is,
// so no trip is named, joined or measured as those of other feeds are.
func ReadOwn(files *table.Files, draft *dictionary.Draft) {
	f := begin(files, draft)
	f.readServices()
	if draft.Unreadable || draft.Zone == nil {
		draft.Unreadable = true
		return
	}
	f.days = newDaySets(f.services)
	draft.Note("railpool wrote this feed: its stations, places, prices and transfers are those of the files %s*.csv", OwnPrefix)
	trips := f.readOwnTrips()
	f.readOwnCalls(trips)

	var trains []*ownTrip
	labelled := map[[2]string]*ownTrip{}
	for _, t := range trips {
		dictionary.SortStops(t.Stops)
		label := [2]string{t.Name, t.Variant}
		switch first := labelled[label]; {
		case first == nil:
			labelled[label], trains = t, append(trains, t)
		case first.Zone != nil && slices.EqualFunc(first.Stops, t.Stops, sameCall):
			first.starts = f.days.either(first.starts, t.starts)
		default:
			draft.Problems.Add(t.At, "trips %s and %s are one train, but are not the same calls in a zone of its own", first.id, t.id)
		}
	}
	for _, t := range trains {
		if t.Zone != nil {
			t.Calendar = f.days.calendar(t.starts)
		}
		draft.AddTrain(&t.TrainDraft)
	}
}

func sameCall(a, b dictionary.StopDraft) bool {
	return a.Station == b.Station && a.Arrive == b.Arrive && a.Depart == b.Depart && a.NoBoard == b.NoBoard && a.NoAlight == b.NoAlight
}

// verbatim returns a name as the feed has it. Row.Text would take it for a spreadsheet's cell, and drop a leading quote.
func verbatim(row *table.Row, column string) string { return table.Name(row.Raw(column)) }

func (f *feed) readOwnTrips() (trips []*ownTrip) {
	const mostDays = 2 // by which two zones' dates can differ
	ids := map[string]bool{}
	for row := range f.rows("trips.txt", "trip_id service_id railpool_train",
		"railpool_variant railpool_consist railpool_tariff railpool_mode railpool_timezone railpool_days") {
		t := &ownTrip{TrainDraft: dictionary.TrainDraft{
			At: row.At, Name: verbatim(row, "railpool_train"), Variant: verbatim(row, "railpool_variant"),
			Consist: verbatim(row, "railpool_consist"), Tariff: verbatim(row, "railpool_tariff"),
			Mode: table.Parse(row, "railpool_mode", "", dictionary.ParseMode), Zone: row.Zone("railpool_timezone"),
		}}
		later := row.Int("railpool_days", 0)
		if later > mostDays {
			row.Fail("railpool_days is more than %d", mostDays)
		}
		find(row, "service_id", f.services, "calendar.txt or calendar_dates.txt")
		served := f.days.of(row.Raw("service_id"))
		if served == f.days.none && !row.Faulty {
			row.Fail("service %q has no date", row.Raw("service_id"))
		}
		if t.id, _ = newID(row, "trip_id", ids); row.Faulty {
			f.draft.Unreadable = true // its calls and fares would each be blamed too
			continue
		}
		t.Calendar, t.starts = f.services[row.Raw("service_id")], f.days.later(served, later)
		feed, own := dictionary.Train{Zone: f.draft.Zone}, dictionary.Train{Zone: t.Zone}
		if date := f.days.firstOf(served); t.Zone != nil {
			t.shift = int32(own.Origin(date+dictionary.Date(later)) - feed.Origin(date))
		}
		ids[t.id], trips = true, append(trips, t)
	}
	if f.days.full() {
		f.draft.Abandon(dictionary.Position{File: "calendar.txt"}, "there are too many different calendars: the limit is %d MiB", maxDayBytes>>20)
	}
	return trips
}

func (f *feed) readOwnCalls(trips []*ownTrip) {
	stations, byID := map[string]string{}, make(map[string]*ownTrip, len(trips))
	for row := range f.rows("stops.txt", "stop_id stop_name", "") {
		if id, ok := newID(row, "stop_id", stations); ok {
			stations[id] = verbatim(row, "stop_name")
		}
	}
	for _, t := range trips {
		byID[t.id] = t
	}
	for row := range f.rows("stop_times.txt", "trip_id stop_sequence stop_id arrival_time departure_time",
		"pickup_type drop_off_type railpool_km railpool_number railpool_route railpool_groups") {
		if f.draft.Unreadable {
			return
		}
		t, ok := find(row, "trip_id", byID, "trips.txt")
		if !ok {
			continue
		}
		row.Need("stop_sequence")
		stop := dictionary.StopDraft{
			At: row.At, Sequence: int32(row.Int("stop_sequence", 0)), Day: dictionary.Unset, Km: row.Km("railpool_km"),
			Arrive: t.ownTime(row, "arrival_time"), Depart: t.ownTime(row, "departure_time"),
			NoBoard: f.forbidden(row, "pickup_type"), NoAlight: f.forbidden(row, "drop_off_type"),
			Number: verbatim(row, "railpool_number"), Route: verbatim(row, "railpool_route"),
			Groups: strings.Fields(verbatim(row, "railpool_groups")),
		}
		if stop.Station, ok = find(row, "stop_id", stations, "stops.txt"); ok {
			stop.Faulty = row.Faulty
			t.Stops = append(t.Stops, stop)
		}
	}
}

// ownTime returns a time in the train's zone.
func (t *ownTrip) ownTime(row *table.Row, column string) int32 {
	row.NeedValue(column)
	at := row.Time(column) - t.shift
	if at < 0 && !row.Faulty {
		row.Fail("%s is before the day on which the train starts in its own zone", column)
	}
	return at
}
