package remainpool

import (
	"cmp"
	"slices"

	"railpool/dictionary"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/money"
	"railpool/internal/rail/rules"
)

// Section is a ticket that can be ordered as it stands.
type Section struct {
	Train     string
	Run       inventory.RunID
	Date      dictionary.Date
	From      string
	To        string
	Level     string // the level of berth that has this price
	Price     money.Amount
	Remaining int
}

// Split is a ride on one train in sections, each in another seat. They fit one order.
type Split struct {
	Price    money.Amount
	Sections []Section
}

// Longer is a ticket from an earlier call, to a later one, or both.
type Longer struct {
	Section
	Extra money.Amount // what it costs more than the ride itself
}

// ticket is the cheapest place that the buyer can have for a ride. It has none if open is 0.
type ticket struct {
	ride        inventory.Ride
	level, open int
	price       money.Amount
}

// cheapest returns the ticket for a ride whose first call is on sale, and
// whether any place is free on it, even one that the buyer cannot have.
func (c *counter) cheapest(l listing, class int, ride inventory.Ride) (best ticket, free bool) {
	all := 0
	for level := range l.Class(class).Levels {
		open, heldBack := l.Count(class, level, ride, c.query.Buyer)
		free, all = free || open+heldBack > 0, all+open
		if price, sold := c.price(l, ride, class, level); sold && open > 0 && (best.open == 0 || price < best.price) {
			best = ticket{ride, level, open, price}
		}
	}
	if best.open > 0 && (!c.query.seats(all) || !l.route.sells(ride)) {
		return ticket{}, free
	}
	return best, free
}

func (c *counter) onSale(l listing, call int) bool {
	status, _ := c.status(l, call, l.Departs(call))
	return status == inventory.OnSale
}

func (t ticket) section(l listing, class int) Section {
	from, to := &l.Train.Calls[t.ride.From], &l.Train.Calls[t.ride.To]
	return Section{Train: from.Number, Run: l.ID, Date: dictionary.DateOf(l.Departs(t.ride.From)), From: from.Station, To: to.Station,
		Level: l.Class(class).Levels[t.level], Price: t.price, Remaining: t.open}
}

// split returns the fewest tickets that make up a trip and, of those, the cheapest; or nil.
func (c *counter) split(t *trip, class int) *Split {
	// In a rush nearly every search ends here, on a leg that is full.
	for leg := t.ride.From; leg < t.ride.To; leg++ {
		if _, free := c.cheapest(t.listing, class, inventory.Ride{From: leg, To: leg + 1}); !free {
			return nil
		}
	}
	// A way is the best chain of tickets from the trip's first call to some later one.
	type way struct {
		tickets int
		price   money.Amount
		last    ticket
	}
	ways := make([]way, t.ride.To+1)
	limit := cmp.Or(c.rules.Order.Tickets, rules.MaxTickets) / max(c.query.Party, 1)
	for from := t.ride.From; from < t.ride.To; from++ {
		before := ways[from]
		if from > t.ride.From && before.tickets == 0 || before.tickets == limit || !c.onSale(t.listing, from) {
			continue
		}
		for to := from + 1; to <= t.ride.To; to++ {
			best := &ways[to]
			if best.tickets > 0 && best.tickets <= before.tickets {
				continue
			}
			last, free := c.cheapest(t.listing, class, inventory.Ride{From: from, To: to})
			if !free {
				break
			}
			next := way{before.tickets + 1, before.price + last.price, last}
			if last.open > 0 && (best.tickets == 0 || next.tickets < best.tickets || next.price < best.price) {
				*best = next
			}
		}
	}
	if ways[t.ride.To].tickets == 0 {
		return nil
	}
	split := &Split{Price: ways[t.ride.To].price}
	for call := t.ride.To; call > t.ride.From; call = ways[call].last.ride.From {
		split.Sections = append(split.Sections, ways[call].last.section(t.listing, class))
	}
	slices.Reverse(split.Sections)
	return split
}

// longer returns the cheapest ticket that covers a trip, or nil. Of equals it
// prefers the one that boards latest, then the one that alights first.
func (c *counter) longer(t *trip, class int, price money.Amount) *Longer {
	var best ticket
	for from := t.ride.From; from >= 0; from-- {
		if !c.onSale(t.listing, from) {
			continue
		}
		for to := t.ride.To; to <= t.Legs(); to++ {
			next, free := c.cheapest(t.listing, class, inventory.Ride{From: from, To: to})
			if !free {
				break
			}
			if next.open > 0 && (best.open == 0 || next.price < best.price) {
				best = next
			}
		}
	}
	if best.open == 0 {
		return nil
	}
	return &Longer{best.section(t.listing, class), best.price - price}
}
