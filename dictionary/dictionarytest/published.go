package dictionarytest

import (
	"archive/zip"
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"railpool/dictionary"
	"railpool/dictionary/source"
)

// Published returns the path of an operator's own feed, which is no part of the
// project, or skips the test.
func Published(t testing.TB, name string) string {
	_, here, _, _ := runtime.Caller(0)
	path, err := filepath.Abs(filepath.Join(filepath.Dir(here), "..", "..", "..", "shared", "data", "gtfs", name))
	require.NoError(t, err)
	if _, err := os.Stat(path); err != nil {
		t.Skip("the feed is not here")
	}
	return path
}

// CaltrainDays are a Wednesday, a Sunday, and Independence Day, a Monday with Sunday's trains.
var CaltrainDays = []string{"2016-06-15", "2016-06-19", "2016-07-04"}

// Ride is a train between two stations.
type Ride struct{ Train, From, To string }

// Facts writes what two readings of a Ride must agree on.
func Facts(departs, arrives time.Time, price string) string {
	return departs.Format(time.RFC3339) + " " + arrives.Format(time.RFC3339) + " " + price
}

type record map[string]string

// CaltrainRides returns the rides that board on a day. It shares no code with the reader.
// It relies on what is true of this
// one feed: sorted stop times, a parent for each platform, and one fare for each route and pair of zones.
func CaltrainRides(t testing.TB, path, day string) map[Ride]string {
	archive, err := zip.OpenReader(path)
	require.NoError(t, err)
	defer archive.Close()
	group := func(file string, key ...string) map[string][]record {
		return groupRecords(t, &archive.Reader, file, key)
	}
	stops, times := group("stops.txt", "stop_id"), group("stop_times.txt", "trip_id")
	fares, rules := group("fare_attributes.txt", "fare_id"), group("fare_rules.txt", "route_id", "origin_id", "destination_id")
	weekly, special := group("calendar.txt", "service_id"), group("calendar_dates.txt", "service_id", "date")
	name := func(stop record) string { return stops[stop["parent_station"]][0]["stop_name"] }

	zone, err := time.LoadLocation("America/Los_Angeles")
	require.NoError(t, err)
	today, err := time.ParseInLocation(time.DateOnly, day, zone)
	require.NoError(t, err)
	rides := map[Ride]string{}
	for _, midnight := range []time.Time{today.AddDate(0, 0, -1), today} {
		at := func(clock string) time.Time { return after(t, midnight, clock) }
		for _, trip := range group("trips.txt")[""] {
			date := midnight.Format("20060102")
			runs := serves(weekly[trip["service_id"]], special[trip["service_id"]+date], date, midnight.Weekday())
			calls := times[trip["trip_id"]]
			for i, board := range calls {
				departs := at(board["departure_time"])
				for j := i + 1; runs && departs.Day() == today.Day() && j < len(calls); j++ {
					from, to := stops[board["stop_id"]][0], stops[calls[j]["stop_id"]][0]
					fare := fares[rules[trip["route_id"]+from["zone_id"]+to["zone_id"]][0]["fare_id"]][0]
					price, err := strconv.ParseFloat(fare["price"], 64)
					require.NoError(t, err)
					rides[Ride{trip["trip_short_name"], name(from), name(to)}] = Facts(departs, at(calls[j]["arrival_time"]), fmt.Sprintf("%.2f", price))
				}
			}
		}
	}
	return rides
}

func groupRecords(t testing.TB, archive *zip.Reader, file string, columns []string) map[string][]record {
	opened, err := archive.Open(file)
	require.NoError(t, err)
	defer opened.Close()
	rows, err := csv.NewReader(opened).ReadAll()
	require.NoError(t, err)
	groups := map[string][]record{}
	for _, row := range rows[1:] {
		r, key := record{}, ""
		for i, heading := range rows[0] {
			r[heading] = row[i]
		}
		for _, column := range columns {
			key += r[column]
		}
		groups[key] = append(groups[key], r)
	}
	return groups
}

// Timed returns the timetable at the path in the variable TIMETABLE, or skips the benchmark.
func Timed(b *testing.B) *dictionary.Dictionary {
	path := os.Getenv("TIMETABLE")
	if path == "" {
		b.Skip("TIMETABLE is not set")
	}
	d, _, err := source.Read(path, source.Options{Zone: Zone, Defaults: true})
	require.NoError(b, err)
	return d
}
