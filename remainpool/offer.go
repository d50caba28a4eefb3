package remainpool

import (
	"time"

	"railpool/dictionary"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/money"
	"railpool/internal/rail/pricing"
	"railpool/internal/rail/rules"
)

// Offer is what one train has for a ride.
type Offer struct {
	Train    string          // the train's number where the ride begins
	Run      inventory.RunID // names the run in an order. One train can leave a station twice on one date
	Mode     dictionary.Mode // empty if the timetable names none
	Route    string          // the name of the route where the ride begins, if it has one
	From     string
	To       string
	Departs  time.Time
	Arrives  time.Time
	Status   inventory.Status
	OpensAt  time.Time // when a ride that is not yet on sale will be
	Currency string    // left out where it is that of the whole answer
	Classes  []ClassOffer

	lowest money.Amount // the price to sort by
}

// ClassOffer is what one class has for a ride.
type ClassOffer struct {
	Class      string
	Price      money.Amount // what an adult pays now; for berths, at the cheapest level
	Remaining  int          // places that can be bought now
	HeldBack   int          // free places that are kept for others, or that are not yet on sale
	Wheelchair int          // accessible places that can be asked for now
	Companion  int
	Levels     []LevelOffer
	Split      *Split  // when none remains: the same ride with the fewest changes of seat
	Longer     *Longer // when none remains: the cheapest ticket that covers the ride
}

// LevelOffer is what one level of berths has for a ride.
type LevelOffer struct {
	Level     string
	Price     money.Amount
	Remaining int
}

// counter makes the offers for one query. They share its memory.
type counter struct {
	query    Query
	rules    *rules.Rules
	newest   *dictionary.Dictionary // may be nil
	prices   *pricing.List
	applying []*pricing.Rule
	sale     pricing.Sale // the last that was priced
	classes  []ClassOffer
	levels   []LevelOffer
	expires  time.Time // before this, the clock alone changes none of the offers
}

// expire notes a moment at which an offer may change.
func (c *counter) expire(at time.Time) {
	if at.Before(c.expires) && !at.Before(c.query.Buyer.Now) {
		c.expires = at
	}
}

// reset takes back the memory of all offers so far.
func (c *counter) reset() {
	c.classes, c.levels, c.applying, c.sale = c.classes[:0], c.levels[:0], c.applying[:0], pricing.Sale{}
}

// status returns whether rides from a call are on sale and, if that is still to come, when.
func (c *counter) status(l listing, call int, departs time.Time) (inventory.Status, time.Time) {
	var station *dictionary.Station
	if c.newest != nil {
		station = c.newest.Station(l.Train.Calls[call].Station)
	}
	status, opens := l.Status(&c.rules.Sale, call, station, c.query.Buyer)
	c.expire(opens)
	c.expire(c.rules.Sale.Cutoff(departs, c.query.Buyer.Channel))
	switch {
	case status == inventory.NotYetOnSale:
		return status, opens
	case status == inventory.OnSale && l.planned(): // it opens when the rollover gets to it
		return inventory.NotYetOnSale, time.Time{}
	}
	return status, time.Time{}
}

// offer describes a trip, and reports whether it has a price and passes the filters on classes.
func (c *counter) offer(t *trip, o *Offer, alternatives bool) bool {
	from, to := t.from(), t.to()
	*o = Offer{Train: from.Number, Run: t.ID, From: from.Station, To: to.Station,
		Departs: time.Unix(t.departs, 0).In(from.Zone), Arrives: time.Unix(t.arrives, 0).In(to.Zone)}
	details := t.details(c.newest)
	o.Mode, o.Route = details.Mode, details.Route(t.ride.From)
	o.Status, o.OpensAt = c.status(t.listing, t.ride.From, o.Departs)
	for i := range t.Quotas {
		c.expire(t.Quotas[i].Until)
	}
	if t.Currency != c.currency() {
		o.Currency = t.Currency
	}
	first := len(c.classes)
	for class := range t.Train.Consist.Classes {
		offer, sold := c.classOffer(t, class, o.Status)
		if !sold {
			continue
		}
		if alternatives && !c.query.seats(offer.Remaining) && o.Status == inventory.OnSale {
			offer.Split = c.split(t, class)
			if offer.HeldBack > 0 {
				offer.Longer = c.longer(t, class, offer.Price)
			}
		}
		if (c.query.seats(offer.Remaining) || !c.query.Available) && (o.lowest == 0 || offer.Price < o.lowest) {
			o.lowest = offer.Price
		}
		c.classes = append(c.classes, offer)
	}
	o.Classes = c.classes[first:len(c.classes):len(c.classes)]
	return o.lowest > 0
}

// price returns what an adult pays for a place now, and whether it is sold.
func (c *counter) price(l listing, ride inventory.Ride, class, level int) (money.Amount, bool) {
	if len(c.prices.Rules) > 0 && (c.sale.Run != l.Run || c.sale.Ride != ride || c.sale.Class != class) {
		if c.sale.Run != l.Run || c.sale.Ride.From != ride.From {
			c.saleFrom(l, ride)
		}
		c.sale.Ride, c.sale.Class = ride, class
		c.applying = c.prices.Applying(c.applying[:0], &c.sale)
	}
	return pricing.On(c.rules, l.Train).Full(pricing.Place{Train: l.Train, Ride: ride, Class: class, Level: level}, c.applying)
}

// saleFrom begins to price the rides from one call. They are a day less ahead from midnight.
func (c *counter) saleFrom(l listing, ride inventory.Ride) {
	now, zone := c.query.Buyer.Now, l.Train.Calls[ride.From].Zone
	if c.sale.Run == nil || c.sale.Run.Train.Calls[c.sale.Ride.From].Zone != zone {
		c.expire(dictionary.Midnight(now.In(zone), 1))
	}
	c.sale = pricing.SaleAt(now, l.Run, ride, 0)
	c.sale.Load = c.query.Load
}

// classOffer counts a class, and reports whether it is wanted and has a price.
func (c *counter) classOffer(t *trip, class int, status inventory.Status) (ClassOffer, bool) {
	offer := ClassOffer{Class: t.Class(class).Name}
	if !c.query.wantsClass(offer.Class) {
		return offer, false
	}
	if status == inventory.OnSale && t.Class(class).Accessible != nil {
		c.expire(time.Unix(t.departs, 0).Add(-c.query.Buyer.Release))
		for _, place := range t.Accessible(class, t.ride) {
			if t.Class(class).Places[place].Access == dictionary.Wheelchair {
				offer.Wheelchair++
			} else {
				offer.Companion++
			}
		}
	}
	first := len(c.levels)
	for level, name := range t.Class(class).Levels {
		price, sold := c.price(t.listing, t.ride, class, level)
		if !sold {
			continue
		}
		open, heldBack := t.Count(class, level, t.ride, c.query.Buyer)
		if status == inventory.NotYetOnSale {
			open, heldBack = 0, open+heldBack
		} else if status != inventory.OnSale {
			open, heldBack = 0, 0
		}
		offer.Remaining += open
		offer.HeldBack += heldBack
		if offer.Price == 0 || price < offer.Price {
			offer.Price = price
		}
		if name != "" {
			c.levels = append(c.levels, LevelOffer{name, price, open})
			offer.Levels = c.levels[first:len(c.levels):len(c.levels)]
		}
	}
	return offer, offer.Price > 0
}
