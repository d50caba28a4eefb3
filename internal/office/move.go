package office

import (
	"cmp"
	"slices"

	"railpool/dictionary"
	"railpool/internal/outside/notice"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/money"
	"railpool/internal/rail/pricing"
	"railpool/internal/rail/rights"
	"railpool/internal/rail/rules"
	"railpool/internal/store/journal"
	"railpool/orderpool"
)

// Spot is where the railway puts a live ticket. With no Seat, it is displaced.
type Spot struct {
	Run      *inventory.Run
	Ride     inventory.Ride // zero if the run does not make the ticket's ride
	Seat     dictionary.SeatID
	Vacant   int  // the first legs of the ride, which are over
	Worse    bool // the place is in a lower class
	CutShort bool // the ride ends before the ticket's destination
}

// Vacate frees a live ticket's place, or takes it off its run's list of the displaced. It offers the place to nobody.
func (b *Batch) Vacate(t *orderpool.Ticket) {
	// A run that has been retired has no seats left to free.
	switch ride, occupies := t.Occupied(); {
	case t.Lap != "" || b.Seats.Run(t.Run) == nil:
	case t.Displaced:
		b.Seats.Unlist(b.Seats.Run(t.Run), string(t.ID))
	case occupies:
		b.Seats.Release(b.Seats.Run(t.Run), t.Seat, ride)
	}
}

// Move gives a ticket that has been vacated another place, ride or run, or none, and takes along any child on its
// passenger's lap. The ticket stays itself, and never costs more than it did. Move is called within Revise.
func (b *Batch) Move(order *orderpool.Order, t *orderpool.Ticket, to Spot) {
	was := *t
	t.Run, t.FromCall, t.ToCall, t.Vacant, t.Seat, t.Displaced = to.Run.ID, to.Ride.From, to.Ride.To, to.Vacant, to.Seat, to.Seat == ""
	if to.Ride != (inventory.Ride{}) {
		t.Train = to.Run.Train.Calls[to.Ride.From].Number
		t.SetTimes(to.Run)
	}
	if to.CutShort {
		t.To, t.CutShort = to.Run.Train.Calls[to.Ride.To].Station, true
	}
	if t.Displaced {
		t.Class, t.PaidClass = t.OwnClass(), ""
		b.Seats.Displace(to.Run, inventory.Displaced{Ticket: string(t.ID), Class: t.Class, Ride: to.Ride})
	} else if ride, occupies := t.Occupied(); occupies {
		b.Seats.Take(to.Run, t.Seat, ride, string(t.ID))
		b.reprice(t, &was, to)
	} else if to.CutShort {
		t.MoveTo(b.travelled(&was, to), pricing.ByRailway, "")
	}
	if child := order.LapChild(t); child != nil {
		own := child.Details
		child.Details, child.Lasting, child.CutShort = t.Details, t.Lasting, t.CutShort
		child.Seat, child.Level, child.Quote, child.Fare, child.Proofless, child.Was = "", "", own.Quote, own.Fare, own.Proofless, own.Was
		child.Passenger, child.Person, child.Access, child.Assistance = own.Passenger, own.Person, own.Access, own.Assistance
	}
}

// reprice gives a ticket the class and level of its new place, and lowers its price to what it now gets.
func (b *Batch) reprice(t, was *orderpool.Ticket, to Spot) {
	place := PlaceOf(to.Run, t.Seat, to.Ride)
	class := to.Run.Class(place.Class)
	t.Class, t.Level = class.Name, class.Levels[place.Level]
	if to.CutShort {
		t.MoveTo(b.travelled(was, to), pricing.ByRailway, "")
	}
	worth := b.worth(t, was, place)
	cheaper := worth < t.Price
	t.MoveTo(worth, pricing.ByRailway, "")
	switch {
	case t.Run != was.Run:
		t.Lasting = rights.Rebooked
	case to.Worse || cheaper && t.Class == was.Class || t.Access != "" && t.Access != to.Run.Access(t.Seat):
		t.Lasting = rights.Downgraded
	case t.Lasting == rights.Downgraded && t.Class == t.Was.Class && t.Level == t.Was.Level:
		t.Lasting = "" // it has what it was sold again, and keeps the difference
	}
	if t.PaidClass = was.OwnClass(); to.Worse || t.PaidClass == t.Class {
		t.PaidClass = ""
	}
}

// worth returns what is due for a ticket's new place. On its own run that is a share of what was paid, so
// that neither a discount nor a later change of fares alters what a downgrade gives back.
func (b *Batch) worth(t, was *orderpool.Ticket, place pricing.Place) money.Amount {
	terms := pricing.On(b.Rules, place.Train)
	fare, sold := terms.Price(place, t.Fare)
	if !sold || t.Class == was.Class && t.Level == was.Level && t.Run == was.Run {
		return t.Price
	}
	if former, known := place.Train.PriceOf(place.Ride.From, place.Ride.To, was.OwnClass(), was.Level); known && t.Run == was.Run {
		return terms.InProportion(t.Price, fare, terms.Fare(former, t.Fare, was.OwnClass()))
	}
	return min(t.Price, fare)
}

// travelled returns what is due for the part of a ticket's ride that is still made.
func (b *Batch) travelled(t *orderpool.Ticket, to Spot) money.Amount {
	whole := PlaceOf(to.Run, to.Seat, t.Ride())
	return pricing.On(b.Rules, whole.Train).Travelled(t.Price, whole, to.Ride, t.Fare)
}

// PlaceOf returns what a seat of a run is priced by, for a ride.
func PlaceOf(run *inventory.Run, seat dictionary.SeatID, ride inventory.Ride) pricing.Place {
	class, place, ok := run.Train.Consist.Find(seat)
	if !ok {
		return pricing.Place{Train: run.Priced, Ride: ride}
	}
	return pricing.Place{Train: run.Priced, Ride: ride, Class: class, Level: run.Class(class).Places[place].Level}
}

// Classes returns the class of a run that a ticket is owed, or -1, and the others that have a price for a ride.
// Those that are no worse come cheapest first, and those that are worse come dearest first. Standing is the worst.
func (b *Batch) Classes(run *inventory.Run, ride inventory.Ride, t *orderpool.Ticket) (own int, better, worse []int) {
	own, terms := -1, pricing.On(b.Rules, run.Train)
	owed, known := run.Priced.PriceOf(ride.From, ride.To, t.OwnClass(), t.Level)
	if !known {
		owed = cmp.Or(t.Base, t.Price)
	}
	fares := make([]money.Amount, len(run.Train.Consist.Classes))
	for class := range fares {
		fare, sold := terms.Dearest(pricing.Place{Train: run.Priced, Ride: ride, Class: class}, rules.Adult)
		switch fares[class] = fare; {
		case run.Class(class).Name == t.OwnClass():
			own, owed = class, cmp.Or(fare, owed)
		case sold:
			better = append(better, class)
		}
		if run.Class(class).Standing {
			fares[class] = 0
		}
	}
	slices.SortStableFunc(better, func(x, y int) int { return cmp.Compare(fares[x], fares[y]) })
	for len(better) > 0 && fares[better[0]] < owed && t.OwnClass() != dictionary.Standing {
		worse, better = slices.Insert(worse, 0, better[0]), better[1:]
	}
	return own, better, worse
}

// Extend moves a ticket to a place that its passenger has paid more for. It is then as if it had been sold so.
func (b *Batch) Extend(order *orderpool.Order, t *orderpool.Ticket, to Spot, price money.Amount) {
	was := *t
	b.EndChange(t, orderpool.Boarded)
	b.Vacate(t)
	b.free(queue{t.Run, t.Class})
	b.Move(order, t, to)
	t.Quote = was.Quote
	t.MoveTo(price, pricing.OnBoard, "")
	for _, t := range []*orderpool.Ticket{t, order.LapChild(t)} {
		if t == nil {
			continue
		}
		t.To, t.Forfeited = to.Run.Train.Calls[to.Ride.To].Station, false
		t.Was, t.Right, t.Lasting, t.CutShort, t.PaidClass = nil, rights.Right{}, "", false, ""
		b.Tickets.Restate(t.ID, t.Details)
		b.retimeJourney(t)
	}
	b.book(order, &was, t)
	b.RecordTicket(t.ID, journal.Entry{Action: journal.Extended, Amount: price - was.Price, Currency: order.Currency, Detail: t.To + " " + t.Class})
	b.Orders.Save(order)
}

// Forfeit puts the place of a ticket that missed its train on sale again. The ticket can still be changed.
func (b *Batch) Forfeit(order *orderpool.Order, t *orderpool.Ticket) {
	b.Vacate(t)
	b.free(queue{t.Run, t.Class})
	t.Vacant, t.Forfeited = t.ToCall-t.FromCall, true
	b.Tickets.Restate(t.ID, t.Details)
	b.Orders.Save(order)
	b.RecordTicket(t.ID, journal.Entry{Action: journal.Forfeited})
	b.Notify(order, notice.NoShow, 0, []orderpool.Ticket{*t})
}
