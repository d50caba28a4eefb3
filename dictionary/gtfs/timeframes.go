package gtfs

import (
	"maps"
	"slices"
	"time"

	"railpool/dictionary"
)

// timeframe is some hours of the days of a service, by the clock of the stop.
type timeframe struct {
	start, end int32 // in seconds; the end is not part of it
	service    string
}

// timeframes holds each group's timeframes.
type timeframes map[string][]timeframe

func (f *feed) readTimeframes() timeframes {
	all := timeframes{}
	for row := range f.rows("timeframes.txt", "timeframe_group_id service_id", "start_time end_time") {
		t := timeframe{max(0, row.Time("start_time")), row.Time("end_time"), row.Raw("service_id")}
		if t.end == dictionary.Unset {
			t.end = secondsPerDay
		}
		if t.end <= t.start || t.end > secondsPerDay {
			row.Fail("end_time is not after start_time and at most 24:00:00; split a timeframe that passes midnight")
		}
		find(row, "service_id", f.services, "calendar.txt or calendar_dates.txt")
		all[row.Raw("timeframe_group_id")] = append(all[row.Raw("timeframe_group_id")], t)
	}
	return all
}

// during reports whether a time of a train that starts on a date is within some timeframes. Nil stands for any time.
func (f *feed) during(frames []timeframe, at *stopTime, start dictionary.Date, seconds int32) bool {
	if frames == nil {
		return true
	}
	moment := int64(start)*secondsPerDay + int64(seconds) + f.ahead(at.stop, start)
	date, clock := dictionary.Date(moment/secondsPerDay), int32(moment%secondsPerDay)
	return slices.ContainsFunc(frames, func(t timeframe) bool {
		calendar := f.services[t.service]
		return t.start <= clock && clock < t.end && calendar.Has(date)
	})
}

// ahead returns the seconds by which a stop's clock is ahead of the feed's at noon on a date.
func (f *feed) ahead(s *stop, date dictionary.Date) int64 {
	if s.root.zone == nil || f.draft.Zone == nil || s.root.zone == f.draft.Zone {
		return 0
	}
	noon := date.At(12*time.Hour, f.draft.Zone)
	_, usual := noon.Zone()
	_, own := noon.In(s.root.zone).Zone()
	return int64(own - usual)
}

// daysByTimeframe splits a working's days into sets, on each of which its calls fall in the same timeframes.
func (f *fares) daysByTimeframe(w *working, shift int32) []*days {
	sets := []*days{w.days}
	if w.days == nil {
		sets[0] = f.days.of(w.head().service)
	}
	split := func(by *days) {
		for i := range sets {
			if in := f.days.both(sets[i], by); in != f.days.none && in != sets[i] {
				sets = append(sets, f.days.without(sets[i], in))
				sets[i] = in
			}
		}
	}
	first, last := int((w.times[0].depart+shift)/secondsPerDay), int((w.times[len(w.times)-1].arrive+shift)/secondsPerDay)
	margin := 0
	for i := range w.times {
		for _, same := range f.daysByClock(w.times[i].stop) {
			margin = 1
			split(same)
		}
	}
	for _, group := range slices.Sorted(maps.Keys(f.timeframes)) {
		for _, t := range f.timeframes[group] {
			for day := first - margin; day <= min(last+margin, dictionary.MaxDays); day++ {
				split(f.days.later(f.days.of(t.service), -day))
			}
		}
	}
	return sets
}

// daysByClock returns the sets of days on which a stop's clock is equally far from the feed's, or nil if it is the feed's.
func (f *fares) daysByClock(s *stop) []*days {
	zone := s.root.zone
	if sets, known := f.clocks[zone]; known || zone == nil || zone == f.draft.Zone {
		return sets
	}
	var sets []*days
	for rest := f.days.where(func(dictionary.Date) bool { return true }); rest != f.days.none; {
		ahead := f.ahead(s, f.days.firstOf(rest))
		same := f.days.where(func(date dictionary.Date) bool { return f.ahead(s, date) == ahead })
		sets, rest = append(sets, same), f.days.without(rest, same)
	}
	f.clocks[zone] = sets
	return sets
}
