package realtime_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"railpool/dictionary"
	dt "railpool/dictionary/dictionarytest"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/realtime"
)

// BenchmarkTripUpdates times 16 open days of the timetable at the path in the variable TIMETABLE, with some runs late.
func BenchmarkTripUpdates(b *testing.B) {
	d := dt.Timed(b)
	var runs []*inventory.Run
	for start := today; start < today+16; start++ {
		for _, train := range d.Trains {
			if train.RunsOn(start) {
				runs = append(runs, &inventory.Run{ID: inventory.ID(start, train.Name), Start: start, Planned: train, Train: train})
			}
		}
	}
	for _, late := range []int{0, 1000, realtime.MaxUpdates} {
		for _, run := range runs[:min(late, len(runs))] {
			var times []dictionary.CallTime
			for _, call := range run.Planned.Calls {
				times = append(times, dictionary.CallTime{Arrive: call.Arrive + 600, Depart: call.Depart + 600})
			}
			var err error
			run.Train, err = run.Planned.Retimed(times)
			require.NoError(b, err)
		}
		b.Run(fmt.Sprint(late, " late of ", len(runs)), func(b *testing.B) {
			for b.Loop() {
				message, err := realtime.TripUpdates(d, slices.Values(runs), morning)
				require.NoError(b, err)
				b.ReportMetric(float64(len(message))/1e6, "MB")
			}
		})
	}
}
