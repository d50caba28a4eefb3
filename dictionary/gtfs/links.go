package gtfs

import (
	"cmp"
	"slices"

	"railpool/dictionary"
)

// The longest waits, in seconds, through which passengers stay aboard. A block only says that one vehicle makes both trips.
const (
	maxBlockWait  = 30 * 60
	maxLinkedWait = 12 * 60 * 60
)

// link says that passengers may stay aboard from the end of one trip to the start of another.
type link struct {
	at       dictionary.Position
	from, to *trip
	shift    int   // 1 if to runs on the next service day
	days     *days // of from
	joined   *days // those on which the two are one train
}

// dayTable holds a set of days for some trips.
type dayTable struct {
	*daySets
	sets map[*trip]*days
}

func (f *feed) newDayTable() dayTable { return dayTable{f.days, map[*trip]*days{}} }

func (d dayTable) get(t *trip) *days { return cmp.Or(d.sets[t], d.none) }

func (d dayTable) add(t *trip, more *days) { d.sets[t] = d.either(d.get(t), more) }

// linked returns the links of transfers.txt. It makes a rule of each that is not from the end of a trip to the start of another.
func (f *feed) linked(transfers *transfers) (links []*link) {
	for _, row := range transfers.inSeat {
		from, to := row.from.trip, row.to.trip
		l := &link{at: row.at, from: from, to: to}
		wait := to.first().depart - from.last().arrive
		if wait < 0 {
			l.shift, wait = 1, wait+secondsPerDay
		}
		switch {
		case from.starts != nil || to.starts != nil: // the feed cannot say which departure follows which
			row.kind = dictionary.Allowed
			transfers.add(row)
		case row.from.station != from.last().station() || row.to.station != to.first().station():
			transfers.add(row)
		case wait < 0 || wait > maxLinkedWait:
			f.tally("in-seat transfers are left out where the second trip does not leave within 12 hours", from.id)
		default:
			l.days = f.days.both(f.days.of(from.service), f.days.later(f.days.of(to.service), -l.shift))
			links = append(links, l)
		}
	}
	// Where a train splits or two are coupled, the part that keeps its number comes first.
	renumbered := func(l *link) int {
		if l.from.number == l.to.number {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(links, func(a, b *link) int {
		return cmp.Or(renumbered(a)-renumbered(b), cmp.Compare(a.from.id, b.from.id), cmp.Compare(a.to.id, b.to.id))
	})
	return links
}

// blocked returns the links between the trips of each block, but for those that transfers.txt has spoken of.
func (f *feed) blocked(trips []*trip, transfers *transfers, linked []*link) (links []*link) {
	leaving, entering := f.newDayTable(), f.newDayTable()
	for _, l := range linked {
		leaving.add(l.from, l.days)
		entering.add(l.to, f.days.later(l.days, l.shift))
	}
	trips = slices.DeleteFunc(slices.Clone(trips), func(t *trip) bool { return t.block == "" || t.starts != nil })
	slices.SortFunc(trips, func(a, b *trip) int {
		return cmp.Or(cmp.Compare(a.block, b.block), cmp.Compare(a.first().depart, b.first().depart), cmp.Compare(a.id, b.id))
	})
	for len(trips) > 0 {
		size := 1
		for size < len(trips) && trips[size].block == trips[0].block {
			size++
		}
		for _, l := range f.successions(trips[:size]) {
			l.days = f.days.without(f.days.without(l.days, leaving.get(l.from)), entering.get(l.to))
			if l.goesOn() && !transfers.apart[[2]*trip{l.from, l.to}] {
				links = append(links, l)
			}
		}
		trips = trips[size:]
	}
	return links
}

// successions links each trip of a block, in order of departure, to the next on each of its days.
func (f *feed) successions(block []*trip) (links []*link) {
	const maxAhead = 1000 // trips of other days that may lie between a trip and the next
	for i, from := range block {
		open := f.days.of(from.service)
		for _, to := range block[i+1 : min(len(block), i+1+maxAhead)] {
			wait := to.first().depart - from.last().arrive
			if open == f.days.none || wait > maxBlockWait {
				break
			}
			shared := f.days.both(open, f.days.of(to.service))
			if shared == f.days.none {
				continue
			}
			if wait < 0 {
				f.tally("blocks whose trips overlap in time are not one vehicle, and give no through rides", from.block)
				return nil
			}
			links, open = append(links, &link{at: to.at, from: from, to: to, days: shared}), f.days.without(open, shared)
		}
	}
	return links
}

// goesOn reports whether the second trip starts where the first ends, and does not turn back the way that it came.
func (l *link) goesOn() bool {
	came, goes := l.from.times[len(l.from.times)-2].station(), l.to.times[1].station()
	passed := slices.ContainsFunc(l.from.times, func(s stopTime) bool { return s.station() == goes })
	ring := l.from.first().station() == l.from.last().station()
	return l.from.last().station() == l.to.first().station() && came != goes && (ring || !passed)
}
