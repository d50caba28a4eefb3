package seatpool

import (
	"math"
	"math/bits"
	"slices"

	"railpool/dictionary"
	"railpool/internal/rail/inventory"
)

// Party is the people of one order who make the same ride in the same class.
type Party struct {
	Run    *inventory.Run
	Class  int
	Ride   inventory.Ride
	Wishes []Wish // one for each person

	Places []int // set by Choose, as indexes of the class's places
}

// Choose finds places for all parties or for none, and returns one that does not fit, or nil.
// It refuses only if there is no way to seat them all, or a bounded search finds none. It leaves
// the runs as they were: Batch.Take takes the places.
func Choose(parties []*Party, buyer inventory.Buyer) *Party {
	for i, first := range parties {
		if slices.IndexFunc(parties, first.sharesClass) < i {
			continue
		}
		rivals := parties[i : i+1]
		if slices.ContainsFunc(parties[i+1:], first.sharesClass) {
			rivals = slices.DeleteFunc(slices.Clone(parties), func(p *Party) bool { return !first.sharesClass(p) })
			slices.SortStableFunc(rivals, func(a, b *Party) int { return b.urgency() - a.urgency() })
		}
		if full := chooseInTurn(rivals, buyer); full != nil && (len(rivals) == 1 || !chooseJointly(rivals, buyer)) {
			return full
		}
	}
	return nil
}

// urgency is higher for a party with fewer places to choose from: one that insists, or rides far.
func (p *Party) urgency() int {
	legs := p.Ride.To - p.Ride.From
	if slices.ContainsFunc(p.Wishes, func(w Wish) bool { return w.Required || w.Access != "" }) {
		return dictionary.MaxCalls + legs
	}
	return legs
}

func (p *Party) sharesClass(other *Party) bool { return p.Run == other.Run && p.Class == other.Class }

func (p *Party) overlaps(other *Party) bool {
	return p.Ride.From < other.Ride.To && other.Ride.From < p.Ride.To
}

func chooseInTurn(parties []*Party, buyer inventory.Buyer) *Party {
	for i, party := range parties {
		if party.Places = party.choose(buyer); party.Places == nil {
			return party
		}
		if i < len(parties)-1 {
			party.mark(true)
			defer party.mark(false)
		}
	}
	return nil
}

func (p *Party) mark(taken bool) {
	for _, place := range p.Places {
		p.Run.Mark(p.Class, place, p.Ride, taken)
	}
}

// choose tries each row, then each car, then the fewest cars, then the whole class, and keeps the cheapest seating.
func (p *Party) choose(buyer inventory.Buyer) []int {
	if len(p.Wishes) == 1 && !p.asksAccess() {
		return p.bestFit(buyer)
	}
	open := p.candidates(buyer)
	if len(open) < len(p.Wishes) {
		return nil
	}
	var best []int
	least, m := int64(math.MaxInt64), newMatcher(p, len(open))
	try := func(among []candidate, extra int64) {
		if extra >= least || len(among) < len(p.Wishes) || len(p.Wishes) > manyPeople && extra+m.bound(among) >= least {
			return
		}
		if cost, ok := m.match(among); ok && cost+extra < least {
			least, best = cost+extra, append(best[:0], m.places...)
		}
	}
	eachGroup(open, func(a, b candidate) bool { return a.Car == b.Car && a.Row == b.Row }, func(row []candidate) { try(row, 0) })
	var cars [][]candidate
	eachGroup(open, func(a, b candidate) bool { return a.Car == b.Car }, func(car []candidate) { cars = append(cars, car) })
	for _, car := range cars {
		try(car, costTwoRows)
	}
	if least >= costApart {
		try(p.fewestCars(cars), costApart)
	}
	try(open, costScattered)
	return best
}

// fewestCars returns the places of as few cars as have room for the party, and of those the ones that are closest together.
// The car of any place that somebody has named, or of the first wheelchair place that is asked for, is among them.
func (p *Party) fewestCars(cars [][]candidate) (best []candidate) {
	class := p.Run.Class(p.Class)
	needed, rest := []candidate{}, slices.Clone(cars)
	for i := range p.Wishes {
		if wish := &p.Wishes[i]; wish.Seat != "" || wish.Access != "" {
			suits := func(c candidate) bool { return c.costFor(class, wish) < forbidden }
			if at := slices.IndexFunc(rest, func(car []candidate) bool { return slices.ContainsFunc(car, suits) }); at >= 0 && !slices.ContainsFunc(needed, suits) {
				needed, rest = append(needed, rest[at]...), slices.Delete(rest, at, at+1)
			}
		}
	}
	if len(needed) >= len(p.Wishes) {
		return needed
	}
	fewest, span := math.MaxInt, 0
	for first := range rest {
		for last := first; last < len(rest); last++ {
			roomiest := slices.SortedStableFunc(slices.Values(rest[first:last+1]), func(a, b []candidate) int { return len(b) - len(a) })
			count, room := 0, len(needed)
			for ; count < len(roomiest) && room < len(p.Wishes); count++ {
				room += len(roomiest[count])
			}
			if room >= len(p.Wishes) && (count < fewest || count == fewest && last-first < span) {
				fewest, span, best = count, last-first, slices.Concat(append(roomiest[:count], needed)...)
			}
		}
	}
	slices.SortFunc(best, func(a, b candidate) int { return a.index - b.index })
	return best
}

func eachGroup(all []candidate, same func(a, b candidate) bool, visit func([]candidate)) {
	for start, end := 0, 1; start < len(all); end++ {
		if end == len(all) || !same(all[start], all[end]) {
			visit(all[start:end])
			start = end
		}
	}
}

// bestFit is choose for one person, as most orders are. It looks only at places whose gaps could beat the best so far.
func (p *Party) bestFit(buyer inventory.Buyer) []int {
	class, best, least := p.Run.Class(p.Class), -1, int64(forbidden)
	for word, open := range p.Run.Open(p.Class, p.Ride, buyer).Words() {
		if least == 0 || p.unsold(word) && least <= p.unsoldCost() {
			break
		}
		p.eachFit(word, open, func(places uint64, gaps int64) {
			for ; places != 0 && gaps <= least; places &= places - 1 {
				c := p.candidate(word*64+bits.TrailingZeros64(places), gaps, buyer)
				cost := c.costFor(class, &p.Wishes[0])
				if cost < least || cost == least && c.index < best {
					best, least = c.index, cost
				}
				if cost == gaps {
					break
				}
			}
		})
	}
	if best < 0 {
		return nil
	}
	return []int{best}
}
