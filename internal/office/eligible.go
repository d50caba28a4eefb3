package office

import (
	"slices"

	"railpool/dictionary"
	"railpool/internal/kit/fault"
	"railpool/internal/rail/rules"
	"railpool/orderpool"
)

// Eligible says why somebody in a draft cannot have their fare or their place, or cannot travel in that company.
func (b *Batch) Eligible(order *orderpool.Order, p *Plan) error {
	for i := range p.Tickets {
		it, t := &p.items[i], &p.Tickets[i]
		kind, _ := b.Rules.Fare.Kind(t.Fare)
		var err error
		switch {
		case it.Replaces == "" && len(kind.Channels) > 0 && !slices.Contains(kind.Channels, order.Channel):
			err = fault.Field("fare", "the %s fare is sold only through these channels: %v", t.Fare, kind.Channels).Because(fault.FareNotHere)
		case it.Nameless && !b.Now.Before(t.Departs.Add(-b.Rules.Group.Names)):
			err = fault.Field("passenger", "must be named, as the train leaves within %g hours", b.Rules.Group.Names.Hours()).Because(fault.NamesNeeded)
		case it.Nameless:
			t.NameBy = t.Departs.Add(-b.Rules.Group.Names)
		}
		if err == nil && !it.Aboard && !it.Excused {
			err = b.accompanied(t, p.Tickets)
		}
		if err != nil {
			return it.Blame(err)
		}
	}
	return nil
}

// accompanied says why a ticket's passenger cannot travel with only those of some tickets.
func (b *Batch) accompanied(t *orderpool.Ticket, all []orderpool.Ticket) error {
	along := func(is func(*orderpool.Ticket) bool) bool {
		for i := range all {
			if other := &all[i]; other.ID != t.ID && other.Run == t.Run && other.FromCall <= t.FromCall && other.ToCall >= t.ToCall && other.Live() && is(other) {
				return true
			}
		}
		return false
	}
	kind, _ := b.Rules.Fare.Kind(t.Fare)
	age, _ := t.Passenger.Age(t.Date())
	small := age != rules.UnknownAge && age < b.Rules.Fare.AloneAge
	switch {
	case (small || kind.Escort) && !along(func(other *orderpool.Ticket) bool { return grown(other, b.Rules) }):
		return fault.Field("passenger", "needs an adult for the whole ride in the same order").Because(fault.NeedsAdult)
	case t.Access == dictionary.Companion && !along(func(other *orderpool.Ticket) bool { return other.Access == dictionary.Wheelchair }):
		return fault.Field("place.access", "a companion's place needs a wheelchair place for the whole ride in the same order").Because(fault.NeedsWheelchair)
	}
	return nil
}

// grown reports whether a ticket's passenger can take a child along.
func grown(t *orderpool.Ticket, r *rules.Rules) bool {
	if age, _ := t.Passenger.Age(t.Date()); age != rules.UnknownAge {
		return age >= max(r.Fare.AdultAge, r.Fare.AloneAge)
	}
	return t.Fare != rules.Lap && t.Fare != rules.Child
}
