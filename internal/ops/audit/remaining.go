package audit

import (
	"bytes"
	"slices"

	"github.com/bits-and-blooms/bitset"

	"railpool/dictionary"
)

// checkRemaining compares a remaining document with the recount. It is written behind, so it may be older than its run.
func (r *run) checkRemaining(doc document) {
	wrong := func(format string, args ...any) { r.report(Remaining, remainingCollection, r.id, format, args...) }
	version, current := doc.get("version").number(), r.stored.get("version").number()
	switch {
	case r.stored == nil:
		wrong("there is no such run")
	case version > current:
		wrong("it has version %d, ahead of its run's %d", version, current)
	case version == current && r.train != nil:
		if from, to, ok := r.matches(doc.get("remaining").document()); !ok {
			wrong("it differs from the seat documents from %s to %s", r.train.Calls[from].Key, r.train.Calls[to].Key)
		}
	}
}

// matches reports whether there is exactly the right entry for each ride, and if not, the first ride that differs.
func (r *run) matches(origins document) (from, to int, ok bool) {
	calls, classes := r.train.Calls, r.tallies()
	for key, origin := range origins.fields {
		if from == r.legs() || string(key) != calls[from].Key {
			return min(from, r.legs()-1), r.legs(), false
		}
		for i := range classes {
			classes[i].unblocked.Copy(classes[i].free)
		}
		to = from
		for key, ride := range origin.document().fields {
			if to++; to > r.legs() || string(key) != calls[to].Key || !r.rideMatches(classes, to-1, ride.document()) {
				return from, min(to, r.legs()), false
			}
		}
		if to != r.legs() {
			return from, to + 1, false
		}
		from++
	}
	return from, r.legs(), from == r.legs()
}

// rideMatches lengthens the classes' ride by a leg, and compares them with its entry.
func (r *run) rideMatches(classes []tally, leg int, entry document) bool {
	class := 0
	for name, places := range entry.fields {
		if class == len(classes) || string(name) != classes[class].Name {
			return false
		}
		classes[class].free.InPlaceDifference(r.taken[class][leg])
		if !classes[class].matches(places.document()) {
			return false
		}
		class++
	}
	return class == len(classes)
}

// tally is the free places of one class on the ride being compared.
type tally struct {
	*dictionary.Class
	unblocked, free *bitset.BitSet

	// Most rides have the same places as the one before, so the last match is remembered.
	matched      *bitset.BitSet
	matchedEntry document
}

func (r *run) tallies() (classes []tally) {
	for i := range r.train.Consist.Classes {
		class := &r.train.Consist.Classes[i]
		all := bitset.New(uint(len(class.Places))).SetAll()
		classes = append(classes, tally{Class: class, unblocked: all, free: all.Clone(), matched: all.Clone()})
	}
	for _, list := range []string{"blocked_seats", "withdrawn_seats"} {
		for _, seat := range r.stored.get(list).document().fields {
			if class, place, ok := r.train.Consist.Find(dictionary.SeatID(seat.text())); ok {
				classes[class].unblocked.Clear(uint(place))
			}
		}
	}
	for _, car := range r.stored.get("withdrawn_cars").document().fields {
		for _, class := range classes {
			for i, place := range class.Places {
				if int64(place.Car) == car.number() {
					class.unblocked.Clear(uint(i))
				}
			}
		}
	}
	return classes
}

func (t *tally) matches(entry document) bool {
	if t.matchedEntry != nil && bytes.Equal(entry, t.matchedEntry) && t.free.Equal(t.matched) {
		return true
	}
	var seats []string
	for _, text := range entry.get("seats").document().fields {
		seats = append(seats, text.text())
	}
	t.free.Copy(t.matched)
	t.matchedEntry = entry
	return entry.get("count").number() == int64(t.free.Count()) && slices.Equal(seats, t.Ranges(t.free))
}
