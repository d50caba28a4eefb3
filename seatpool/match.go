package seatpool

import (
	"cmp"
	"math"
	"slices"

	"railpool/dictionary"
	"railpool/internal/inventory"
)

// matcher finds the cheapest way to give each person of a party a different
// place, by the Hungarian method. Seating them one by one would let someone
// who wants any window take the only F from someone who wants an F.
type matcher struct {
	class  *dictionary.Class
	wishes []Wish
	places []int // the last match, by person

	budgets []int64 // by person: the method's potentials, with slot.discount
	slots   []slot  // by candidate, and one more where a newcomer starts
}

type slot struct {
	person   int // who has it, or -1
	discount int64

	// The search for a chain of moves that seats a newcomer:
	slack   int64 // the least extra cost of moving someone here
	via     int   // the slot that they would leave
	reached bool
}

func newMatcher(p *Party, candidates int) matcher {
	people := len(p.Wishes)
	return matcher{p.Run.Class(p.Class), p.Wishes, make([]int, people), make([]int64, people), make([]slot, candidates+1)}
}

// match seats everyone among enough candidates, and returns the cost and whether all required wishes are met.
func (m *matcher) match(among []candidate) (total int64, ok bool) {
	slots := m.slots[:len(among)+1]
	for i := range slots {
		slots[i] = slot{person: -1}
	}
	clear(m.budgets)
	for person := range m.wishes {
		m.add(person, among, slots)
	}
	for i, c := range among {
		if person := slots[i].person; person >= 0 {
			m.places[person] = c.index
			total += c.costFor(m.class, &m.wishes[person])
		}
	}
	return total, total < forbidden
}

// add seats one more person, moving others along the cheapest chain that ends at a free place.
func (m *matcher) add(person int, among []candidate, slots []slot) {
	for i := range slots {
		slots[i].slack, slots[i].reached = math.MaxInt64, false
	}
	start := len(among)
	slots[start].person = person
	at := start
	for slots[at].person >= 0 {
		at = m.reach(at, among, slots)
	}
	for ; at != start; at = slots[at].via {
		slots[at].person = slots[slots[at].via].person
	}
}

// reach lets whoever has a slot move, and returns the slot that is now the cheapest to fill.
func (m *matcher) reach(at int, among []candidate, slots []slot) (next int) {
	slots[at].reached = true
	mover, least := slots[at].person, int64(math.MaxInt64)
	for i, c := range among {
		s := &slots[i]
		if s.reached {
			continue
		}
		if extra := c.costFor(m.class, &m.wishes[mover]) - m.budgets[mover] + s.discount; extra < s.slack {
			s.slack, s.via = extra, at
		}
		if s.slack < least || s.slack == least && s.person < 0 && slots[next].person >= 0 {
			least, next = s.slack, i
		}
	}
	for i := range slots {
		if s := &slots[i]; s.reached {
			m.budgets[s.person] += least
			s.discount += least
		} else {
			s.slack -= least
		}
	}
	return next
}

// seeker is one person in chooseJointly.
type seeker struct {
	*Party
	person  int
	options []candidate // the cheapest first
}

// chooseJointly seats parties that took each other's last places when they
// chose in turn. It tries every way, and no longer keeps a party together.
func chooseJointly(parties []*Party, buyer inventory.Buyer) bool {
	var seekers []seeker
	for _, p := range parties {
		p.Places = make([]int, len(p.Wishes))
		open := p.candidates(buyer)
		for person := range p.Wishes {
			options := slices.Clone(open)
			for i := range options {
				options[i].cost = options[i].costFor(p.Run.Class(p.Class), &p.Wishes[person])
			}
			options = slices.DeleteFunc(options, func(c candidate) bool { return c.cost == forbidden })
			slices.SortStableFunc(options, func(a, b candidate) int { return cmp.Compare(a.cost, b.cost) })
			seekers = append(seekers, seeker{p, person, options})
		}
	}
	// Only people with fewer options than there are people can fail. With them first, the search stays small.
	slices.SortStableFunc(seekers, func(a, b seeker) int { return len(a.options) - len(b.options) })
	return seatFrom(seekers, 0)
}

// seatFrom seats the seekers from next on, around those before.
func seatFrom(seekers []seeker, next int) bool {
	if next == len(seekers) {
		return true
	}
	s := &seekers[next]
	for _, option := range s.options {
		if slices.ContainsFunc(seekers[:next], func(o seeker) bool { return o.Places[o.person] == option.index && o.overlaps(s.Party) }) {
			continue
		}
		if s.Places[s.person] = option.index; seatFrom(seekers, next+1) {
			return true
		}
	}
	return false
}
