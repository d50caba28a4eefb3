package reseat

import (
	"math"
	"slices"
)

const (
	maxEjections = 12  // in one chain
	stepsPerLink = 100 // what a link of a chain costs besides the places that it looks at
)

// A search looks for an ejection chain: a sitter takes a place, those in the way take other places,
// and so on until everyone fits. Nobody moves twice in one chain.
type search struct {
	*chart
	steps  int    // how many are left
	chain  []link // the chain being tried
	best   []link
	bound  int   // a chain is of use only if it leaves fewer sitters away than this
	enough int   // the search ends at a chain that leaves no more sitters away than this
	cut    bool  // whether a longer chain might have done better
	reach  []int // by leg, where the longest gap from it ends, or nowhere if that is not yet known
	cursor int   // the place at which the next scan starts
}

func newSearch(c *chart) *search { return &search{chart: c, reach: make([]int, c.legs)} }

// reseat looks for a chain that seats s or, if s has a place, for one that saves a move. It applies the
// best that it finds in about the given steps, trying short chains first.
func (x *search) reseat(s *sitter, steps int) (found bool, spent int) {
	x.steps, x.best, x.bound, x.enough = steps, x.best[:0], math.MaxInt, x.moved
	was := s.at
	if was != nowhere {
		x.bound, x.enough = x.moved, x.moved-1
	}
	x.move(s, nowhere)
	for ejections := 0; ejections <= maxEjections; ejections += 1 + ejections/4 {
		x.cut = false
		x.extend([]*sitter{s}, ejections)
		if !x.cut || x.done() {
			break
		}
	}
	if len(x.best) == 0 {
		x.move(s, was)
	}
	x.apply(x.best)
	return len(x.best) > 0, steps - x.steps
}

func (x *search) done() bool { return x.steps < 0 || x.bound <= x.enough }

// extend tries to seat the pending sitters with at most so many ejections, and leaves the chart as it was.
func (x *search) extend(pending []*sitter, ejections int) {
	// The bound is hopeful: it supposes that whoever can still go home does so.
	least := x.moved
	for _, s := range pending {
		least -= count(x.mayGoHome(s))
	}
	if least >= x.bound {
		return
	}
	if len(pending) == 0 {
		x.best, x.bound = append(x.best[:0], x.chain...), x.moved
		return
	}
	s := slices.MaxFunc(pending, func(a, b *sitter) int { return a.length() - b.length() })
	others := filter(pending, func(p *sitter) bool { return p != s })
	for _, o := range x.options(s, ejections, x.bound-1-least) {
		x.try(link{s, o.place}, others, ejections)
		if x.done() {
			return
		}
	}
}

// try adds a link to the chain, follows it and takes it back.
func (x *search) try(l link, pending []*sitter, ejections int) {
	s, others := l.sitter, len(pending)
	pending = slices.AppendSeq(pending, x.holders(l.place, s.from, s.to))
	ejected := pending[others:]
	for _, e := range ejected {
		x.move(e, nowhere)
	}
	x.move(s, l.place)
	s.fixed, x.chain = true, append(x.chain, l)

	x.extend(pending, ejections-len(ejected))

	s.fixed, x.chain = false, x.chain[:len(x.chain)-1]
	x.move(s, nowhere)
	for _, e := range ejected {
		x.move(e, l.place)
	}
}

func (x *search) mayGoHome(s *sitter) bool {
	if s.home == nowhere {
		return false
	}
	for holder := range x.holders(s.home, s.from, s.to) {
		if holder.fixed {
			return false
		}
	}
	return true
}
