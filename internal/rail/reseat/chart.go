package reseat

import (
	"iter"
	"math/bits"
	"slices"
)

// A sitter is a rider within the class that they were given.
type sitter struct {
	from, to int
	home     int  // their surviving place in this class, or nowhere
	at       int  // their place, or nowhere
	fixed    bool // whether they must stay where they are
	rider    *Rider
}

func newSitter(r *Rider, class int) sitter {
	s := sitter{from: r.From, to: r.To, home: nowhere, at: nowhere, fixed: r.pinned(), rider: r}
	if r.Seat.Class == class {
		s.home, s.at = r.Seat.Place, r.Seat.Place
	}
	return s
}

func (s *sitter) length() int    { return s.to - s.from }
func (s *sitter) standing() bool { return s.at == nowhere }
func (s *sitter) atHome() bool   { return s.home != nowhere && s.at == s.home }

// away reports whether the sitter counts as an extra move.
func (s *sitter) away() bool { return s.home != nowhere && s.at != s.home }

// A chart records who has each place of a class on each leg.
type chart struct {
	legs, places int
	cells        []*sitter  // by place, then leg
	free         [][]uint64 // by leg, with a bit for each free place
	moved        int        // the sitters who are away
}

// newChart returns a chart with the sitters in their surviving places.
func newChart(legs, places int, sitters []*sitter) *chart {
	c := &chart{legs: legs, places: places, cells: make([]*sitter, legs*places)}
	empty := make([]uint64, (places+63)/64)
	for place := range places {
		empty[place/64] |= 1 << (place % 64)
	}
	for range legs {
		c.free = append(c.free, slices.Clone(empty))
	}
	for _, s := range sitters {
		c.mark(s, s)
	}
	return c
}

// line returns who has a place on each leg.
func (c *chart) line(place int) []*sitter { return c.cells[place*c.legs:][:c.legs] }

// move puts a sitter in a place that is free for their ride, or nowhere.
func (c *chart) move(s *sitter, place int) {
	c.moved -= count(s.away())
	c.mark(s, nil)
	s.at = place
	c.mark(s, s)
	c.moved += count(s.away())
}

// A link pairs a sitter with a place, or with nowhere.
type link struct {
	sitter *sitter
	place  int
}

// apply makes several moves at once, so that sitters may take each other's places.
func (c *chart) apply(links []link) {
	for _, l := range links {
		if l.sitter.at != l.place {
			c.move(l.sitter, nowhere)
		}
	}
	for _, l := range links {
		if l.sitter.standing() {
			c.move(l.sitter, l.place)
		}
	}
}

// mark turns the cells of s's ride from free to taken, or back if the holder is nil.
func (c *chart) mark(s, holder *sitter) {
	if s.standing() {
		return
	}
	line := c.line(s.at)
	for leg := s.from; leg < s.to; leg++ {
		line[leg] = holder
		c.free[leg][s.at/64] ^= 1 << (s.at % 64)
	}
}

// holders yields the sitters who have a place on any of the legs [from, to).
func (c *chart) holders(place, from, to int) iter.Seq[*sitter] {
	return func(yield func(*sitter) bool) {
		line := c.line(place)
		for leg := from; leg < to; leg++ {
			if s := line[leg]; s != nil {
				if !yield(s) {
					return
				}
				leg = s.to - 1
			}
		}
	}
}

// vacancies yields, in order, the places that are free on all of the legs [from, to).
func (c *chart) vacancies(from, to int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for w, word := range c.free[from] {
			for leg := to - 1; leg > from && word != 0; leg-- {
				word &= c.free[leg][w]
			}
			for ; word != 0; word &= word - 1 {
				if !yield(w*64 + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// longest returns the place that stays free for longest from a leg on, and the leg at which that ends.
// If the leg is full, that is nowhere and the leg itself.
func (c *chart) longest(from int) (place, end int) {
	place, end = nowhere, from
	for w, word := range c.free[from] {
		for leg := from; leg < c.legs && word != 0; leg++ {
			if word &= c.free[leg][w]; word != 0 && leg >= end {
				place, end = w*64+bits.TrailingZeros64(word), leg+1
			}
		}
	}
	return place, end
}

// slack counts the free legs that adjoin a ride in a place. The less there is, the less a gap is broken up.
func (c *chart) slack(s *sitter, place int) int {
	line, from, to := c.line(place), s.from, s.to
	for from > 0 && line[from-1] == nil {
		from--
	}
	for to < c.legs && line[to] == nil {
		to++
	}
	return to - from - s.length()
}
