package seatpool

import (
	"cmp"
	"math"
	"slices"

	"railpool/dictionary"
	"railpool/internal/inventory"
)

// Party is the people of one order who make the same ride in the same class.
type Party struct {
	Run    *inventory.Run
	Class  int
	Ride   inventory.Ride
	Wishes []Wish // one for each person

	Places []int // set by Choose, as indexes of the class's places
}

// Choose finds places for all parties or for none, and returns the first that
// does not fit, or nil. It leaves the runs as they were: Batch.Take takes the places.
func Choose(parties []*Party, buyer inventory.Buyer) *Party {
	// Long rides go first: they have the fewest places to choose from.
	parties = slices.Clone(parties)
	slices.SortStableFunc(parties, func(a, b *Party) int { return (b.Ride.To - b.Ride.From) - (a.Ride.To - a.Ride.From) })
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

// The cost of a seating is a sum of these, each outweighing all below it for a whole party.
const (
	costApart      = 1 << 40 // not all in one car
	costMissedWish = 1 << 32
	costTwoRows    = 1 << 28 // not all in one row
	costPublic     = 1 << 16 // a public place, while a quota keeps some for this buyer
	costGapLeg     = 1       // a free leg left beside the ride: the best fit leaves the fewest
)

type candidate struct {
	*dictionary.Place
	index int
	cost  int64
}

// choose tries each row, then each car, then the whole class, and keeps the cheapest seating.
func (p *Party) choose(buyer inventory.Buyer) []int {
	open := p.candidates(buyer)
	if len(open) < len(p.Wishes) {
		return nil
	}
	order := make([]int, len(p.Wishes))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(p.Wishes[b].strictness(), p.Wishes[a].strictness()) })

	var best []int
	least, places := int64(math.MaxInt64), make([]int, len(order))
	try := func(among []candidate, extra int64) {
		if extra >= least || len(among) < len(order) {
			return
		}
		if cost, ok := p.seat(among, order, places); ok && cost+extra < least {
			least, best = cost+extra, append(best[:0], places...)
		}
	}
	if len(order) > 1 {
		eachGroup(open, func(a, b candidate) bool { return a.Car == b.Car && a.Row == b.Row }, func(row []candidate) { try(row, 0) })
		eachGroup(open, func(a, b candidate) bool { return a.Car == b.Car }, func(car []candidate) { try(car, costTwoRows) })
	}
	try(open, costApart)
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

// candidates lists the places open to the party, with what each costs before wishes.
func (p *Party) candidates(buyer inventory.Buyer) (list []candidate) {
	run, class := p.Run, p.Run.Class(p.Class)
	// One person with no wish needs only the places that beat those before them.
	onlyBest := len(p.Wishes) == 1 && p.Wishes[0] == Wish{}
	open := run.Open(p.Class, p.Ride, buyer)
	for i, ok := open.NextSet(0); ok; i, ok = open.NextSet(i + 1) {
		c := candidate{&class.Places[i], int(i), int64(run.Gap(p.Class, int(i), p.Ride)) * costGapLeg}
		if len(run.Quotas) > 0 && !run.KeptFor(p.Class, c.index, p.Ride, buyer) {
			c.cost += costPublic
		}
		if !onlyBest || len(list) == 0 || c.cost < list[len(list)-1].cost {
			list = append(list, c)
		}
		if onlyBest && (c.cost == 0 || len(run.Quotas) == 0 && c.index >= run.Touched(p.Class)) {
			break
		}
	}
	return list
}

// seat gives each person in turn their cheapest place among some, and returns the total cost.
func (p *Party) seat(among []candidate, order, places []int) (total int64, ok bool) {
	class := p.Run.Class(p.Class)
	for i := range places {
		places[i] = -1
	}
	for _, person := range order {
		wish, least := &p.Wishes[person], int64(math.MaxInt64)
		for _, c := range among {
			if !wish.metBy(class, c.Place) {
				if wish.Required {
					continue
				}
				c.cost += costMissedWish
			}
			if c.cost < least && !slices.Contains(places, c.index) {
				least, places[person] = c.cost, c.index
			}
		}
		if places[person] < 0 {
			return 0, false
		}
		total += least
	}
	return total, true
}
