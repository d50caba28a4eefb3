package feed_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	dt "railpool/dictionary/dictionarytest"
	"railpool/dictionary/feed"
	"railpool/dictionary/source"
)

// BenchmarkFeed times the feed of the timetable at the path in the variable TIMETABLE.
func BenchmarkFeed(b *testing.B) {
	d := dt.Timed(b)
	built, err := feed.Build(d, publisher, horizon)
	require.NoError(b, err)
	b.Run("build", func(b *testing.B) {
		for b.Loop() {
			_, err := feed.Build(d, publisher, horizon)
			require.NoError(b, err)
		}
		b.ReportMetric(float64(len(built.Zip))/1e6, "MB")
	})
	b.Run("read", func(b *testing.B) {
		for b.Loop() {
			_, _, err := source.ReadBytes("gtfs.zip", built.Zip, source.Options{Zone: dt.Zone})
			require.NoError(b, err)
		}
	})
}
