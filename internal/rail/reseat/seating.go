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
	if !slices.ContainsFunc(sitters, (*sitter).standing) {
		return
	}
	c := newChart(legs, len(places), sitters)
	u := newUsher(c, places, sitters)
	start := positions(sitters)
	u.seat(filter(sitters, (*sitter).standing))
	if !slices.ContainsFunc(sitters, (*sitter).standing) {
		return
	}
	someSeated := !slices.Equal(start, positions(sitters))
	pack(c, sitters)

	// Wishes break up gaps, so they give way if a start without them moves fewer riders.
	if wished, moved := positions(sitters), c.moved; someSeated && moved > 0 {
		c.apply(start)
		if pack(c, sitters); c.moved >= moved {
			c.apply(wished)
		}
	}
	u.seat(filter(sitters, func(s *sitter) bool { return !s.atHome() }))
}

// pack seats those who stand with as few extra moves as it can find, and with no regard for wishes.
func pack(c *chart, sitters []*sitter) {
	search := newSearch(c)
	budget := stepsPerClass + stepsPerSitter*len(sitters)
	reseat := func(s *sitter, sharers int) bool {
		found, spent := search.reseat(s, min(stepsPerSearch, budget/sharers))
		budget -= spent
		return found
	}

	// Long rides go first, because short ones fit in the gaps that they leave.
	standing := filter(sitters, (*sitter).standing)
	slices.SortStableFunc(standing, func(a, b *sitter) int { return cmp.Compare(b.length(), a.length()) })
	for i, s := range standing {
		if !reseat(s, len(standing)-i) {
			c.splice(s)
		}
	}

	// A move that one sitter forced may be needless once all are seated. Each round but the last saves a move.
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

func positions(sitters []*sitter) []link {
	links := make([]link, len(sitters))
	for i, s := range sitters {
		links[i] = link{s, s.at}
	}
	return links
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
