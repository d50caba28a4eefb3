package realtime

import (
	"github.com/MobilityData/gtfs-realtime-bindings/golang/gtfs"

	"railpool/dictionary"
	"railpool/dictionary/feed"
)

// writer describes runs in the terms of one dictionary's feed.
type writer struct {
	*dictionary.Dictionary
	stopIDs map[string]*string // by station
}

// update lists every scheduled call, so that no planner has to carry a delay forward.
func (w writer) update(v deviation) *gtfs.TripUpdate {
	id, service := feed.TripOf(w.Dictionary, v.scheduled, v.run.Start)
	update := &gtfs.TripUpdate{Trip: &gtfs.TripDescriptor{
		TripId: &id, StartDate: new(service.Compact()), ScheduleRelationship: gtfs.TripDescriptor_SCHEDULED.Enum(),
	}}
	made := v.madeCalls()
	if made == nil {
		update.Trip.ScheduleRelationship = gtfs.TripDescriptor_CANCELED.Enum()
		return update
	}
	origin, scheduledOrigin := v.run.Train.Origin(v.run.Start), v.scheduled.Origin(v.run.Start)
	event := func(is, due int32) *gtfs.TripUpdate_StopTimeEvent {
		at := origin + int64(is)
		return &gtfs.TripUpdate_StopTimeEvent{Time: &at, Delay: new(int32(at - scheduledOrigin - int64(due)))}
	}
	for i, call := range made {
		due := &v.scheduled.Calls[i]
		stop := &gtfs.TripUpdate_StopTimeUpdate{StopSequence: new(uint32(feed.Sequence(i))), StopId: w.stopID(due.Station)}
		if call == notMade {
			stop.ScheduleRelationship = gtfs.TripUpdate_StopTimeUpdate_SKIPPED.Enum()
		} else {
			is := &v.run.Train.Calls[call]
			stop.ScheduleRelationship = gtfs.TripUpdate_StopTimeUpdate_SCHEDULED.Enum()
			stop.Arrival, stop.Departure = event(is.Arrive, due.Arrive), event(is.Depart, due.Depart)
		}
		update.StopTimeUpdate = append(update.StopTimeUpdate, stop)
	}
	return update
}

func (w writer) stopID(station string) *string {
	if w.stopIDs[station] == nil {
		w.stopIDs[station] = new(feed.StopID(w.Exact(station)))
	}
	return w.stopIDs[station]
}
