package reseat

import (
	"cmp"
	"slices"
)

// A step is one look at one place. Counting steps rather than time keeps the result deterministic.
const (
	stepsPerClass  = 500_000
	stepsPerSitter = 400
	stepsPerSearch = 50_000
)

// seatClass gives every sitter a place. No leg may have more sitters than there are places.
func seatClass(legs int, places []Place, sitters []*sitter) {
	homeless := filter(sitters, func(s *sitter) bool { return s.home == nowhere })
	if len(homeless) == 0 {
		return
	}
	c := newChart(legs, len(places), sitters)
	u := newUsher(c, places, sitters)
	if u.seat(homeless) {
		return
	}
	for _, s := range homeless {
		c.move(s, nowhere)
	}
	pack(c, homeless, sitters)
	u.seat(filter(sitters, func(s *sitter) bool { return !s.atHome() }))
}

// pack seats the homeless with as few extra moves as it can find, and with no regard for wishes.
func pack(c *chart, homeless, sitters []*sitter) {
	search := newSearch(c)
	budget := stepsPerClass + stepsPerSitter*len(sitters)
	reseat := func(s *sitter, sharers int) bool {
		found, spent := search.reseat(s, min(stepsPerSearch, budget/sharers))
		budget -= spent
		return found
	}

	// Long rides go first, because short ones fit in the gaps that they leave.
	slices.SortStableFunc(homeless, func(a, b *sitter) int { return cmp.Compare(b.length(), a.length()) })
	for i, s := range homeless {
		if !reseat(s, len(homeless)-i) {
			c.splice(s)
		}
	}

	// A move that one sitter forced may be needless once the others are seated. Each round but the last saves a move.
	for before := c.moved + 1; c.moved < before && budget > 0; {
		before = c.moved
		away := filter(sitters, (*sitter).away)
		for i, s := range away {
			if s.away() && budget > 0 {
				reseat(s, len(away)-i)
			}
		}
	}
}

func filter(sitters []*sitter, keep func(*sitter) bool) []*sitter {
	var kept []*sitter
	for _, s := range sitters {
		if keep(s) {
			kept = append(kept, s)
		}
	}
	return kept
}
