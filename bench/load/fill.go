package load

import (
	"slices"
	"sync"

	"railpool/bench/timetable"
	"railpool/dictionary"
)

// Fill sells random rides on one run, for cash, until each ride of each class has been refused.
type Fill struct {
	mu   sync.Mutex
	open []Wish // those that have not been refused
}

// NewFill prepares to fill a run with one-ticket orders.
func NewFill(t *dictionary.Train, date dictionary.Date) *Fill {
	f := &Fill{}
	for class := range t.Consist.Classes {
		s := newStock(t, class)
		for _, ride := range s.rides {
			f.open = append(f.open, Wish{stock: s, ride: ride, date: date.String(), party: 1})
		}
	}
	return f
}

// Step is one buyer, and does nothing once the run is full.
func (f *Fill) Step(c *Client, _ int) {
	w, ok := f.draw(c)
	if !ok {
		return
	}
	a, person := c.order(w)
	if a.soldOut() {
		c.count(Orders, true)
		f.strike(w)
	} else if sale, held := c.sale(a, person, w); held {
		c.PayCash(sale)
	}
}

func (f *Fill) draw(c *Client) (Wish, bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if len(f.open) == 0 {
		return Wish{}, false
	}
	return f.open[c.Random.IntN(len(f.open))], true
}

func (f *Fill) strike(w Wish) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.open = slices.DeleteFunc(f.open, func(other Wish) bool { return other == w })
}

// SellOut returns the orders that take all of a run's places from end to end, in parties of at most some size.
func SellOut(t *dictionary.Train, date dictionary.Date, party int) (wishes []Wish) {
	for class := range t.Consist.Classes {
		s := newStock(t, class)
		for left := s.places; left > 0; left -= party {
			wishes = append(wishes, s.throughout(date, min(party, left)))
		}
	}
	return wishes
}

// Group returns a group's order for a run's largest class, from end to end.
func Group(t *dictionary.Train, date dictionary.Date, size int) Wish {
	w := newStock(t, timetable.MainClass(t)).throughout(date, size)
	w.group, w.varied = true, true
	return w
}

func (s *stock) throughout(date dictionary.Date, party int) Wish {
	return Wish{stock: s, ride: timetable.Ride{To: uint8(len(s.stations) - 1)}, date: date.String(), party: party}
}
