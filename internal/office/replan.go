package office

import (
	"slices"

	"railpool/internal/kit/fault"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/pricing"
	"railpool/internal/rail/rules"
	"railpool/internal/rail/ticket"
	"railpool/orderpool"
)

// maxMoves is the most tickets whose places one change to a run may alter, since they all move in one transaction.
const maxMoves = 10_000

// Replan gives a run the plan of next, which is the run itself or an edited copy of it, and seats its passengers anew.
// Every place changes hands in this transaction. The orders that it leaves alone have still to follow any new times.
func (b *Batch) Replan(run, next *inventory.Run) (effects []Effect, err error) {
	if !unsettles(run, next) {
		b.Seats.Refit(run, next, func() {})
		return nil, nil
	}
	s := b.newSeating(run, next)
	s.solve()
	moves := slices.DeleteFunc(s.riders, func(r *rider) bool { return s.ended[r.order] || s.stays(r) })
	if len(moves) > maxMoves {
		return nil, fault.New(fault.LimitReached, "this would move %d tickets, and one change may move %d: make it in parts", len(moves), maxMoves).
			Because(fault.TooManyMoves, "most", maxMoves)
	}
	for _, order := range s.orders {
		if s.ended[order] {
			b.WantWhole(order.ID)
		}
	}
	byOrder := map[*orderpool.Order][]*rider{}
	for _, r := range moves {
		b.WantPersonal(r.order.ID)
		b.Vacate(r.Ticket)
		byOrder[r.order] = append(byOrder[r.order], r)
	}
	for _, order := range s.orders {
		if s.ended[order] {
			effects = append(effects, b.Revise(order, run.ID, func() { b.End(order, orderpool.Cancelled, orderpool.Replanned, "") })...)
		}
	}
	// Revising an order can end its unpaid change, so the holds of changes must have their new places first.
	slices.SortStableFunc(s.orders, func(x, y *orderpool.Order) int { return rankUnpaid(y) - rankUnpaid(x) })
	b.Seats.Refit(run, next, func() {
		for _, order := range s.orders {
			if byOrder[order] != nil {
				effects = append(effects, b.Revise(order, run.ID, func() { b.moveAll(order, run, byOrder[order]) })...)
			}
		}
	})
	return effects, nil
}

// unsettles reports whether a plan could change anybody's place or ride.
func unsettles(run, next *inventory.Run) bool {
	wantsRoom := func(d inventory.Displaced) bool { return d.Ride != inventory.Ride{} }
	return slices.ContainsFunc(run.Displaced, wantsRoom) || !run.OnlyAdds(next) || run.Dictionary != next.Dictionary ||
		!slices.Equal(run.Closed, next.Closed) || !slices.Equal(run.WithdrawnSeats, next.WithdrawnSeats)
}

func (b *Batch) moveAll(order *orderpool.Order, run *inventory.Run, riders []*rider) {
	b.Orders.Reclass(order, func() {
		for _, r := range riders {
			r.to.Run = run
			b.Move(order, r.Ticket, r.to)
		}
	})
	FollowTimes(order, run)
}

// WantOnRun asks for the orders that have a place on a run or are displaced from it, and returns their IDs.
func (b *Batch) WantOnRun(run *inventory.Run) (orders []ticket.OrderID) {
	for _, id := range b.Seats.Tickets(run) {
		orders = append(orders, ticket.ID(id).Order())
		b.Orders.Want(ticket.ID(id).Order())
	}
	return slices.Compact(orders)
}

// seatDisplaced gives the displaced any room that has come free on a run.
func (b *Batch) seatDisplaced(run *inventory.Run) {
	if len(run.Displaced) == 0 || run.State == inventory.Cancelled {
		return
	}
	for class := range run.Train.Consist.Classes {
		full := make([]bool, run.Legs())
		for leg := range full {
			full[leg] = run.Free(class, inventory.Ride{From: leg, To: leg + 1}).None()
		}
		if slices.ContainsFunc(run.Displaced, func(d inventory.Displaced) bool {
			return d.Ride.From < d.Ride.To && !slices.Contains(full[d.Ride.From:d.Ride.To], true) && b.couldSit(run, class, d)
		}) {
			_, _ = b.Replan(run, run) // if that is too many moves, they stay displaced
			return
		}
	}
}

func (b *Batch) couldSit(run *inventory.Run, class int, d inventory.Displaced) bool {
	_, sold := pricing.On(b.Rules, run.Train).Dearest(pricing.Place{Train: run.Priced, Ride: d.Ride, Class: class}, rules.Adult)
	return !run.Passed(d.Ride.From, b.Now) && (sold || run.Class(class).Name == d.Class)
}
