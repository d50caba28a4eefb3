package gtfs

import (
	"math"
	"slices"

	"railpool/dictionary"
)

// working is the trips that one train makes, on some days.
type working struct {
	parts []part
	times []stopTime // of all parts, counted from the first one's service day
	days  *days      // nil for all those of the first trip's service
}

// part is one trip of a working.
type part struct {
	*trip
	call int // the index of its first stop in the working
	days int // from the working's service day to its own
}

func alone(t *trip) *working { return &working{parts: []part{{trip: t}}, times: t.times} }

func (w *working) head() *trip { return w.parts[0].trip }

// then returns the working that goes on along a link.
func (w *working) then(l *link, on *days) *working {
	next := part{l.to, len(w.times), w.parts[len(w.parts)-1].days + l.shift}
	times := slices.Concat(w.times, l.to.times)
	for i := next.call; i < len(times); i++ {
		times[i].arrive += int32(next.days * secondsPerDay)
		times[i].depart += int32(next.days * secondsPerDay)
	}
	if end, start := &times[next.call-1], &times[next.call]; end.station() == start.station() {
		end.leaves, end.depart, end.noBoard = start.leaves, start.depart, start.noBoard
		times = slices.Delete(times, next.call, next.call+1)
		next.call--
	} else {
		end.depart, end.noBoard, start.arrive, start.noAlight = end.arrive, true, start.depart, true
	}
	return &working{append(slices.Clone(w.parts), next), times, on}
}

// legs returns the stretch of each trip that a ride between two calls takes, when the times are moved by some seconds.
func (w *working) legs(a, b int, shift int32) (legs []leg) {
	for _, p := range w.parts {
		if from, to := max(a-p.call, 0), min(b-p.call, len(p.times)-1); from < to {
			legs = append(legs, leg{p.route, p.times[from : to+1], shift + int32(p.days*secondsPerDay)})
		}
	}
	return legs
}

// stops returns the working's stops, with their times moved by some seconds. GTFS gives
// distances no unit, so km are measured on the map from stop to stop.
func (w *working) stops(shift int32, transfers *transfers) []dictionary.StopDraft {
	km := 0.0
	stops := make([]dictionary.StopDraft, len(w.times))
	for i, s := range w.times {
		if i > 0 {
			km += kmBetween(w.times[i-1].stop, s.stop)
		}
		stops[i] = dictionary.StopDraft{
			At: s.position(), Station: s.station().Name, Arrive: s.arrive + shift, Depart: s.depart + shift,
			Day: dictionary.Unset, Sequence: dictionary.Unset, Km: math.Round(km*10) / 10, NoBoard: s.noBoard, NoAlight: s.noAlight,
		}
	}
	for i := 0; math.IsNaN(km) && i < len(stops); i++ {
		stops[i].Km = dictionary.NoKm
	}
	for _, p := range w.parts {
		stops[p.call].Number, stops[p.call].Route = p.number, joinNames(p.route.name, p.title)
		for i := range p.times {
			stops[p.call+i].Groups = transfers.appendGroups(stops[p.call+i].Groups, p.trip, i)
		}
	}
	return stops
}
