package reseat

import "slices"

// splice seats a sitter by joining gaps of several places into one. It always succeeds, because each leg
// of the ride has a free place. It moves only sitters who board after s, and so nobody who is aboard.
func (c *chart) splice(s *sitter) {
	place, _ := c.longest(s.from)
	for leg := s.from + 1; leg < s.to; leg++ {
		if c.line(place)[leg] != nil {
			other, _ := c.longest(leg)
			c.swapTails(place, other, leg)
		}
	}
	c.move(s, place)
}

// swapTails exchanges the sitters of two places, from a stop that nobody in them rides through to the next such stop.
func (c *chart) swapTails(p, q, from int) {
	to := from + 1
	for c.ridesThrough(p, to) || c.ridesThrough(q, to) {
		to++
	}
	ofP, ofQ := slices.Collect(c.holders(p, from, to)), slices.Collect(c.holders(q, from, to))
	for _, s := range ofP {
		c.move(s, nowhere)
	}
	for _, s := range ofQ {
		c.move(s, p)
	}
	for _, s := range ofP {
		c.move(s, q)
	}
}

// ridesThrough reports whether someone has a place both before and after the stop at which a leg starts.
func (c *chart) ridesThrough(place, leg int) bool {
	s := c.line(place)[leg-1]
	return s != nil && s.to > leg
}
