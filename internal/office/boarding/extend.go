package boarding

import (
	"cmp"
	"context"
	"slices"

	"railpool/dictionary"
	"railpool/internal/kit/fault"
	"railpool/internal/office"
	"railpool/internal/outside/notice"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/money"
	"railpool/internal/rail/pricing"
	"railpool/internal/rail/rules"
	"railpool/internal/rail/ticket"
	"railpool/orderpool"
	"railpool/pickuppool"
	"railpool/seatpool"
)

// Extension asks for a ticket to go further, in a better class, or both.
type Extension struct {
	To, Class string // as before, if left out
}

// Extend has a passenger on board ride further or in a better class for the difference in fare. They keep their place if they can.
func (d *Desk) Extend(ctx context.Context, r office.Request, id ticket.ID, e Extension, pay Payment) (Sold, error) {
	if pay.DryRun {
		r.Key = ""
	}
	if e.To != "" {
		var err error
		if e.To, err = d.remaining.Station("to", e.To); err != nil {
			return Sold{}, err
		}
	}
	load := func(b *office.Batch) { b.WantWhole(id.Order()) }
	sold, err := office.Once(ctx, d.office, r, []any{"extend", id, e, pay}, id.Slot(), load, func(b *office.Batch) (Sold, error) {
		order := b.Orders.Order(id.Order())
		t := order.Ticket(id)
		if t == nil || b.Tickets.Ticket(id) == nil {
			return Sold{}, office.ErrNoTicket
		}
		to, due, err := e.plan(b, order, t)
		if err == nil {
			err = pay.check(due, order.Currency)
		}
		if err != nil || pay.DryRun {
			return Sold{due, order.Currency, id, extended(t, to, due)}, err
		}
		b.Extend(order, t, to, t.Price+due)
		seen(b, r.Caller, id)
		if due > 0 {
			order.Total += due
			pay.take(b, r.Caller, order, due)
			b.Notify(order, notice.Paid, due, []orderpool.Ticket{*t})
		}
		return Sold{due, order.Currency, id, extended(t, to, 0)}, nil
	})
	if err != nil {
		return Sold{}, err
	}
	// The answer is kept for repeats, so it holds no personal data, and the passenger is read again.
	t, err := d.issued(ctx, id)
	if err == nil {
		sold.Details.Passenger = t.Passenger
	}
	return sold, err
}

// extended returns what a ticket says once it is in a spot and has cost some more, without its passenger.
func extended(t *orderpool.Ticket, to office.Spot, more money.Amount) ticket.Details {
	details := t.Details
	if details.Anonymize(); to.Run != nil {
		class, place, _ := to.Run.Train.Consist.Find(to.Seat)
		details.ToCall, details.To, details.Seat = to.Ride.To, to.Run.Train.Calls[to.Ride.To].Station, to.Seat
		details.MoveTo(t.Price+more, pricing.OnBoard, "")
		details.Class, details.Level = to.Run.Class(class).Name, to.Run.Class(class).Levels[to.Run.Class(class).Places[place].Level]
		details.SetTimes(to.Run)
	}
	return details
}

// plan finds the place for an extension, and what is due for it.
func (e Extension) plan(b *office.Batch, order *orderpool.Order, t *orderpool.Ticket) (none office.Spot, _ money.Amount, _ error) {
	run, issued := b.Seats.Run(t.Run), b.Tickets.Ticket(t.ID)
	switch invalid := validity(issued, run); {
	case invalid != nil && invalid.Reason != fault.PlaceResold:
		return none, 0, invalid
	case run == nil || issued.Stage == pickuppool.Alighted:
		return none, 0, fault.New(fault.NotChangeable, "the ticket's ride is over").Because(fault.TooLateToChange)
	case t.Lap != "":
		return none, 0, fault.New(fault.NotChangeable, "a lap child's ticket changes with their adult's").Because(fault.LapTicket)
	}
	ride := t.Ride()
	if calls := run.CallsAt(e.To); e.To != "" {
		at := slices.IndexFunc(calls, func(call int) bool { return call >= t.ToCall && run.Train.Calls[call].Alight })
		if at < 0 {
			return none, 0, fault.Field("to", "%s does not go on from %s to %s", t.Train, t.To, e.To).Because(fault.RideNotSold)
		}
		ride.To = calls[at]
	}
	if err := b.OnBoard(run, ride.To); err != nil {
		return none, 0, err
	}
	class, ok := run.Train.Consist.Class(cmp.Or(dictionary.ClassName(e.Class), t.Class))
	_, better, _ := b.Classes(run, ride, t)
	switch same := ok && run.Class(class).Name == t.Class; {
	case !same && (!ok || !slices.Contains(better, class)):
		return none, 0, fault.Field("class", "%s sells no better class %.40q for that ride", t.Train, e.Class).Because(fault.NoExtension)
	case same && ride == t.Ride() && !t.Forfeited:
		return none, 0, fault.Field("to", "name a later station or a better class").Because(fault.NoExtension)
	}
	to := office.Spot{Run: run, Ride: ride, Vacant: max(0, run.Leg(b.Now)-ride.From)}
	if to.Seat = place(b, t, to, class); to.Seat == "" {
		name := run.Class(class).Name
		return none, 0, fault.New(fault.SoldOut, "%s has no place left in class %s", t.Train, name).Because(fault.TooFewPlaces, "train", t.Train, "class", name)
	}
	further := *t
	further.ToCall = ride.To
	further.SetTimes(run)
	if b.Clash(order.Owner, []orderpool.Ticket{further}).Person != "" || slices.ContainsFunc(order.Tickets, func(other orderpool.Ticket) bool {
		return b.Rules.Order.RealName && other.ID != t.ID && other.Live() && other.Is(&t.Details) && other.Journey().Overlaps(further.Journey())
	}) {
		return none, 0, office.ErrClash
	}
	return difference(b, t, to)
}

// place returns a ticket's own place if that is free for a spot's legs, or else the best of a class, or "".
func place(b *office.Batch, t *orderpool.Ticket, to office.Spot, class int) dictionary.SeatID {
	run := to.Run
	if legs, occupies := t.Occupied(); occupies {
		own, index, _ := run.Train.Consist.Find(t.Seat)
		run.Mark(own, index, legs, false)
		defer run.Mark(own, index, legs, true)
	}
	for _, wish := range []seatpool.Wish{{Seat: t.Seat, Required: true, Access: run.Access(t.Seat)}, {Level: t.Level, Access: t.Access}} {
		party := &seatpool.Party{Run: run, Class: class, Ride: inventory.Ride{From: to.Ride.From + to.Vacant, To: to.Ride.To}, Wishes: []seatpool.Wish{wish}}
		if seatpool.Choose([]*seatpool.Party{party}, b.Buying(&orderpool.Order{Channel: rules.Window})) == nil {
			return run.Class(class).Places[party.Places[0]].ID
		}
	}
	return ""
}

// difference returns a spot with how much dearer it is than the ticket's present ride and place, by today's fares.
func difference(b *office.Batch, t *orderpool.Ticket, to office.Spot) (office.Spot, money.Amount, error) {
	terms := pricing.On(b.Rules, to.Run.Train)
	price, sold := terms.Price(office.PlaceOf(to.Run, to.Seat, to.Ride), t.Fare)
	if !sold {
		return office.Spot{}, 0, fault.New(fault.NotOnSale, "%s does not sell that ride in that class", t.Train).Because(fault.RideNotSold)
	}
	worth, priced := terms.Price(office.PlaceOf(to.Run, t.Seat, t.Ride()), t.Fare)
	if !priced || !to.Run.Keeps(t.Seat, t.Class) {
		worth = t.Price
	}
	return to, max(0, price-worth), nil
}
