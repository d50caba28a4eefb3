package dictionarytest

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// Planner reads a GTFS feed as a journey planner does: by the specification's own files and columns alone.
// It shares no code with railpool's reader or writer, and relies on sorted stop times.
type Planner struct {
	t       testing.TB
	archive *zip.Reader
	zone    *time.Location

	stops, trips, times, weekly, special map[string][]record
}

// PlannedCall is a trip's call on one date.
type PlannedCall struct {
	Sequence, StopID, Station string
	Arrives, Departs          int64 // in Unix seconds
	Board, Alight             bool
}

// NewPlanner opens a feed, and fails unless its keys are unique and all that it refers to is there.
func NewPlanner(t testing.TB, data []byte) *Planner {
	t.Helper()
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	require.NoError(t, err)
	p := &Planner{t: t, archive: archive}
	p.stops, p.trips, p.times = p.group("stops.txt", "stop_id"), p.group("trips.txt", "trip_id"), p.group("stop_times.txt", "trip_id")
	p.weekly, p.special = p.group("calendar.txt", "service_id"), p.group("calendar_dates.txt", "service_id", "date")
	p.zone, err = time.LoadLocation(p.Rows("agency.txt", "agency_timezone")[0])
	require.NoError(t, err)
	p.checkKeys()
	p.checkReferences()
	return p
}

func (p *Planner) group(file string, columns ...string) map[string][]record {
	if _, err := fs.Stat(p.archive, file); err != nil {
		return nil
	}
	return groupRecords(p.t, p.archive, file, columns)
}

// Rows returns some columns of a file's rows, with | between them.
func (p *Planner) Rows(file string, columns ...string) (rows []string) {
	for _, r := range p.group(file)[""] {
		cells := make([]string, len(columns))
		for i, column := range columns {
			cells[i] = r[column]
		}
		rows = append(rows, strings.Join(cells, "|"))
	}
	return rows
}

func (p *Planner) checkKeys() {
	for file, key := range map[string]string{
		"stops.txt": "stop_id", "routes.txt": "route_id", "trips.txt": "trip_id", "stop_times.txt": "trip_id stop_sequence",
		"calendar.txt": "service_id", "calendar_dates.txt": "service_id date", "fare_attributes.txt": "fare_id",
		"fare_rules.txt": "route_id origin_id destination_id", "translations.txt": "language record_id",
		"transfers.txt": "from_stop_id to_stop_id from_trip_id to_trip_id",
	} {
		seen := map[string]bool{}
		for _, row := range p.Rows(file, strings.Fields(key)...) {
			require.False(p.t, seen[row], "%s has %s twice", file, row)
			seen[row] = true
		}
	}
}

func (p *Planner) checkReferences() {
	known := map[string]bool{}
	for file, key := range map[string]string{
		"agency.txt": "agency", "stops.txt": "stop zone", "routes.txt": "route", "trips.txt": "trip",
		"calendar.txt": "service", "calendar_dates.txt": "service", "fare_attributes.txt": "fare",
	} {
		for kind := range strings.FieldsSeq(key) {
			for _, id := range p.Rows(file, kind+"_id") {
				known[kind+" "+id] = true
			}
		}
	}
	known["trip "] = true // a transfer need not name one
	for file, references := range map[string]string{
		"routes.txt": "agency_id=agency", "trips.txt": "route_id=route service_id=service", "stop_times.txt": "trip_id=trip stop_id=stop",
		"fare_rules.txt": "fare_id=fare route_id=route origin_id=zone destination_id=zone", "translations.txt": "record_id=stop",
		"transfers.txt": "from_stop_id=stop to_stop_id=stop from_trip_id=trip to_trip_id=trip",
	} {
		for reference := range strings.FieldsSeq(references) {
			column, kind, _ := strings.Cut(reference, "=")
			for _, id := range p.Rows(file, column) {
				require.True(p.t, known[kind+" "+id], "%s: there is no %s %q", file, kind, id)
			}
		}
	}
}

// Trips returns the trips that run on a service date, which is written as 20270320.
func (p *Planner) Trips(date string) (ids []string) {
	day := p.midnight(date).Add(12 * time.Hour).Weekday()
	for id, trip := range p.trips {
		if serves(p.weekly[trip[0]["service_id"]], p.special[trip[0]["service_id"]+date], date, day) {
			ids = append(ids, id)
		}
	}
	return ids
}

// midnight returns noon less twelve hours.
func (p *Planner) midnight(date string) time.Time {
	noon, err := time.ParseInLocation("20060102 15", date+" 12", p.zone)
	require.NoError(p.t, err)
	return noon.Add(-12 * time.Hour)
}

// Calls returns a trip's calls on a service date.
func (p *Planner) Calls(trip, date string) (calls []PlannedCall) {
	midnight := p.midnight(date)
	for _, r := range p.times[trip] {
		calls = append(calls, PlannedCall{
			r["stop_sequence"], r["stop_id"], p.stops[r["stop_id"]][0]["stop_name"],
			after(p.t, midnight, r["arrival_time"]).Unix(), after(p.t, midnight, r["departure_time"]).Unix(),
			r["pickup_type"] != "1", r["drop_off_type"] != "1",
		})
	}
	return calls
}

func serves(weekly, exceptions []record, date string, day time.Weekday) (runs bool) {
	for _, service := range weekly {
		runs = service[strings.ToLower(day.String())] == "1" && service["start_date"] <= date && date <= service["end_date"]
	}
	for _, exception := range exceptions {
		runs = exception["exception_type"] == "1"
	}
	return runs
}

func after(t testing.TB, midnight time.Time, clock string) time.Time {
	offset, err := time.ParseDuration(strings.Replace(strings.Replace(clock, ":", "h", 1), ":", "m", 1) + "s")
	if err != nil || offset < 0 {
		require.Fail(t, "a time is not HH:MM:SS", clock)
	}
	return midnight.Add(offset)
}
