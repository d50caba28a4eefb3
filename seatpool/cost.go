package seatpool

import (
	"math/bits"
	"slices"

	"railpool/dictionary"
	"railpool/internal/rail/inventory"
)

// The cost of a seating is a sum of these. The first five each outweigh all
// below them for a whole party, and the last three for one person.
const (
	costScattered  = 1 << 41 // in more cars than need be
	costApart      = 1 << 40 // not all in one car
	costMissedWish = 1 << 32
	costTwoRows    = 1 << 28 // not all in one row
	costPublic     = 1 << 20 // a public place, while a quota keeps some for this buyer; twice for an accessible one that was not asked for
	costGap        = 1 << 12 // free legs left on one side of the ride
	costInnerGap   = 1 << 10 // that gap ends at another ticket, so that fewer rides fit it
	costGapLeg     = 1
)

// forbidden is the cost of a place that fails a required wish.
const forbidden = 1 << 50

func gapCost(legs int, inner bool) int64 {
	switch {
	case legs == 0:
		return 0
	case inner:
		return costGap + costInnerGap + int64(legs)*costGapLeg
	}
	return costGap + int64(legs)*costGapLeg
}

// unsold reports whether nothing is sold of a word of places, or of any after it.
func (p *Party) unsold(word int) bool { return word*64 >= p.Run.Touched(p.Class) }

func (p *Party) unsoldCost() int64 {
	return gapCost(p.Ride.From, false) + gapCost(p.Run.Legs()-p.Ride.To, false)
}

// eachFit sorts one word of open places by the gaps that the ride would leave on them.
func (p *Party) eachFit(word int, open uint64, visit func(places uint64, cost int64)) {
	legs, ride := p.Run.Legs(), p.Ride
	if p.unsold(word) {
		visit(open, p.unsoldCost())
		return
	}
	for from := ride.From; open != 0; from-- {
		taken, starting := p.Run.Taken[p.Class][word*legs:], open
		if from > 0 {
			starting &= taken[from-1]
		}
		open &^= starting
		for to := ride.To; starting != 0; to++ {
			ending := starting
			if to < legs {
				ending &= taken[to]
			}
			if starting &^= ending; ending != 0 {
				visit(ending, gapCost(ride.From-from, from > 0)+gapCost(to-ride.To, to < legs))
			}
		}
	}
}

// candidate is an open place and what it costs before wishes.
type candidate struct {
	*dictionary.Place
	index int
	cost  int64
	kept  bool // only for somebody who asks for its Access
}

func (p *Party) candidate(index int, gaps int64, buyer inventory.Buyer) candidate {
	c := candidate{&p.Run.Class(p.Class).Places[index], index, gaps, false}
	if len(p.Run.Quotas) > 0 && !p.Run.KeptFor(p.Class, index, p.Ride, buyer) {
		c.cost += costPublic
	}
	return c
}

// costFor returns what the place costs for someone with a wish.
func (c candidate) costFor(class *dictionary.Class, wish *Wish) int64 {
	switch {
	case wish.Access != c.Access && (wish.Access != "" || c.kept):
		return forbidden
	case wish.Access != c.Access && wish.metBy(class, c.Place):
		return c.cost + 2*costPublic
	case wish.metBy(class, c.Place):
		return c.cost
	case wish.Required:
		return forbidden
	}
	return c.cost + costMissedWish
}

// candidates lists the places open to the party, in the class's order.
func (p *Party) candidates(buyer inventory.Buyer) []candidate {
	anyones := p.Run.Open(p.Class, p.Ride, buyer)
	open := anyones
	if p.asksAccess() {
		open = anyones.Clone()
		for _, place := range p.Run.Accessible(p.Class, p.Ride) {
			open.Set(uint(place))
		}
	}
	list := make([]candidate, 0, open.Count())
	for word, places := range open.Words() {
		var costs [64]int64
		p.eachFit(word, places, func(fit uint64, cost int64) {
			for ; fit != 0; fit &= fit - 1 {
				costs[bits.TrailingZeros64(fit)] = cost
			}
		})
		for ; places != 0; places &= places - 1 {
			bit := bits.TrailingZeros64(places)
			list = append(list, p.candidate(word*64+bit, costs[bit], buyer))
			list[len(list)-1].kept = !anyones.Test(uint(word*64 + bit))
		}
	}
	return list
}

func (p *Party) asksAccess() bool {
	return slices.ContainsFunc(p.Wishes, func(w Wish) bool { return w.Access != "" })
}
