package booking

import (
	"slices"

	"railpool/internal/kit/fault"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/money"
	"railpool/internal/rail/pricing"
	"railpool/internal/rail/rules"
	"railpool/internal/rail/ticket"
	"railpool/orderpool"
	"railpool/seatpool"
)

// A plan is the tickets that an order could hold. Making one changes nothing.
type plan struct {
	tickets []orderpool.Ticket
	parties []*seatpool.Party
	members [][]int // for each party, its people's indexes in tickets
}

// planSale plans for a buyer who has not been waiting, and so comes after all who have.
func (b *batch) planSale(order *orderpool.Order, items []item) (*plan, error) {
	for i := range items {
		if err := b.onSale(&items[i], order.Channel); err != nil {
			return nil, err
		}
		b.freed = append(b.freed, queue{items[i].Run, items[i].Class})
	}
	b.serveFreed()
	for i := range items {
		if b.postponed[chore{Run: items[i].Run, Class: items[i].Class}] {
			return nil, errWaitlistFirst
		}
	}
	return b.plan(order, items)
}

// plan finds each item a place and a price, or says why the order cannot have them all. It does not look for a clash.
func (b *batch) plan(order *orderpool.Order, items []item) (*plan, error) {
	p, err := b.draft(order, items)
	if err != nil {
		return nil, err
	}
	if full := seatpool.Choose(p.parties, inventory.Buyer{Channel: order.Channel, Now: b.now}); full != nil {
		t := &p.tickets[p.members[slices.Index(p.parties, full)][0]]
		return nil, fault.New(fault.SoldOut, "%s has too few such places left in class %s from %s to %s", t.Train, t.Class, t.From, t.To)
	}
	for i, party := range p.parties {
		class, terms := party.Run.Class(party.Class), b.terms(party.Run.ID, party.Run.Currency)
		for j, index := range party.Places {
			t, place := &p.tickets[p.members[i][j]], &class.Places[index]
			full, _ := party.Run.Train.Price(t.FromCall, t.ToCall, party.Class, place.Level)
			t.Seat, t.Level, t.Price = place.ID, class.Levels[place.Level], terms.Fare(full, t.Fare)
		}
	}
	return p, nil
}

// draft turns items into tickets that lack a place and a price, grouped into parties.
func (b *batch) draft(order *orderpool.Order, items []item) (*plan, error) {
	p := &plan{tickets: make([]orderpool.Ticket, len(items))}
	for i := range items {
		it, t, run := &items[i], &p.tickets[i], b.seats.Run(items[i].Run)
		*t = orderpool.Ticket{ID: ticket.NewID(order.ID, i, run.ID), State: orderpool.Held, Replaces: it.replaces, Details: ticket.Details{
			Run: run.ID, Train: it.Train, Class: it.Class, Fare: it.fare, Passenger: it.passenger, Person: it.person,
		}}
		ride, ok := it.ride(run)
		if !ok {
			return nil, it.notServed()
		}
		t.FromCall, t.ToCall, t.From, t.To = ride.From, ride.To, run.Train.Calls[ride.From].Station, run.Train.Calls[ride.To].Station
		t.SetTimes(run)
	}
	for i := range items {
		it, t := &items[i], &p.tickets[i]
		if t.Fare == rules.Lap && p.carry(t) {
			continue
		}
		if t.Fare == rules.Lap && it.fareAsked {
			return nil, it.blame(fault.Field("fare", "a lap child needs an adult of their own on the same ride in this order"))
		}
		if t.Fare == rules.Lap {
			t.Fare = rules.Child
		}
		if err := p.seat(i, b.seats.Run(it.Run), it.wish); err != nil {
			return nil, it.blame(err)
		}
	}
	return p, nil
}

// carry puts a small child on the lap of an adult who has none, if there is one.
func (p *plan) carry(child *orderpool.Ticket) bool {
	for i := range p.tickets {
		adult := &p.tickets[i]
		if adult.Fare != rules.Lap && adult.Fare != rules.Child && adult.Run == child.Run && adult.Ride() == child.Ride() &&
			!slices.ContainsFunc(p.tickets, func(t orderpool.Ticket) bool { return t.Lap == adult.ID }) {
			child.Lap, child.Class = adult.ID, adult.Class
			return true
		}
	}
	return false
}

// seat adds a ticket to the party that makes its ride in its class.
func (p *plan) seat(index int, run *inventory.Run, wish seatpool.Wish) error {
	t := &p.tickets[index]
	class, ok := run.Train.Consist.Class(t.Class)
	if !ok {
		return fault.Field("class", "%s has no class %.40q", t.Train, t.Class)
	}
	if dearest(run, class, t.Ride()) == 0 {
		return fault.New(fault.NotOnSale, "%s does not sell class %s from %s to %s", t.Train, t.Class, t.From, t.To)
	}
	if len(p.parties) > 0 && p.parties[0].Run.Currency != run.Currency {
		return fault.Field("train", "%s is priced in another currency: order it on its own", t.Train)
	}
	wish, err := wish.For(run.Class(class))
	if err != nil {
		return err
	}
	at := slices.IndexFunc(p.parties, func(party *seatpool.Party) bool {
		return party.Run == run && party.Class == class && party.Ride == t.Ride()
	})
	if at < 0 {
		at, p.parties, p.members = len(p.parties), append(p.parties, &seatpool.Party{Run: run, Class: class, Ride: t.Ride()}), append(p.members, nil)
	}
	p.parties[at].Wishes, p.members[at] = append(p.parties[at].Wishes, wish), append(p.members[at], index)
	return nil
}

// dearest returns a ride's highest full fare in a class, or zero if it is not sold.
func dearest(run *inventory.Run, class int, ride inventory.Ride) (most money.Amount) {
	for level := range run.Class(class).Levels {
		if price, sold := run.Train.Price(ride.From, ride.To, class, level); sold {
			most = max(most, price)
		}
	}
	return most
}

func (p *plan) price() (total money.Amount) {
	for i := range p.tickets {
		total += p.tickets[i].Price
	}
	return total
}

func (p *plan) currency() string { return p.parties[0].Run.Currency }

// limit lowers the plan's prices to a total that the buyer was promised, if they have risen since.
func (p *plan) limit(total money.Amount) {
	prices := make([]money.Amount, len(p.tickets))
	for i := range p.tickets {
		prices[i] = p.tickets[i].Price
	}
	for i, price := range pricing.Capped(prices, total) {
		p.tickets[i].Price = price
	}
}
