package feed_test

import (
	"fmt"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"railpool/dictionary"
	dt "railpool/dictionary/dictionarytest"
	"railpool/dictionary/feed"
	"railpool/dictionary/sample"
	"railpool/dictionary/source"
)

var (
	publisher = feed.Publisher{URL: "https://rail.example", StationTransfer: 30 * time.Minute, CityTransfer: 2 * time.Hour}
	horizon   = feed.HorizonAt(time.Date(2027, time.March, 10, 0, 0, 0, 0, time.UTC))
)

func build(t *testing.T, d *dictionary.Dictionary) feed.Feed {
	built, err := feed.Build(d, publisher, horizon)
	require.NoError(t, err)
	return built
}

// requireSameRides checks each date of a horizon twice: as railpool imports the feed, and as a planner reads it.
func requireSameRides(t *testing.T, d *dictionary.Dictionary, h feed.Horizon) {
	built, err := feed.Build(d, publisher, h)
	require.NoError(t, err)
	again, _, err := source.ReadBytes("gtfs.zip", built.Zip, source.Options{Zone: time.UTC})
	require.NoError(t, err)
	require.Empty(t, dictionary.Diff(d, again).Stations.Changed)
	require.Len(t, again.Stations, len(d.Stations))
	require.Subset(t, d.Transfers, again.Transfers)

	planner, trips := dt.NewPlanner(t, built.Zip), map[dictionary.Date][]string{}
	runs := 0
	for _, train := range d.Trains {
		for start := h.First; start <= h.Last; start++ {
			if train.RunsOn(start) {
				requireSameTrain(t, train, again.Train(train.Name, start), start)
				id, service := feed.TripOf(d, train, start)
				trips[service], runs = append(trips[service], id), runs+1
				if want, got := callsOf(d, train, start), planner.Calls(id, service.Compact()); !slices.Equal(want, got) {
					require.Equal(t, want, got, "%s on %s", train.Label(), start)
				}
			}
		}
	}
	require.Positive(t, runs)
	for date := h.First - 3; date <= h.Last+3; date++ {
		require.Equal(t, slices.Sorted(slices.Values(trips[date])), slices.Sorted(slices.Values(planner.Trips(date.Compact()))), "%s", date)
		for _, train := range again.Trains {
			if train.RunsOn(date) {
				runs--
			}
		}
	}
	require.Zero(t, runs, "the import has runs of its own")
}

// requireSameTrain relies on the fingerprint for calls, numbers, times, km, zones, places and prices.
func requireSameTrain(t *testing.T, want, got *dictionary.Train, start dictionary.Date) {
	if got == nil || want.Fingerprint() != got.Fingerprint() || want.FullName() != got.FullName() || want.Variant != got.Variant ||
		want.Mode != got.Mode || !slices.Equal(want.Routes, got.Routes) || !slices.EqualFunc(want.Groups, got.Groups, slices.Equal) {
		require.Failf(t, "the import differs", "on %s\n%+v\n%+v", start, want, got)
	}
}

func callsOf(d *dictionary.Dictionary, train *dictionary.Train, start dictionary.Date) (calls []dt.PlannedCall) {
	for i, call := range train.Calls {
		calls = append(calls, dt.PlannedCall{
			Sequence: strconv.Itoa(feed.Sequence(i)), StopID: feed.StopID(d.Exact(call.Station)), Station: call.Station,
			Arrives: train.Arrives(start, i).Unix(), Departs: train.Departs(start, i).Unix(), Board: call.Board, Alight: call.Alight,
		})
	}
	return calls
}

func TestTheSampleImportsToTheSameRides(t *testing.T) {
	d, err := sample.Dictionary(dt.Zone)
	require.NoError(t, err)
	require.Empty(t, build(t, d).Notes)
	requireSameRides(t, d, horizon)
	requireSameRides(t, dt.Detailed.Read(t), horizon)
}

func TestGeneratedTimetablesImportToTheSameRides(t *testing.T) {
	for seed := range uint64(12) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { requireSameRides(t, generate(t, seed).Read(t), horizon) })
	}
}
