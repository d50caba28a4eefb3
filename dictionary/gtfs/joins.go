package gtfs

import (
	"maps"
	"slices"

	"railpool/dictionary"
)

// maxJoinedCalls keeps a joined train well within what its remaining document can hold.
const maxJoinedCalls = 60

// joiner decides which links make one train of their trips. A seat can be sold through only if it
// has one way to go, and a train sells one ride between two names, so it must come to no station again.
type joiner struct {
	*feed
	into, onward map[*trip][]*link
	behind       map[*trip]*past
	steady       *days // the days after which the clocks do not change
}

// past is the most that a train has behind it at the end of a trip, on any day.
type past struct {
	stations    map[*dictionary.StationDraft]bool
	calls, days int
}

// workings returns the trains that the trips make. Each link that is not joined on all its days becomes a rule.
func (f *feed) workings(trips []*trip, transfers *transfers) (all []*working) {
	links := f.linked(transfers)
	links = append(links, f.blocked(trips, transfers, links)...)
	j := &joiner{feed: f, into: map[*trip][]*link{}, onward: map[*trip][]*link{}, behind: map[*trip]*past{}}
	j.share(links)
	for _, l := range links {
		j.settle(l.to)
	}
	for _, l := range links {
		if l.joined != f.days.none {
			f.tally("trips through which passengers stay aboard are sold as one train", l.from.number+" → "+l.to.number)
		}
		if l.joined != l.days {
			f.tally("where a train splits, is coupled, comes round again or grows too long, staying aboard takes two tickets",
				l.from.number+" → "+l.to.number)
			transfers.add(l.rule())
		}
	}
	stops := 0
	for _, t := range trips {
		j.begin(t, func(w *working) bool {
			all, stops = append(all, w), stops+len(w.times)
			return stops <= dictionary.MaxStops // addTrains refuses the feed beyond that
		})
	}
	return all
}

// share gives each day of a trip to the first of its links that has it, at each end.
func (j *joiner) share(links []*link) {
	leaving, entering := j.newDayTable(), j.newDayTable()
	for _, l := range links {
		l.joined = j.days.without(j.days.without(l.days, leaving.get(l.from)), j.days.later(entering.get(l.to), -l.shift))
		if l.shift > 0 {
			l.joined = j.days.both(l.joined, j.steadyDays())
		}
		leaving.add(l.from, l.joined)
		entering.add(l.to, j.days.later(l.joined, l.shift))
		j.onward[l.from], j.into[l.to] = append(j.onward[l.from], l), append(j.into[l.to], l)
	}
}

// steadyDays are those whose next day begins 24 hours later, so that its times can be counted from theirs.
func (j *joiner) steadyDays() *days {
	if j.steady == nil {
		clock := dictionary.Train{Zone: j.draft.Zone}
		j.steady = j.days.where(func(date dictionary.Date) bool {
			return clock.Zone == nil || clock.Origin(date+1)-clock.Origin(date) == secondsPerDay
		})
	}
	return j.steady
}

// settle cuts the links into a trip that cannot be joined. It returns nil for a trip that it is already settling.
func (j *joiner) settle(t *trip) *past {
	if p, begun := j.behind[t]; begun {
		return p
	}
	j.behind[t] = nil
	p := &past{stations: map[*dictionary.StationDraft]bool{}}
	for _, l := range j.into[t] {
		if l.joined == j.days.none {
			continue
		}
		if before := j.settle(l.from); before != nil && l.fits(before) {
			maps.Copy(p.stations, before.stations)
			p.calls, p.days = max(p.calls, before.calls), max(p.days, before.days+l.shift)
		} else {
			l.joined = j.days.none
		}
	}
	for i := range t.times {
		p.stations[t.times[i].station()] = true
	}
	p.calls += len(t.times)
	j.behind[t] = p
	return p
}

func (l *link) fits(before *past) bool {
	ahead := l.to.times
	if l.to.first().station() == l.from.last().station() {
		ahead = ahead[1:]
	}
	return l.from.mode() == l.to.mode() && before.calls+len(l.to.times) <= maxJoinedCalls &&
		before.days+l.shift+int(l.to.last().depart/secondsPerDay) < dictionary.MaxDays &&
		!slices.ContainsFunc(ahead, func(s stopTime) bool { return before.stations[s.station()] })
}

func (l *link) rule() transferRow {
	return transferRow{
		at: l.at, kind: dictionary.StayAboard,
		from: side{station: l.from.last().station(), trip: l.from}, to: side{leaving: true, station: l.to.first().station(), trip: l.to},
	}
}

// begin yields the workings that start with a trip, on the days on which no other runs into it.
func (j *joiner) begin(t *trip, yield func(*working) bool) {
	w := alone(t)
	if j.into[t] == nil && j.onward[t] == nil {
		yield(w)
		return
	}
	own := j.days.of(t.service)
	w.days = own
	for _, l := range j.into[t] {
		w.days = j.days.without(w.days, j.days.later(l.joined, l.shift))
	}
	if w.days != j.days.none || own == j.days.none {
		j.extend(w, yield)
	}
}

// extend yields a working for each way in which one goes on, and the working itself for the days on which it ends.
func (j *joiner) extend(w *working, yield func(*working) bool) bool {
	last, ends := w.parts[len(w.parts)-1], w.days
	for _, l := range j.onward[last.trip] {
		if on := j.days.both(w.days, j.days.later(l.joined, -last.days)); on != j.days.none {
			if ends = j.days.without(ends, on); !j.extend(w.then(l, on), yield) {
				return false
			}
		}
	}
	if ends == j.days.none && w.days != j.days.none {
		return true
	}
	w.days = ends
	return yield(w)
}
