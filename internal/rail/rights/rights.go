// Package rights works out which of an order's tickets can be refunded in full or changed
// for nothing, because of what the railway has done to them. Its functions are pure.
package rights

import (
	"cmp"
	"slices"
	"time"

	"railpool/dictionary"
	"railpool/internal/rail/rules"
	"railpool/internal/rail/ticket"
)

// Cause says why a ticket has the right. The values are part of the API.
type Cause string

// The causes.
const (
	Displaced      Cause = "displaced"
	Downgraded     Cause = "downgraded"
	Rebooked       Cause = "rebooked"
	BroughtForward Cause = "brought_forward"
	Delayed        Cause = "delayed"
	Connection     Cause = "connection" // another train of its journey can no longer be reached, or left
	Restored       Cause = "restored"   // the cause has gone, but it stood long enough for the passenger to have made other plans
)

// Right is a ticket's right. The zero Right is none.
type Right struct {
	Cause Cause     `bson:"cause"`
	Since time.Time `bson:"since"`
	Until time.Time `bson:"until"`
}

// IsZero lets a ticket with no right be stored without one.
func (r Right) IsZero() bool { return r.Cause == "" }

// Holds reports whether the right can be used at a time.
func (r Right) Holds(now time.Time) bool { return r.Cause != "" && !now.After(r.Until) }

// Ticket is a live ticket of an order, or one that was given up through the railway's fault.
type Ticket struct {
	*ticket.Details
	Right    *Right
	Lasting  Cause // what has been done to it that its times and place alone do not show
	GivenUp  bool
	CutShort bool
}

// Network is what the rights depend on besides the tickets.
type Network struct {
	Rules    *rules.Rules
	Stations *dictionary.Dictionary // may be nil
}

// Assess brings the right of each of an order's tickets up to date.
func (n Network) Assess(tickets []Ticket, now time.Time) {
	slices.SortStableFunc(tickets, func(a, b Ticket) int {
		return cmp.Or(cmp.Compare(a.Person, b.Person), a.Sold().Departs.Compare(b.Sold().Departs.Time))
	})
	for len(tickets) > 0 {
		size := 1
		for size < len(tickets) && n.connects(tickets[size-1], tickets[size]) {
			size++
		}
		n.assessJourney(tickets[:size], now)
		tickets = tickets[size:]
	}
}

// connects reports whether b was sold as the next train of a's journey. The way back is another journey.
func (n Network) connects(a, b Ticket) bool {
	wait := b.Sold().Departs.Sub(a.Sold().Arrives.Time)
	return a.Person == b.Person && wait >= 0 && wait <= n.Rules.Transfer.Longest &&
		n.Stations.SameCity(a.Sold().To, b.From) && !n.Stations.SameCity(a.From, b.Sold().To)
}

// broken reports whether a passenger can no longer count on changing from a to b.
func (n Network) broken(a, b Ticket) bool {
	if a.GivenUp || b.GivenUp || a.Displaced || b.Displaced || a.CutShort {
		return true
	}
	least := n.Rules.Transfer.City
	if a.To == b.From {
		least = cmp.Or(n.Stations.TransferTime(a.To), n.Rules.Transfer.Station)
	}
	sold := b.Sold().Departs.Sub(a.Sold().Arrives.Time)
	return a.Run != b.Run && b.Departs.Sub(a.Arrives.Time) < min(sold, least)
}

func (n Network) assessJourney(journey []Ticket, now time.Time) {
	afterBreak := len(journey)
	for i := len(journey) - 1; i > 0; i-- {
		if n.broken(journey[i-1], journey[i]) {
			afterBreak = i
		}
	}
	var latest time.Time
	for i, t := range journey {
		until := rules.Latest(t.Arrives.Time, t.Sold().Arrives.Time)
		cause := n.ownCause(t)
		if latest = rules.Latest(latest, until); afterBreak < len(journey) {
			cause = cmp.Or(cause, Connection)
		}
		if i >= afterBreak && !t.Displaced {
			until = dictionary.Midnight(latest, 1) // they may reach a window only after this train has arrived
		}
		n.grant(t, Right{cause, now, until}, i >= afterBreak)
	}
}

func (n Network) ownCause(t Ticket) Cause {
	sold := t.Sold()
	switch {
	case t.Displaced:
		return Displaced
	case t.Lasting != "":
		return t.Lasting
	case t.Departs.Before(sold.Departs.Time):
		return BroughtForward
	case !t.CutShort && max(t.Departs.Sub(sold.Departs.Time), t.Arrives.Sub(sold.Arrives.Time)) >= n.Rules.Replan.Delay:
		return Delayed
	}
	return ""
}

// grant gives a ticket the right that it is due from now on. missed says that it lies beyond a broken connection.
func (n Network) grant(t Ticket, due Right, missed bool) {
	had, now := *t.Right, due.Since
	switch {
	case t.GivenUp || due.Cause != "" && !due.Holds(now) && !t.Displaced:
	case had.Cause == "" && (due.Cause == Delayed || due.Cause == Connection && !missed) && now.After(t.Departs.Time):
		// The ticket is in use, and its seat must not be sold again under its passenger.
	case due.Cause != "" && had.Cause != "":
		*t.Right = Right{due.Cause, had.Since, due.Until}
	case due.Cause == "" && had.Cause != "" && now.Sub(had.Since) >= n.Rules.Replan.Undo:
		*t.Right = Right{Restored, had.Since, t.Departs.Time}
	case due.Cause == "":
		*t.Right = Right{}
	default:
		*t.Right = due
	}
}
