package reseat_test

import (
	"math/rand/v2"
	"slices"

	"railpool/internal/rail/reseat"
)

// A train is one input of Solve. Its classes go from the lowest to the highest.
type train struct {
	legs    int
	classes [][]reseat.Place
	riders  []reseat.Rider
}

func (t *train) solve() []reseat.Seat { return reseat.Solve(t.legs, t.classes, t.riders) }

// layout returns so many places, in rows of five and cars of the given size.
func layout(places, perCar int) []reseat.Place {
	list := make([]reseat.Place, places)
	for i := range list {
		at := i % perCar % 5
		list[i] = reseat.Place{
			Car: i / perCar, Row: i % perCar / 5, Letter: "ABCDF"[at : at+1],
			Window: at == 0 || at == 4, Aisle: at == 2 || at == 3,
		}
	}
	return list
}

// sell fills about a share of the train's legs with rides of up to longest legs, in a random order of
// priority. Neighbours in a class are sometimes sold the same rides, as parties.
func (t *train) sell(rng *rand.Rand, share float64, longest int) {
	var orders [][]reseat.Rider
	for class, places := range t.classes {
		var width, to int
		for first := 0; first < len(places); first += width {
			width = min(max(1, rng.IntN(6)-2), len(places)-first, 1+len(places)/8)
			for from := 0; from < t.legs; from = to {
				if to = min(from+1+rng.IntN(longest), t.legs); rng.Float64() >= share {
					continue
				}
				var order []reseat.Rider
				for place := first; place < first+width; place++ {
					r := reseat.Rider{From: from, To: to, Party: len(orders), Like: places[place]}
					r.Seat = reseat.Seat{Class: class, Place: place}
					order = append(order, t.owning(r, class))
				}
				orders = append(orders, order)
			}
		}
	}
	rng.Shuffle(len(orders), func(i, j int) { orders[i], orders[j] = orders[j], orders[i] })
	t.riders = slices.Concat(orders...)
}

// owning returns r as someone who paid for a class.
func (t *train) owning(r reseat.Rider, own int) reseat.Rider {
	r.Own, r.Better, r.Worse = own, nil, nil
	for class := own + 1; class < len(t.classes); class++ {
		r.Better = append(r.Better, class)
	}
	for class := own - 1; class >= 0; class-- {
		r.Worse = append(r.Worse, class)
	}
	return r
}

// withdraw takes the places [from, to) out of a class.
func (t *train) withdraw(class, from, to int) {
	t.classes[class] = slices.Delete(t.classes[class], from, to)
	for i := range t.riders {
		switch seat := &t.riders[i].Seat; {
		case seat.Class != class || seat.Place < from:
		case seat.Place < to:
			*seat = reseat.None
		default:
			seat.Place -= to - from
		}
	}
}

// moves counts the riders who get a new place, and those of them whose seats survived.
func (t *train) moves(seats []reseat.Seat) (all, extra int) {
	for i, r := range t.riders {
		if seats[i] != r.Seat && seats[i] != reseat.None {
			all++
			if r.Seat != reseat.None {
				extra++
			}
		}
	}
	return all, extra
}
