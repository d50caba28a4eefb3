package office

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

// Plan is the tickets that an order could hold. Nothing is held until the plan is given to hold.
type Plan struct {
	Tickets []orderpool.Ticket
	items   []Item
	parties []*seatpool.Party
	members [][]int // for each party, its people's indexes in tickets
}

// PlanSale plans for a buyer who has not been waiting. It first serves those who have, and that stands even if it then refuses.
func (b *Batch) PlanSale(order *orderpool.Order, items []Item) (*Plan, error) {
	for i := range items {
		if err := b.OnSale(&items[i], order.Channel); err != nil {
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
	p, err := b.Draft(order, items)
	if err == nil {
		err = b.Eligible(order, p)
	}
	if err != nil {
		return nil, err
	}
	return p, b.choose(order, p)
}

// Buying returns an order as the rules of sale see it now.
func (b *Batch) Buying(order *orderpool.Order) inventory.Buyer {
	return inventory.Buyer{Channel: order.Channel, Agency: order.Agency, Now: b.Now, Release: b.Rules.Accessible.Release}
}

// choose finds each ticket of a draft a place and a price, or says why the order cannot have them all. It does not look for a clash.
func (b *Batch) choose(order *orderpool.Order, p *Plan) error {
	if full := seatpool.Choose(p.parties, b.Buying(order)); full != nil {
		t := &p.Tickets[p.members[slices.Index(p.parties, full)][0]]
		return fault.New(fault.SoldOut, "%s has too few such places left in class %s from %s to %s", t.Train, t.Class, t.From, t.To).Because(fault.TooFewPlaces, "train", t.Train, "class", t.Class)
	}
	for i, party := range p.parties {
		class := party.Run.Class(party.Class)
		for j, index := range party.Places {
			t, place := &p.Tickets[p.members[i][j]], &class.Places[index]
			t.Seat, t.Level = place.ID, class.Levels[place.Level]
			t.Quote, _ = b.Quote(party.Run, t.Ride(), party.Class, place.Level, t.Fare)
		}
	}
	return nil
}

// Draft turns items into tickets that lack a place and a price, grouped into parties.
func (b *Batch) Draft(order *orderpool.Order, items []Item) (*Plan, error) {
	p := &Plan{Tickets: make([]orderpool.Ticket, len(items)), items: items}
	for i := range items {
		it, t, run := &items[i], &p.Tickets[i], b.Seats.Run(items[i].Run)
		*t = orderpool.Ticket{ID: ticket.NewID(order.ID, i, run.ID), State: orderpool.Held, Replaces: it.Replaces, Details: ticket.Details{
			Run: run.ID, Train: it.Train, Class: it.Class, Fare: it.fare, Passenger: it.Passenger, Person: it.person,
			Access: it.wish.Access, Assistance: it.assistance,
		}}
		ride, ok := it.ride(run)
		if !ok {
			return nil, it.notServed()
		}
		t.FromCall, t.ToCall, t.From, t.To = ride.From, ride.To, run.Train.Calls[ride.From].Station, run.Train.Calls[ride.To].Station
		if t.SetTimes(run); it.Aboard {
			t.Vacant = max(0, run.Leg(b.Now)-ride.From)
		}
	}
	for i := range items {
		it, t := &items[i], &p.Tickets[i]
		if t.Fare == rules.Lap && p.carry(i, b.Rules) {
			continue
		}
		if t.Fare == rules.Lap && it.fareAsked {
			return nil, it.Blame(fault.Field("fare", "a lap child needs an adult of their own on the same ride in this order").Because(fault.LapNeedsAdult))
		}
		if t.Fare == rules.Lap {
			t.Fare = b.Rules.Fare.Usual(it.age, true)
		}
		// A fare that gives nothing off in a class is an adult's there, and needs no proof.
		if kind, _ := b.Rules.Fare.Kind(t.Fare); t.Fare == rules.Adult || len(kind.Classes) > 0 && kind.In(t.Class) == 100 {
			t.Fare = rules.Adult
		} else {
			t.Proofless = !kind.Proof
		}
		if err := p.seat(i, b.Seats.Run(it.Run), it, b.Rules); err != nil {
			return nil, it.Blame(err)
		}
	}
	return p, nil
}

// carry puts a small child on the lap of an adult who has none, if there is one.
// In a change, the child stays with their own adult, whose ticket comes just before theirs.
func (p *Plan) carry(index int, r *rules.Rules) bool {
	child := &p.Tickets[index]
	for i := range p.Tickets {
		adult := &p.Tickets[i]
		if (child.Replaces == "" || i == index-1) && grown(adult, r) && adult.Run == child.Run && adult.Ride() == child.Ride() &&
			!slices.ContainsFunc(p.Tickets, func(t orderpool.Ticket) bool { return t.Lap == adult.ID }) {
			child.Lap, child.Class = adult.ID, adult.Class
			return true
		}
	}
	return false
}

// seat adds a ticket to the party that makes its ride in its class.
func (p *Plan) seat(index int, run *inventory.Run, it *Item, r *rules.Rules) error {
	t := &p.Tickets[index]
	class, ok := run.Train.Consist.Class(t.Class)
	if !ok {
		return fault.Field("class", "%s has no class %.40q", t.Train, t.Class).Because(fault.RideNotSold)
	}
	if _, sold := pricing.On(r, run.Train).Dearest(pricing.Place{Train: run.Train, Ride: t.Ride(), Class: class}, rules.Adult); !sold {
		return fault.New(fault.NotOnSale, "%s does not sell class %s from %s to %s", t.Train, t.Class, t.From, t.To).Because(fault.RideNotSold)
	}
	if len(p.parties) > 0 && p.parties[0].Run.Currency != run.Currency {
		return fault.Field("train", "%s is priced in another currency: order it on its own", t.Train).Because(fault.MixedCurrency)
	}
	wish := it.wish
	if wish == (seatpool.Wish{}) && slices.Contains(run.Class(class).Levels, it.Habit) {
		wish.Level = it.Habit
	}
	wish, err := wish.For(run.Class(class))
	if err != nil {
		return err
	}
	legs, _ := t.Occupied()
	at := slices.IndexFunc(p.parties, func(party *seatpool.Party) bool {
		return party.Run == run && party.Class == class && party.Ride == legs
	})
	if at < 0 {
		at, p.parties, p.members = len(p.parties), append(p.parties, &seatpool.Party{Run: run, Class: class, Ride: legs}), append(p.members, nil)
	}
	p.parties[at].Wishes, p.members[at] = append(p.parties[at].Wishes, wish), append(p.members[at], index)
	return nil
}

// Price returns what the tickets cost.
func (p *Plan) Price() (total money.Amount) {
	for i := range p.Tickets {
		total += p.Tickets[i].Price
	}
	return total
}

// Currency returns that of all the plan's prices.
func (p *Plan) Currency() string { return p.parties[0].Run.Currency }

// limit lowers the plan's prices to a total that the buyer was promised, if they have risen since.
func (p *Plan) limit(total money.Amount) {
	prices := make([]money.Amount, len(p.Tickets))
	for i := range p.Tickets {
		prices[i] = p.Tickets[i].Price
	}
	for i, price := range pricing.Capped(prices, total) {
		p.Tickets[i].MoveTo(price, pricing.ByWaitlist, "")
	}
}
