package gtfs_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"railpool/dictionary"
	dt "railpool/dictionary/dictionarytest"
	"railpool/dictionary/source"
)

func published(t *testing.T, name string) (string, *dictionary.Dictionary) {
	path := dt.Published(t, name)
	d, report, err := source.Read(path, source.Options{Zone: dt.Zone, Defaults: true})
	require.NoError(t, err)
	require.Empty(t, report.Needs)
	return path, d
}

func TestPublishedFeedsSellAndExport(t *testing.T) {
	for name, trains := range map[string]int{"caltrain-2016.zip": 218, "amtrak-2025.zip": 2515, "reference-sample.zip": 142} {
		_, d := published(t, name)
		require.Len(t, d.Trains, trains)
		dt.RequireRoundTrip(t, d)
	}
}

func TestCaltrainEqualsAnIndependentReading(t *testing.T) {
	path, d := published(t, "caltrain-2016.zip")
	for _, day := range dt.CaltrainDays {
		want := dt.CaltrainRides(t, path, day)
		require.Greater(t, len(want), 5000)
		require.Equal(t, want, modelRides(d, dt.Date(t, day)), day)
	}
}

// modelRides searches every pair of stations for rides that board on a date.
func modelRides(d *dictionary.Dictionary, boarding dictionary.Date) map[dt.Ride]string {
	rides := map[dt.Ride]string{}
	for _, train := range d.Trains {
		for _, from := range d.Stations {
			for _, to := range d.Stations {
				a, b, ok := train.Ride(from.Name, to.Name)
				start, _ := train.StartsFor(boarding, a)
				if !ok || !train.RunsOn(start) {
					continue
				}
				price, _ := train.Price(a, b, 0, 0)
				rides[dt.Ride{Train: train.Name, From: from.Name, To: to.Name}] = dt.Facts(train.Departs(start, a), train.Arrives(start, b), price.Format("USD"))
			}
		}
	}
	return rides
}
