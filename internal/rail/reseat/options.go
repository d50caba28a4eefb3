package reseat

import "slices"

const (
	maxOptions = 3    // the places tried for one sitter in a chain
	maxScan    = 1500 // the places looked at to choose them
)

// These weights guess what taking a place will cost in the end. They only order the options.
const (
	costOfEjection = 16
	costOfMove     = 64 // more, if the ejected sitter was at home
	costOfMisfit   = 64 // more, if no gap takes the ejected sitter, and then also for each leg of their ride:
	costOfLeg      = 4
)

type option struct{ place, cost int }

// shortlist holds the cheapest options so far, in order.
type shortlist []option

func (l shortlist) add(o option) shortlist {
	at := len(l)
	for at > 0 && o.cost < l[at-1].cost {
		at--
	}
	if at == maxOptions {
		return l
	}
	return slices.Insert(l[:min(len(l), maxOptions-1)], at, o)
}

// options returns the most promising places for s, among those that take at most so many ejections
// and extra moves. Its home comes first, and a sitter who fits in a gap ejects nobody elsewhere.
func (x *search) options(s *sitter, ejections, moves int) shortlist {
	x.steps -= stepsPerLink
	for leg := range x.reach {
		x.reach[leg] = nowhere
	}
	list := make(shortlist, 0, maxOptions)
	if x.mayGoHome(s) {
		if _, ok := x.price(s, s.home, ejections, moves); ok {
			list = list.add(option{s.home, -1})
		}
		if moves--; moves < 0 {
			return list
		}
	}
	gaps := 0
	for place := range x.vacancies(s.from, s.to) {
		if place != s.home {
			list = list.add(option{place, x.slack(s, place)})
		}
		if gaps++; gaps == maxScan {
			break
		}
	}
	x.steps -= gaps
	if gaps > 0 {
		return list
	}
	if ejections == 0 {
		x.cut = true
		return list
	}
	for range min(x.places, maxScan) {
		x.steps--
		if x.cursor++; x.cursor == x.places {
			x.cursor = 0
		}
		if cost, ok := x.price(s, x.cursor, ejections, moves); ok && x.cursor != s.home {
			list = list.add(option{x.cursor, cost})
		}
	}
	return list
}

// price guesses the cost of clearing a place for s, and reports whether that is within the limits.
func (x *search) price(s *sitter, place, ejections, moves int) (cost int, ok bool) {
	for e := range x.holders(place, s.from, s.to) {
		moves -= count(e.atHome())
		// A sitter with the same ride would only inherit the problem, unless s gets home by it.
		if e.fixed || moves < 0 || e.from == s.from && e.to == s.to && place != s.home {
			return 0, false
		}
		cost += costOfEjection + costOfMove*count(e.atHome())
		ejections--
		if !x.fitsGap(e) {
			cost += costOfMisfit + costOfLeg*e.length()
			ejections--
		}
		if ejections < 0 {
			x.cut = true
			return 0, false
		}
	}
	return cost, true
}

func (x *search) fitsGap(s *sitter) bool {
	if x.reach[s.from] == nowhere {
		_, x.reach[s.from] = x.longest(s.from)
		x.steps -= len(x.free[s.from])
	}
	return s.to <= x.reach[s.from]
}
