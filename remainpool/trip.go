package remainpool

import (
	"cmp"
	"strings"

	"railpool/dictionary"
	"railpool/internal/rail/inventory"
)

// listing is a run as searches see it.
type listing struct {
	*inventory.Run
	route *route
	cell  *cell // nil if the run is not open, and the newest dictionary's train stands in for it
}

func (l listing) planned() bool { return l.cell == nil }

// details returns the train from which to take the run's mode, routes and groups.
func (l listing) details(newest *dictionary.Dictionary) *dictionary.Train {
	if l.planned() {
		return l.Train
	}
	return newest.Details(cmp.Or(l.Planned, l.Train), l.Start)
}

// trip is a ride on one run.
type trip struct {
	listing
	ride             inventory.Ride
	departs, arrives int64 // Unix seconds
}

// timed returns a ride on the run, whose train's Origin the caller knows.
func (l listing) timed(ride inventory.Ride, origin int64) trip {
	calls := l.Train.Calls
	return trip{l, ride, origin + int64(calls[ride.From].Depart), origin + int64(calls[ride.To].Arrive)}
}

// origin returns the Unix second from which the run's times count.
func (t *trip) origin() int64 { return t.departs - int64(t.from().Depart) }

func (t *trip) from() *dictionary.Call { return &t.Train.Calls[t.ride.From] }
func (t *trip) to() *dictionary.Call   { return &t.Train.Calls[t.ride.To] }

// compareTrips orders trips by departure, and totally.
func compareTrips(a, b *trip) int {
	if c := cmp.Or(cmp.Compare(a.departs, b.departs), cmp.Compare(a.arrives, b.arrives)); c != 0 {
		return c
	}
	return cmp.Or(strings.Compare(a.Train.Name, b.Train.Name), cmp.Compare(a.ride.From, b.ride.From), cmp.Compare(a.ride.To, b.ride.To))
}

// The methods below need mu.

// listing returns the run that follows a route from a start date, if there is one.
func (p *Pool) listing(r *route, start dictionary.Date) (listing, bool) {
	if s := p.slotOf(start, r.line); s != nil {
		run := s.run.Load()
		return listing{run, r, s}, run.State != inventory.Withdrawn && r.matches(run.Train)
	}
	for _, train := range r.planned {
		if start > p.forgotten && train.RunsOn(start) {
			run := &inventory.Run{ID: inventory.ID(start, train.Name), Start: start, Train: train, State: inventory.Selling}
			return listing{run, r, nil}, true
		}
	}
	return listing{}, false
}

// leaving appends a ride on each run that follows a route and begins that ride on a date.
func (p *Pool) leaving(dst []trip, r *route, ride inventory.Ride, date dictionary.Date) []trip {
	for start, last := r.train.StartsFor(date, ride.From); start <= last; start++ {
		if l, runs := p.listing(r, start); runs {
			dst = append(dst, l.timed(ride, l.Train.Origin(start)))
		}
	}
	return dst
}

// appendTrips appends the trips between two stations that board on a date.
func (p *Pool) appendTrips(dst []trip, from, to string, date dictionary.Date) []trip {
	boards, alights := p.stops[from], p.stops[to]
	for len(boards) > 0 && len(alights) > 0 {
		board, alight := boards[0], alights[0]
		switch {
		case board.id < alight.id:
			boards = boards[1:]
		case board.id > alight.id || board.call >= alight.call:
			alights = alights[1:]
		default:
			if ride, ok := board.route.ride(int(board.call), int(alight.call)); ok {
				dst = p.leaving(dst, board.route, ride, date)
			}
			for len(boards) > 0 && boards[0].id == board.id {
				boards = boards[1:]
			}
		}
	}
	return dst
}
