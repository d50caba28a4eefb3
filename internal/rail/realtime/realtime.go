// Package realtime says, as GTFS-Realtime trip updates, how runs differ from the feed that package feed writes
// for the newest dictionary. A run that keeps to that feed has no update.
package realtime

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/MobilityData/gtfs-realtime-bindings/golang/gtfs"
	"google.golang.org/protobuf/proto"

	"railpool/dictionary"
	"railpool/dictionary/feed"
	"railpool/internal/rail/inventory"
)

// MaxUpdates is the most runs that one message describes. Those that leave first are taken.
const MaxUpdates = 25_000

// deviation is a run that differs from its train in the newest dictionary.
type deviation struct {
	run       *inventory.Run
	scheduled *dictionary.Train
	leaves    int64 // by the schedule, in Unix seconds
}

// TripUpdates returns the whole state of the runs at some time, as a protocol buffer.
func TripUpdates(d *dictionary.Dictionary, runs iter.Seq[*inventory.Run], now time.Time) ([]byte, error) {
	var found []deviation
	horizon := feed.HorizonAt(now)
	for run := range runs {
		// A run that the dictionary has dropped is no trip of the feed. It sells nothing, so planners should not offer it.
		scheduled := d.Train(run.Train.Name, run.Start)
		if scheduled != nil && horizon.Has(run.Start) && deviates(run, scheduled) && !over(run, scheduled, now) {
			found = append(found, deviation{run, scheduled, scheduled.Departs(run.Start, 0).Unix()})
		}
	}
	slices.SortFunc(found, func(a, b deviation) int {
		return cmp.Or(cmp.Compare(a.leaves, b.leaves), strings.Compare(string(a.run.ID), string(b.run.ID)))
	})

	message := &gtfs.FeedMessage{Header: &gtfs.FeedHeader{
		GtfsRealtimeVersion: new("2.0"), Incrementality: gtfs.FeedHeader_FULL_DATASET.Enum(), Timestamp: new(uint64(now.Unix())),
	}}
	w := writer{d, map[string]*string{}}
	for _, v := range found[:min(len(found), MaxUpdates)] {
		message.Entity = append(message.Entity, &gtfs.FeedEntity{Id: new(string(v.run.ID)), TripUpdate: w.update(v)})
	}
	return proto.Marshal(message)
}

// deviates is asked of every open run, so it allocates nothing.
func deviates(run *inventory.Run, scheduled *dictionary.Train) bool {
	switch {
	case run.State == inventory.Cancelled:
		return true
	case run.State == inventory.Withdrawn: // the dictionary has just brought it back
		return false
	case run.Train == run.Planned && run.Train.Fingerprint() == scheduled.Fingerprint():
		return false
	case len(run.Train.Calls) != len(scheduled.Calls):
		return true
	}
	var shift int32
	if run.Train.Zone != scheduled.Zone {
		shift = int32(run.Train.Origin(run.Start) - scheduled.Origin(run.Start))
	}
	for i := range scheduled.Calls {
		is, due := &run.Train.Calls[i], &scheduled.Calls[i]
		if is.Station != due.Station || is.Arrive+shift != due.Arrive || is.Depart+shift != due.Depart || open(due) && !open(is) {
			return true
		}
	}
	return false
}

// over waits for the scheduled arrival too. Until then, a planner would take a run with no update to be on its way.
func over(run *inventory.Run, scheduled *dictionary.Train, now time.Time) bool {
	return now.After(run.Arrives(run.Legs())) && now.After(scheduled.Arrives(run.Start, len(scheduled.Calls)-1))
}

// open reports whether passengers can use a call in either direction.
func open(call *dictionary.Call) bool { return call.Board || call.Alight }
