package gtfs

import (
	"cmp"
	"math"
	"slices"

	"railpool/dictionary"
	"railpool/dictionary/table"
)

type trip struct {
	at                  dictionary.Position
	id, service, block  string
	shortName, headsign string
	name, number, title string // see nameTrips
	route               *route
	times               []stopTime
	starts              []int32 // if it runs by frequency, its departures from the first stop
	onDemand, faulty    bool
	leftOut             bool // it becomes no train
}

type stopTime struct {
	stop, leaves      *stop // where it arrives and where it leaves, which may be two platforms
	line, sequence    int32
	arrive, depart    int32
	travelled         float32 // in the feed's own unit, or NaN
	noBoard, noAlight bool
}

func (t *trip) first() *stopTime { return &t.times[0] }
func (t *trip) last() *stopTime  { return &t.times[len(t.times)-1] }

func (s *stopTime) station() *dictionary.StationDraft { return s.stop.root.station }

func (f *feed) readTrips() {
	f.trips = map[string]*trip{}
	for row := range f.rows("trips.txt", "trip_id route_id service_id", "trip_short_name trip_headsign block_id") {
		t := &trip{
			at: row.At, service: row.Raw("service_id"), block: row.Raw("block_id"),
			shortName: row.Text("trip_short_name"), headsign: row.Text("trip_headsign"),
		}
		t.route, _ = find(row, "route_id", f.routes, "routes.txt")
		find(row, "service_id", f.services, "calendar.txt or calendar_dates.txt")
		if id, ok := newID(row, "trip_id", f.trips); ok {
			t.id, t.faulty = id, row.Faulty
			f.trips[id], f.inOrder = t, append(f.inOrder, t)
		}
	}
}

func (f *feed) readStopTimes() {
	for row := range f.rows("stop_times.txt", "trip_id stop_sequence", "stop_id arrival_time departure_time pickup_type "+
		"drop_off_type shape_dist_traveled location_id location_group_id start_pickup_drop_off_window timepoint "+continuous) {
		if f.draft.Unreadable {
			return
		}
		t, ok := find(row, "trip_id", f.trips, "trips.txt")
		if !ok {
			continue
		}
		if row.Raw("location_id")+row.Raw("location_group_id")+row.Raw("start_pickup_drop_off_window") != "" {
			t.onDemand = true
			continue
		}
		row.Need("stop_sequence")
		at := stopTime{
			line: int32(row.At.Line), sequence: int32(row.Int("stop_sequence", 0)),
			arrive: row.Time("arrival_time"), depart: row.Time("departure_time"),
			travelled: float32(row.Float("shape_dist_traveled")),
			noBoard:   f.forbidden(row, "pickup_type"), noAlight: f.forbidden(row, "drop_off_type"),
		}
		if at.stop, _ = find(row, "stop_id", f.stops, "stops.txt"); row.Faulty {
			t.faulty = true
			continue
		}
		f.noteContinuous(row)
		if at.arrive == dictionary.Unset && at.depart == dictionary.Unset || row.Raw("timepoint") == "0" {
			f.noteOnce("stops whose times are blank or approximate are sold with estimated times")
		}
		at.leaves = at.stop
		t.times = append(t.times, at)
	}
}

// forbidden reads a pickup or drop-off type. Those on request, 2 and 3, are sold.
func (f *feed) forbidden(row *table.Row, column string) bool {
	kind := row.Int(column, 0)
	if kind > 3 {
		row.Fail("%s %d is not 0, 1, 2 or 3", column, kind)
	} else if kind > 1 {
		f.noteOnce("stops on request are sold like any other, and passengers are not told to ask for them")
	}
	return kind == 1
}

func (f *feed) readFrequencies() {
	total := 0
	for row := range f.rows("frequencies.txt", "trip_id start_time end_time headway_secs", "exact_times") {
		t, _ := find(row, "trip_id", f.trips, "trips.txt")
		start, end, headway := int(row.Time("start_time")), int(row.Time("end_time")), row.Int("headway_secs", 0)
		if !row.Faulty && (start < 0 || end < start || headway == 0) {
			row.Fail("a frequency needs a start_time, an end_time that is not before it, and headway_secs above 0")
		}
		if row.Faulty || t.leftOut {
			continue
		}
		if total += (end-start)/headway + 1; total > dictionary.MaxTrains {
			f.draft.Abandon(row.At, "the frequencies make more than %d trains", dictionary.MaxTrains)
			return
		}
		if row.Value("exact_times") != "1" {
			f.draft.Note("trips that run by headway are sold as if they left exactly on it")
		}
		for at := start; at < end || at == start; at += headway {
			t.starts = append(t.starts, int32(at))
		}
	}
}

func (s *stopTime) position() dictionary.Position {
	return dictionary.Position{File: "stop_times.txt", Line: int(s.line)}
}

// usable arranges a trip, and reports whether it can be a train.
func (f *feed) usable(t *trip) bool {
	switch {
	case t.faulty:
	case t.onDemand:
		f.tally("trips that run on demand are left out", t.id)
	case !f.arrange(t):
	case len(t.times) < 2:
		f.tally("trips that serve fewer than two stations are left out", t.id)
	default:
		return true
	}
	t.leftOut = true
	return false
}

// arrange puts a trip's stop times in order, fills in those that are blank and
// joins calls at two platforms of one station. It reports whether it could.
func (f *feed) arrange(t *trip) bool {
	times := t.times
	slices.SortStableFunc(times, func(a, b stopTime) int { return cmp.Compare(a.sequence, b.sequence) })
	timed := 0
	for i := range times {
		s := &times[i]
		if i > 0 && s.sequence == times[i-1].sequence {
			f.draft.Problems.Add(s.position(), "trip %s has stop_sequence %d twice", t.id, s.sequence)
			return false
		}
		if s.arrive == dictionary.Unset {
			s.arrive = s.depart
		} else if s.depart == dictionary.Unset {
			s.depart = s.arrive
		}
		if s.arrive != dictionary.Unset {
			interpolate(times[timed : i+1])
			timed = i
		} else if i == 0 || i == len(times)-1 {
			f.draft.Problems.Add(s.position(), "the first and last stops of trip %s need a time", t.id)
			return false
		}
	}
	t.times = times[:0]
	for _, s := range times {
		if n := len(t.times); n > 0 && t.times[n-1].station() == s.station() {
			last := &t.times[n-1]
			last.leaves = s.stop
			last.depart, last.noBoard, last.noAlight = s.depart, last.noBoard && s.noBoard, last.noAlight && s.noAlight
		} else {
			t.times = append(t.times, s)
		}
	}
	return true
}

// interpolate times the stops between two timed ones: by distance travelled if
// the feed gives it, or else by distance on the map, or else evenly.
func interpolate(times []stopTime) {
	if len(times) < 3 {
		return
	}
	progress := make([]float64, len(times))
	for _, leg := range []func(a, b *stopTime) float64{
		func(a, b *stopTime) float64 { return math.Abs(float64(b.travelled - a.travelled)) },
		func(a, b *stopTime) float64 { return kmBetween(a.stop, b.stop) },
		func(_, _ *stopTime) float64 { return 1 },
	} {
		for i := 1; i < len(times); i++ {
			progress[i] = progress[i-1] + leg(&times[i-1], &times[i])
		}
		if total := progress[len(times)-1]; total > 0 && !math.IsInf(total, 0) {
			break
		}
	}
	start, end := times[0].depart, times[len(times)-1].arrive
	for i := 1; i < len(times)-1; i++ {
		at := start + int32(math.Round(float64(end-start)*progress[i]/progress[len(times)-1]))
		times[i].arrive, times[i].depart = at, at
	}
}
