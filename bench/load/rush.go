package load

import (
	"sync"

	"railpool/bench/timetable"
	"railpool/dictionary"
)

// Rush is a crowd that wants any rides in the largest class of one run. It
// keeps its own book of the answers, so it needs no word from the seller to judge them.
type Rush struct {
	stock *stock
	date  string

	mu      sync.Mutex
	taken   map[string]uint64 // legs, by seat
	refused map[uint64]int    // buyers, by legs
	verdict Verdict
}

// Verdict is what a rush's answers come to.
type Verdict struct {
	Sold      int
	SoldTwice int // sales of a leg that its seat had already sold
	Wronged   int // refused buyers for whose ride a seat is still free
}

// NewRush prepares a rush on a run that has sold nothing.
func NewRush(t *dictionary.Train, date dictionary.Date) *Rush {
	return &Rush{
		stock: newStock(t, timetable.MainClass(t)), date: date.String(),
		taken: map[string]uint64{}, refused: map[uint64]int{},
	}
}

// Places returns the size of the class.
func (r *Rush) Places() int { return r.stock.places }

// Step is one buyer. A seat and sold_out are both good answers.
func (r *Rush) Step(c *Client, _ int) {
	w := r.stock.wish(r.date, 1, c.Random)
	a, _ := c.order(w)
	c.count(Orders, r.note(a, 1<<w.ride.To-1<<w.ride.From))
}

func (r *Rush) note(a answer, legs uint64) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case a.soldOut():
		r.refused[legs]++
	case a.holds(1):
		seat := string(a.text(seatField))
		if r.taken[seat]&legs != 0 {
			r.verdict.SoldTwice++
		}
		r.taken[seat] |= legs
		r.verdict.Sold++
	default:
		return false
	}
	return true
}

// Verdict judges the rush once it is over. Nothing was released, so a seat
// that is free for a ride now was free when that ride was refused.
func (r *Rush) Verdict() Verdict {
	verdict := r.verdict
	for legs, buyers := range r.refused {
		free := r.stock.places
		for _, taken := range r.taken {
			if taken&legs != 0 {
				free--
			}
		}
		if free > 0 {
			verdict.Wronged += buyers
		}
	}
	return verdict
}

// Add counts in another rush's verdict.
func (v *Verdict) Add(other Verdict) {
	v.Sold, v.SoldTwice, v.Wronged = v.Sold+other.Sold, v.SoldTwice+other.SoldTwice, v.Wronged+other.Wronged
}
