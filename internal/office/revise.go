package office

import (
	"cmp"
	"reflect"
	"slices"

	"railpool/internal/rail/inventory"
	"railpool/internal/rail/money"
	"railpool/internal/rail/rights"
	"railpool/internal/rail/rules"
	"railpool/internal/rail/ticket"
	"railpool/internal/store/journal"
	"railpool/orderpool"
)

// Effect is what a change to a run does to one hold or ticket.
type Effect struct {
	Outcome  ticket.Outcome
	Before   ticket.Promise
	Ticket   orderpool.Ticket // as it then stands
	Held     bool             // it had not been paid for
	Refund   money.Amount
	Currency string
}

// Revise lets change move, retime or end an order's tickets on a run, and then does all that follows
// from that: the money, the passengers' journeys and rights, the pickup pool, and one notice for the order.
func (b *Batch) Revise(order *orderpool.Order, run inventory.RunID, change func()) (effects []Effect) {
	before := slices.Clone(order.Tickets)
	change()
	for i := range order.Tickets {
		if t, was := &order.Tickets[i], &before[i]; t.Live() {
			t.Was = nil
			if sold := was.Sold(); !t.Promise().Equal(sold) || t.Displaced {
				t.Was = &sold
			}
		}
	}
	b.assess(order)
	for i := range order.Tickets {
		t, was := &order.Tickets[i], &before[i]
		if !was.Live() || reflect.DeepEqual(t, was) {
			continue
		}
		effect := Effect{Outcome: outcome(t, was), Before: was.Promise(), Held: was.State == orderpool.Held, Currency: order.Currency}
		if t.Live() {
			effect.Refund = b.restate(order, t, was)
		} else if t.State == orderpool.Refunded {
			effect.Refund = t.Price + t.ChangeFee
		}
		if effect.Ticket = *t; effect.Outcome != "" && (was.Run == run || t.Live()) {
			effects = append(effects, effect)
			b.RecordTicket(t.ID, journal.Entry{Action: journal.Replanned, Amount: effect.Refund, Currency: order.Currency, Detail: string(effect.Outcome)})
		}
	}
	// The run's own tickets come first, since a notice is about the train of its first.
	slices.SortStableFunc(effects, func(x, y Effect) int { return cmp.Compare(x.rank(run), y.rank(run)) })
	b.tellEffects(order, effects)
	return effects
}

func (e *Effect) rank(run inventory.RunID) int {
	if e.Before.Run == run {
		return 0
	}
	return 1
}

// outcome names the weightiest difference that a passenger would notice, or is "" if there is none.
func outcome(t, was *orderpool.Ticket) ticket.Outcome {
	switch {
	case t.State == orderpool.Refunded:
		return ticket.Refunded
	case t.State == orderpool.Released:
		return ticket.Released
	case t.Displaced && was.Displaced:
		return ""
	case t.Displaced:
		return ticket.Displaced
	case t.Run != was.Run:
		return ticket.Rebooked
	case t.To != was.To:
		return ticket.CutShort
	case t.Price < was.Price || t.Lasting == rights.Downgraded && was.Lasting != t.Lasting:
		return ticket.Downgraded
	case t.Seat != was.Seat || t.Class != was.Class || was.Displaced:
		return ticket.Moved
	case !t.Promise().SameTimes(was.Promise()):
		return ticket.Retimed
	case t.Right.Cause != was.Right.Cause:
		return ticket.Connection
	}
	return ""
}

// restate has all that depends on a live ticket follow it, and returns how much of its price goes back now.
func (b *Batch) restate(order *orderpool.Order, t, was *orderpool.Ticket) (refund money.Amount) {
	b.Orders.Save(order)
	if !t.Promise().SameTimes(was.Promise()) {
		b.followTimes(order, t, was)
	}
	fall := was.Price - t.Price
	if t.State == orderpool.Held {
		// A payment that has been started is for the old total. What is over then goes back when it arrives.
		if order.Kind == orderpool.Sale && len(order.Payments) == 0 {
			order.Total -= fall
		}
		return 0
	}
	b.Tickets.Restate(t.ID, t.Details)
	b.book(order, was, t)
	if fall > 0 || t.Right.IsZero() && !was.Right.IsZero() {
		b.EndChange(t, orderpool.Replanned)
		b.giveBack(order, fall, orderpool.ForDifference, "")
	} else if change := b.Tickets.Ticket(t.ID).Changing; change != "" {
		change := b.Orders.Order(change)
		change.Expires = rules.Earliest(change.Expires, b.Standing(t).ChangeLapses())
		b.Orders.Save(change)
	}
	return fall
}

func (b *Batch) followTimes(order *orderpool.Order, t, was *orderpool.Ticket) {
	t.Retimed = true
	if !t.CollectBy.IsZero() {
		t.CollectBy = t.CollectBy.Add(t.Departs.Sub(was.Departs.Time))
	}
	if t.Unnamed() && t.Departs.After(was.Departs.Time) {
		t.NameBy = t.NameBy.Add(t.Departs.Sub(was.Departs.Time))
	}
	if t.State == orderpool.Held {
		order.Expires = rules.Earliest(order.Expires, t.Departs.Time)
	}
	b.retimeJourney(t)
}

// EndChange cancels any unpaid change of an issued ticket, which counts on the ticket's money.
func (b *Batch) EndChange(t *orderpool.Ticket, why orderpool.Ending) {
	if change := b.Tickets.Ticket(t.ID).Changing; change != "" {
		b.End(b.Orders.Order(change), orderpool.Cancelled, why, "")
	}
}

// FollowTimes gives an order's live tickets on a run its times. It is called within Revise.
func FollowTimes(order *orderpool.Order, run *inventory.Run) {
	for i := range order.Tickets {
		if t := &order.Tickets[i]; t.Run == run.ID && t.Live() && t.Ride() != (inventory.Ride{}) {
			t.SetTimes(run)
		}
	}
}

// assess brings the rights of an order's tickets up to date.
func (b *Batch) assess(order *orderpool.Order) {
	var tickets []rights.Ticket
	for i := range order.Tickets {
		if t := &order.Tickets[i]; t.Live() || t.GivenUp() {
			tickets = append(tickets, rights.Ticket{Details: &t.Details, Right: &t.Right, Lasting: t.Lasting, GivenUp: !t.Live(), CutShort: t.CutShort})
		}
	}
	rights.Network{Rules: b.Rules, Stations: b.Dictionary()}.Assess(tickets, b.Now)
}
