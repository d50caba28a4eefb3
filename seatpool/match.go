package seatpool

import (
	"cmp"
	"math"
	"slices"

	"railpool/dictionary"
)

// matcher finds the cheapest way to give each person of a party a different
// place, by the Hungarian method. Seating them one by one would let someone
// who wants any window take the only F from someone who wants an F.
type matcher struct {
	class  *dictionary.Class
	wishes []Wish
	places []int // the last match, by person

	budgets []int64 // by person: the method's potentials, with chair.discount
	chairs  []chair // by candidate, and one more where a newcomer starts
}

type chair struct {
	person   int // who has it, or -1
	discount int64

	// The search for a chain of moves that seats a newcomer:
	slack   int64 // the least extra cost of moving someone here
	via     int   // the chair that they would leave
	reached bool
}

func newMatcher(p *Party, candidates int) matcher {
	people := len(p.Wishes)
	return matcher{p.Run.Class(p.Class), p.Wishes, make([]int, people), make([]int64, people), make([]chair, candidates+1)}
}

// match seats everyone among enough candidates, and returns the cost and whether all required wishes are met.
func (m *matcher) match(among []candidate) (total int64, ok bool) {
	if among = m.shortlist(among); len(among) < len(m.wishes) {
		return 0, false
	}
	chairs := m.chairs[:len(among)+1]
	for i := range chairs {
		chairs[i] = chair{person: -1}
	}
	clear(m.budgets)
	for person := range m.wishes {
		m.add(person, among, chairs)
	}
	for i, c := range among {
		if person := chairs[i].person; person >= 0 {
			m.places[person] = c.index
			total += c.costFor(m.class, &m.wishes[person])
		}
	}
	return total, total < forbidden
}

// manyPeople is the size of party past which it pays to rule a car out before matching.
const manyPeople = 16

// bound returns a cost that no match among some candidates is below.
func (m *matcher) bound(among []candidate) (total int64) {
	for _, c := range slices.SortedFunc(slices.Values(among), cheaper)[:len(m.wishes)] {
		total += c.cost
	}
	return total
}

// shortlist keeps, for each different wish, as many of its cheapest places as there are people.
// Nobody needs any other, since the rest of the party cannot take all of those.
func (m *matcher) shortlist(among []candidate) (short []candidate) {
	people := len(m.wishes)
	if len(among) <= 2*people {
		return among
	}
	kept, ranked := make([]bool, len(among)), make([]candidate, 0, len(among))
	for person := range m.wishes {
		if slices.Index(m.wishes, m.wishes[person]) < person {
			continue
		}
		ranked = ranked[:0]
		for i, c := range among {
			if cost := c.costFor(m.class, &m.wishes[person]); cost < forbidden {
				ranked = append(ranked, candidate{index: i, cost: cost})
			}
		}
		slices.SortFunc(ranked, cheaper)
		for _, c := range ranked[:min(people, len(ranked))] {
			kept[c.index] = true
		}
	}
	for i, c := range among {
		if kept[i] {
			short = append(short, c)
		}
	}
	return short
}

func cheaper(a, b candidate) int { return cmp.Or(cmp.Compare(a.cost, b.cost), a.index-b.index) }

// add seats one more person, moving others along the cheapest chain that ends at a free place.
func (m *matcher) add(person int, among []candidate, chairs []chair) {
	for i := range chairs {
		chairs[i].slack, chairs[i].reached = math.MaxInt64, false
	}
	start := len(among)
	chairs[start].person = person
	at := start
	for chairs[at].person >= 0 {
		at = m.reach(at, among, chairs)
	}
	for ; at != start; at = chairs[at].via {
		chairs[at].person = chairs[chairs[at].via].person
	}
}

// reach lets whoever has a chair move, and returns the chair that is now the cheapest to fill.
func (m *matcher) reach(at int, among []candidate, chairs []chair) (next int) {
	chairs[at].reached = true
	mover, least := chairs[at].person, int64(math.MaxInt64)
	for i, c := range among {
		s := &chairs[i]
		if s.reached {
			continue
		}
		if extra := c.costFor(m.class, &m.wishes[mover]) - m.budgets[mover] + s.discount; extra < s.slack {
			s.slack, s.via = extra, at
		}
		if s.slack < least || s.slack == least && s.person < 0 && chairs[next].person >= 0 {
			least, next = s.slack, i
		}
	}
	for i := range chairs {
		if s := &chairs[i]; s.reached {
			m.budgets[s.person] += least
			s.discount += least
		} else {
			s.slack -= least
		}
	}
	return next
}
