package remainpool

import (
	"cmp"
	"slices"
	"time"

	"railpool/dictionary"
	"railpool/internal/kit/fault"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/money"
)

// Availability is the answer to a search. Handing the same one to search after
// search saves allocating; each overwrites all that the last one returned.
type Availability struct {
	Currency string
	Trains   []Offer

	counter  counter
	epoch    int64 // the pool's, before the trips were gathered
	text     []byte
	from, to []string
	trips    []trip
	ordered  []*trip
}

// Search fills a with the direct trains that a query asks for, by departure unless it says otherwise.
func (p *Pool) Search(q *Query, a *Availability) error {
	if err := q.Sort.check(); err != nil {
		return err
	}
	if err := p.gather(q, a); err != nil {
		return err
	}
	a.ordered = a.ordered[:0]
	for i := range a.trips {
		if t := &a.trips[i]; q.wantsKind(t.from().Number) && q.wantsDeparture(t) {
			a.ordered = append(a.ordered, t)
		}
	}
	slices.SortFunc(a.ordered, compareTrips)

	a.Trains = slices.Grow(a.Trains[:0], len(a.ordered)+1)[:len(a.ordered)] // never nil
	listed := 0
	for _, t := range a.ordered {
		if a.counter.offer(t, &a.Trains[listed], true) {
			listed++
		}
	}
	a.Trains = a.Trains[:listed]
	if by := q.Sort; by != "" && by != ByDeparture {
		slices.SortStableFunc(a.Trains, func(a, b Offer) int {
			return cmp.Compare(by.key(a.Departs.Unix(), a.Arrives.Unix(), a.lowest), by.key(b.Departs.Unix(), b.Arrives.Unix(), b.lowest))
		})
	}
	return nil
}

func (s Sort) key(departs, arrives int64, price money.Amount) int64 {
	switch s {
	case ByArrival:
		return arrives
	case ByDuration:
		return arrives - departs
	case ByPrice:
		return int64(price)
	}
	return departs
}

// gather readies a for a query, with every trip between its stations on its date.
func (p *Pool) gather(q *Query, a *Availability) (err error) {
	p.mu.RLock()
	defer p.mu.RUnlock()
	if a.from, a.to, err = p.ends(a.from[:0], a.to[:0], q); err != nil {
		return err
	}
	a.epoch, a.trips = p.epoch.Load(), a.trips[:0]
	for _, from := range a.from {
		for _, to := range a.to {
			a.trips = p.appendTrips(a.trips, from, to, q.Date)
		}
	}
	a.counter.query, a.counter.rules, a.counter.newest = *q, p.rules, p.newest
	a.counter.prices = cmp.Or(q.Prices, p.Prices())
	a.counter.expires = q.Buyer.Now.Add(time.Hour)
	a.counter.reset()
	a.Currency = a.counter.currency()
	return nil
}

func (c *counter) currency() string {
	if c.newest == nil {
		return ""
	}
	return c.newest.Currency
}

// MaxDays is the most dates that Days sums up.
const MaxDays = 31

// Day sums up the direct trains of one boarding date that are on sale or will be.
type Day struct {
	Date      dictionary.Date
	Trains    int
	Remaining int
	HeldBack  int
	Price     money.Amount // the lowest fare of a class with places that remain or are held back
}

// Days sums up a query for each of a number of dates, its own first.
func (p *Pool) Days(q Query, count int) ([]Day, error) {
	if count < 1 || count > MaxDays {
		return nil, fault.Field("days", "must be from 1 to %d", MaxDays)
	}
	var a Availability
	days := make([]Day, count)
	for i := range days {
		if err := p.Search(&q, &a); err != nil {
			return nil, err
		}
		days[i].Date = q.Date
		for _, offer := range a.Trains {
			days[i].add(&offer)
		}
		q.Date++
	}
	return days, nil
}

func (d *Day) add(offer *Offer) {
	if !offer.obtainable() {
		return
	}
	d.Trains++
	for _, class := range offer.Classes {
		d.Remaining += class.Remaining
		d.HeldBack += class.HeldBack
		if class.Remaining+class.HeldBack > 0 && (d.Price == 0 || class.Price < d.Price) {
			d.Price = class.Price
		}
	}
}

// obtainable reports whether the ride is on sale or will be.
func (o *Offer) obtainable() bool {
	return o.Status == inventory.OnSale || o.Status == inventory.NotYetOnSale
}
