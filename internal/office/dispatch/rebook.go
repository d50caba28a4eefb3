package dispatch

import (
	"cmp"
	"slices"
	"time"

	"railpool/internal/office"
	"railpool/internal/rail/inventory"
	"railpool/orderpool"
	"railpool/seatpool"
)

// option is a party's ride on another run.
type option struct {
	run  *inventory.Run
	ride inventory.Ride
}

// rebook moves a party that has not set out to one other run, and reports whether it could. It takes the
// next train with room in their own classes; failing that, the next with room in a better class, and then in a worse.
func rebook(b *office.Batch, order *orderpool.Order, run *inventory.Run, party []*orderpool.Ticket) bool {
	first := party[0]
	if !first.Displaced && run.Cancelled.After(first.Departs.Time) {
		return false
	}
	options := optionsFor(b, order, run, party)
	for _, o := range options {
		if o.seat(b, order, party, (*orderpool.Ticket).OwnClass) {
			return true
		}
	}
	for _, worse := range []bool{false, true} {
		for _, o := range options {
			_, classes, lower := b.Classes(o.run, o.ride, first)
			if worse {
				classes = lower
			}
			for _, class := range classes {
				if o.seat(b, order, party, func(*orderpool.Ticket) string { return o.run.Class(class).Name }) {
					return true
				}
			}
		}
	}
	return false
}

// optionsFor lists the rides that a party could take: those that leave no sooner than their own, in turn, and then the others backwards.
func optionsFor(b *office.Batch, order *orderpool.Order, run *inventory.Run, party []*orderpool.Ticket) (options []option) {
	first := party[0]
	for _, id := range run.Rebook {
		o := option{run: b.Seats.Run(id)}
		if o.run == nil || !o.run.Selling() {
			continue
		}
		var ok bool
		o.ride.From, o.ride.To, ok = o.run.Train.Ride(run.Train.PresentName(first.From), run.Train.PresentName(first.To))
		if ok && !o.run.Passed(o.ride.From, b.Now) && !o.clashes(b, order, party) {
			options = append(options, o)
		}
	}
	wait := func(o option) time.Duration { return o.run.Departs(o.ride.From).Sub(first.Departs.Time) }
	slices.SortStableFunc(options, func(x, y option) int {
		if wait(x) < 0 || wait(y) < 0 {
			return cmp.Compare(wait(y), wait(x))
		}
		return cmp.Compare(wait(x), wait(y))
	})
	return options
}

func (o option) clashes(b *office.Batch, order *orderpool.Order, party []*orderpool.Ticket) bool {
	var moved []orderpool.Ticket
	for _, t := range party {
		there := *t
		there.FromCall, there.ToCall = o.ride.From, o.ride.To
		there.SetTimes(o.run)
		moved = append(moved, there)
	}
	return b.Clash(order.Owner, moved).Person != ""
}

// seat moves a whole party, each to a class, or else nobody.
func (o option) seat(b *office.Batch, order *orderpool.Order, party []*orderpool.Ticket, classOf func(*orderpool.Ticket) string) bool {
	var groups []*seatpool.Party
	members := map[*seatpool.Party][]*orderpool.Ticket{}
	for _, t := range party {
		class, ok := o.run.Train.Consist.Class(classOf(t))
		if !ok {
			return false
		}
		at := slices.IndexFunc(groups, func(g *seatpool.Party) bool { return g.Class == class })
		if at < 0 {
			at, groups = len(groups), append(groups, &seatpool.Party{Run: o.run, Class: class, Ride: o.ride})
		}
		groups[at].Wishes, members[groups[at]] = append(groups[at].Wishes, seatpool.Wish{Level: t.Level, Access: t.Access}), append(members[groups[at]], t)
	}
	if seatpool.Choose(groups, b.Buying(order)) != nil {
		return false
	}
	for _, group := range groups {
		for i, t := range members[group] {
			_, _, worse := b.Classes(o.run, o.ride, t)
			b.Vacate(t)
			b.Move(order, t, office.Spot{Run: o.run, Ride: o.ride, Seat: o.run.Class(group.Class).Places[group.Places[i]].ID, Worse: slices.Contains(worse, group.Class)})
		}
	}
	return true
}
