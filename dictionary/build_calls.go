package dictionary

import (
	"cmp"
	"math"
	"slices"
)

// A time earlier than the one before it is taken to be past midnight, unless
// that makes a wait or a leg so long that a slip of the pen is likelier.
const (
	maxInferredWait = 12 * 60 * 60
	maxInferredLeg  = 23 * 60 * 60
)

// buildCalls returns nil if the train has too few stops or too many.
func (b *builder) buildCalls(t *Train, draft *TrainDraft) []Call {
	stops := draft.Stops
	if len(stops) < 2 || len(stops) > MaxCalls {
		b.Problems.Add(draft.At, "train %s has %d stops; it needs from 2 to %d", t.Label(), len(stops), MaxCalls)
		return nil
	}
	SortStops(stops)
	calls := make([]Call, len(stops))
	number, km := t.Name, 0.0
	for i := range stops {
		stop := &stops[i]
		station := b.station(stop)
		b.checkNames(stop.At, "number", stop.Number)
		number = cmp.Or(stop.Number, number)
		calls[i] = Call{
			Station: station.Name, Number: number, Km: math.Round(stop.Km*1000) / 1000, Zone: cmp.Or(station.Zone, t.Zone),
			Board: !stop.NoBoard && i < len(stops)-1, Alight: !stop.NoAlight && i > 0,
		}
		switch {
		case stop.Km == NoKm:
		case !(stop.Km >= 0 && stop.Km <= maxKm):
			b.Problems.Add(stop.At, "km %v is not between 0 and %d", stop.Km, maxKm)
		case stop.Km < km:
			b.Problems.Add(stop.At, "km falls from %v to %v; it counts from the train's first stop", km, stop.Km)
			fallthrough
		default:
			km = stop.Km
		}
		if i > 0 {
			b.checkOrder(&stops[i-1], stop, i == 1 || i == len(stops)-1)
		}
	}
	if calls[0].Km == NoKm && km > 0 {
		calls[0].Km = 0
	}
	b.resolveTimes(calls, b.withArrivalDays(stops))
	assignKeys(calls)
	return calls
}

func (b *builder) buildDetails(t *Train, draft *TrainDraft) {
	for i := range t.Calls {
		stop := &draft.Stops[i]
		b.checkNames(stop.At, "route", stop.Route)
		if len(stop.Groups) > maxGroups || slices.ContainsFunc(stop.Groups, func(group string) bool { return len(group) > maxGroupBytes }) {
			b.Problems.Add(stop.At, "a stop may be in %d groups, with names of up to %d bytes", maxGroups, maxGroupBytes)
		}
		route := stop.Route
		if i == 0 {
			route = cmp.Or(route, draft.Route)
		}
		t.detail(i, route, stop.Groups)
	}
}

// SortStops puts stops in the order of their sequence numbers, if all have one.
func SortStops(stops []StopDraft) {
	if !slices.ContainsFunc(stops, func(s StopDraft) bool { return s.Sequence == Unset }) {
		slices.SortStableFunc(stops, func(x, y StopDraft) int { return cmp.Compare(x.Sequence, y.Sequence) })
	}
}

func (b *builder) checkOrder(before, stop *StopDraft, atEnd bool) {
	switch {
	case before.Faulty || stop.Faulty:
	case stop.Sequence != Unset && stop.Sequence == before.Sequence:
		b.Problems.Add(stop.At, "stop number %d is already at %s", stop.Sequence, before.At)
	case fold(stop.Station) == fold(before.Station):
		b.Problems.Add(stop.At, "the train calls at %s twice in a row", stop.Station)
	case !atEnd && before.Depart == Unset && stop.Arrive == Unset && before.Arrive != Unset:
		b.Problems.Add(stop.At, "the train ends at %s and starts again at %s", before.Station, stop.Station)
	}
}

// resolveTimes turns the stops' times of day into the calls' offsets.
func (b *builder) resolveTimes(calls []Call, stops []StopDraft) {
	var now int32
	for i := range stops {
		stop, call := &stops[i], &calls[i]
		call.Arrive, call.Depart = now, now
		arrive, depart, ok := b.timesOf(stops, i)
		if !ok {
			continue
		}
		switch day := arrive / secondsPerDay; {
		case stop.Day == Unset:
			call.Arrive = b.infer(stop, arrive, now, maxInferredLeg)
		case stop.Day >= MaxDays:
			b.Problems.Add(stop.At, "day %d is more than the %d that a run may last", stop.Day, MaxDays)
			continue
		case day == 0:
			call.Arrive = arrive + stop.Day*secondsPerDay
		case stop.Day == 0 || stop.Day == day:
			call.Arrive = arrive
		default:
			b.Problems.Add(stop.At, "the time is on day %d, but the day column says %d", day, stop.Day)
			continue
		}
		call.Depart = call.Arrive
		if depart != arrive {
			call.Depart = b.infer(stop, depart, call.Arrive, maxInferredWait)
		}
		b.check(stop.At, checkTimes(calls, i))
		now = call.Depart
	}
}

// timesOf returns both times of a stop. One that is missing, or means nothing
// at an end of the line, equals the other.
func (b *builder) timesOf(stops []StopDraft, i int) (arrive, depart int32, ok bool) {
	stop := &stops[i]
	first, last := i == 0, i == len(stops)-1
	switch {
	case stop.Faulty:
	case first && stop.Depart == Unset:
		b.Problems.Add(stop.At, "the first stop, %s, has no departure time", stop.Station)
	case first && stop.Day > 0 && stop.Depart < secondsPerDay:
		b.Problems.Add(stop.At, "the first stop is on day %d; days count from 0", stop.Day)
	case last && stop.Arrive == Unset:
		b.Problems.Add(stop.At, "the last stop, %s, has no arrival time", stop.Station)
	case stop.Arrive == Unset && stop.Depart == Unset:
		b.Problems.Add(stop.At, "the stop at %s has no time", stop.Station)
	case first || stop.Arrive == Unset:
		return stop.Depart, stop.Depart, true
	case last || stop.Depart == Unset:
		return stop.Arrive, stop.Arrive, true
	default:
		return stop.Arrive, stop.Depart, true
	}
	return 0, 0, false
}

// infer places a time of day at or after an earlier offset. GTFS leaves nothing to infer.
func (b *builder) infer(stop *StopDraft, clock, after, limit int32) int32 {
	if clock >= secondsPerDay || b.Format == GTFS {
		return clock
	}
	at := after - after%secondsPerDay + clock
	if at >= after {
		return at
	}
	if at+secondsPerDay-after > limit {
		b.Problems.Add(stop.At, "%s at %s is earlier than the time before it, %s; if it is the next day, write it as %s",
			Clock(clock), stop.Station, Clock(after), Offset(at+secondsPerDay))
		return after
	}
	return at + secondsPerDay
}
