package seatpool

import (
	"slices"

	"railpool/dictionary"
	"railpool/internal/rail/inventory"
)

// A joint search may look at this many places, and at this many more for each pair of people. Seating
// different rides on partly sold places is NP-hard, so only a limit keeps every order's cost polynomial.
const (
	leastSteps   = 50_000
	stepsPerPair = 50
)

// seeker is one person in a joint search.
type seeker struct {
	*Party
	person  int
	options []int // places, the cheapest first
	place   int   // the one that the last matching gave them
	fixed   bool
	rivals  []*seeker // those whose rides overlap theirs
}

// joint seats the parties of one run and class together. It fixes one person's place at a time,
// and goes on only while everyone on board can still be matched with a place of their own.
// If the rides all share a leg, that test is exact and the search never has to turn back.
type joint struct {
	seekers []*seeker
	onBoard [][]*seeker // on leaving each call at which somebody boards
	holders []*seeker   // by place, in the matching under way
	seen    []int       // by place: the last round that tried it
	round   int
	steps   int // left
}

// chooseJointly seats parties that took each other's last places when they chose in turn. It
// no longer keeps a party together. They are all of one run and class.
func chooseJointly(parties []*Party, buyer inventory.Buyer) bool {
	j := newJoint(parties, buyer)
	if !j.seatFrom(0) {
		return false
	}
	for _, s := range j.seekers {
		s.Places[s.person] = s.place
	}
	return true
}

func newJoint(parties []*Party, buyer inventory.Buyer) *joint {
	class, people := parties[0].Run.Class(parties[0].Class), 0
	for _, p := range parties {
		people += len(p.Wishes)
	}
	j := &joint{holders: make([]*seeker, len(class.Places)), seen: make([]int, len(class.Places)), steps: leastSteps + stepsPerPair*people*people}
	for _, p := range parties {
		p.Places = make([]int, len(p.Wishes))
		open, byWish := p.candidates(buyer), map[Wish][]int{}
		for person, wish := range p.Wishes {
			if byWish[wish] == nil {
				byWish[wish] = cheapest(open, class, wish, people)
			}
			j.seekers = append(j.seekers, &seeker{Party: p, person: person, options: byWish[wish]})
		}
	}
	slices.SortStableFunc(j.seekers, func(a, b *seeker) int { return len(a.options) - len(b.options) })
	boarded := map[int]bool{}
	for _, s := range j.seekers {
		s.rivals = slices.DeleteFunc(slices.Clone(j.seekers), func(other *seeker) bool { return other == s || !other.overlaps(s.Party) })
		if call := s.Ride.From; !boarded[call] {
			boarded[call] = true
			j.onBoard = append(j.onBoard, slices.DeleteFunc(slices.Clone(j.seekers), func(o *seeker) bool { return o.Ride.From > call || o.Ride.To <= call }))
		}
	}
	return j
}

// cheapest returns up to limit places that someone with a wish could have, the cheapest first.
func cheapest(open []candidate, class *dictionary.Class, wish Wish, limit int) (places []int) {
	var ranked []candidate
	for _, c := range open {
		if c.cost = c.costFor(class, &wish); c.cost < forbidden {
			ranked = append(ranked, c)
		}
	}
	slices.SortFunc(ranked, cheaper)
	for _, c := range ranked[:min(limit, len(ranked))] {
		places = append(places, c.index)
	}
	return places
}

// seatFrom fixes the places of the seekers from next on, around those before.
func (j *joint) seatFrom(next int) bool {
	if next == len(j.seekers) {
		return true
	}
	for _, crowd := range j.onBoard {
		if !j.match(crowd) {
			return false
		}
	}
	s := j.seekers[next]
	matched, options := s.place, s.options
	for i, place := range slices.Concat([]int{matched}, options) {
		if i > 0 && place == matched || j.steps <= 0 {
			continue
		}
		s.place, s.fixed = place, true
		restore := s.exclude()
		if j.seatFrom(next + 1) {
			return true
		}
		restore()
	}
	s.fixed = false
	return false
}

// exclude takes a seeker's place from their rivals' options, and returns what undoes that.
func (s *seeker) exclude() (restore func()) {
	before := make([][]int, len(s.rivals))
	for i, rival := range s.rivals {
		before[i] = rival.options
		if at := slices.Index(rival.options, s.place); at >= 0 && !rival.fixed {
			rival.options = slices.Concat(rival.options[:at], rival.options[at+1:])
		}
	}
	return func() {
		for i, rival := range s.rivals {
			rival.options = before[i]
		}
	}
}

// match gives each of a crowd who has no fixed place a different one of their options, by Kuhn's method.
func (j *joint) match(crowd []*seeker) bool {
	clear(j.holders)
	var unseated []*seeker
	for _, s := range crowd {
		switch {
		case s.fixed:
		case j.holders[s.place] == nil && slices.Contains(s.options, s.place):
			j.holders[s.place] = s // most keep the place that the last matching gave them
		default:
			unseated = append(unseated, s)
		}
	}
	j.steps -= len(crowd)
	for _, s := range unseated {
		if j.round++; !j.move(s) {
			return false
		}
	}
	return j.steps > 0
}

// move finds a seeker a free option, or one whose holder can move in turn.
func (j *joint) move(s *seeker) bool {
	j.steps -= len(s.options)
	at := slices.IndexFunc(s.options, func(place int) bool { return j.holders[place] == nil })
	for i := 0; at < 0 && i < len(s.options); i++ {
		if place := s.options[i]; j.seen[place] != j.round {
			if j.seen[place] = j.round; j.move(j.holders[place]) {
				at = i
			}
		}
	}
	if at >= 0 {
		s.place, j.holders[s.options[at]] = s.options[at], s
	}
	return at >= 0
}
