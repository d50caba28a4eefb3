package boarding

import (
	"cmp"
	"math"
	"slices"
	"time"

	"railpool/internal/kit/fault"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/rules"
	"railpool/pickuppool"
)

// exitWithin is how long after its arrival a ticket still opens an exit.
const exitWithin = 12 * time.Hour

// post is where tickets are shown. Its methods change nothing.
type post struct {
	kind    pickuppool.ScanKind
	station string          // of a gate
	run     inventory.RunID // of a conductor
	rules   *rules.Boarding
	runs    func(inventory.RunID) *inventory.Run
}

// refusal is a post's verdict on a ticket, as opposed to a failure to reach one.
type refusal struct{ error }

func (r refusal) Unwrap() error { return r.error }

// choose returns the one of some tickets that lets its holder through now. If none does, it gives the cause for the nearest in time.
func (p *post) choose(tickets []*pickuppool.Ticket, now time.Time) (*pickuppool.Ticket, error) {
	tickets = slices.SortedStableFunc(slices.Values(tickets), func(a, b *pickuppool.Ticket) int { return a.Departs.Compare(b.Departs.Time) })
	if p.kind == pickuppool.Exit {
		slices.Reverse(tickets)
	}
	cause, nearest := fault.New(fault.NoTicket, "there is no ticket for this document"), time.Duration(math.MaxInt64)
	for _, t := range tickets {
		verdict := p.judge(t, now)
		if verdict == nil {
			return t, nil
		}
		// A second scan must not use up the ticket for a later train.
		if verdict.Code == fault.AlreadyBoarded && t.Stage == pickuppool.Boarded && (p.kind == pickuppool.Check && now.Before(t.Arrives.Time) || now.Before(t.Departs.Time)) {
			return nil, refusal{verdict}
		}
		away := max(t.Departs.Sub(now), now.Sub(t.Arrives.Time), 0)
		if t.Status != pickuppool.Valid {
			away += time.Second
		}
		if away < nearest {
			cause, nearest = verdict, away
		}
	}
	return nil, refusal{cause}
}

// judge says why a ticket does not let its holder through now.
func (p *post) judge(t *pickuppool.Ticket, now time.Time) *fault.Error {
	run := p.runs(t.Run)
	switch invalid := validity(t, run); {
	case invalid == nil:
	case p.kind == pickuppool.Exit && t.Stage != pickuppool.Issued: // whoever has been let in is let out
	case p.kind == pickuppool.Check && invalid.Reason == fault.PlaceResold: // they were on board after all
	default:
		return invalid
	}
	switch p.kind {
	case pickuppool.Check:
		return p.judgeCheck(t, now)
	case pickuppool.Exit:
		return p.judgeExit(t, run, now)
	default:
		return p.judgeEntry(t, run, now)
	}
}

// validity says why a ticket is good nowhere.
func validity(t *pickuppool.Ticket, run *inventory.Run) *fault.Error {
	switch {
	case t.Status == pickuppool.Refunded:
		return about(fault.New(fault.Refunded, "the ticket has been refunded"), t, t.From, t.Departs.Time)
	case t.Status == pickuppool.Changed:
		return fault.New(fault.NotValid, "the ticket has been changed").Because(fault.TicketChanged)
	case run != nil && run.State == inventory.Cancelled:
		return fault.New(fault.NotValid, "train %s is cancelled", t.Train).Because(fault.TrainCancelled)
	case t.Displaced:
		return fault.New(fault.NotValid, "the train has no place for the ticket").Because(fault.Displaced)
	case t.Forfeited:
		return fault.New(fault.Gone, "the ticket missed its train, and its place has been put on sale again").Because(fault.PlaceResold)
	}
	return nil
}

// judgeEntry also lets in somebody who has missed the train at their own station, at a later call of their ride.
func (p *post) judgeEntry(t *pickuppool.Ticket, run *inventory.Run, now time.Time) *fault.Error {
	if t.Stage != pickuppool.Issued {
		return used(fault.AlreadyBoarded, t, cmp.Or(t.Boarding(), t.LastScan()))
	}
	departs, here := t.Departs.Time, t.From == p.station
	if run != nil {
		here = run.Train.PresentName(t.From) == p.station
		for _, call := range run.CallsAt(p.station) {
			if call > t.FromCall && call < t.ToCall && run.Train.Calls[call].Board && now.After(departs.Add(p.rules.Grace)) {
				departs, here = run.Departs(call), true
			}
		}
	}
	switch {
	case !here:
		return about(fault.New(fault.WrongStation, "the ticket is for %s from %s", t.Train, t.From), t, t.From, t.Departs.Time)
	case now.Before(departs.Add(-p.rules.Opens)):
		return p.tooEarly(t, departs)
	case now.After(departs.Add(p.rules.Grace)):
		return about(fault.New(fault.Gone, "%s left at %s", t.Train, departs.Format(time.RFC3339)), t, p.station, departs)
	}
	return nil
}

func (p *post) judgeCheck(t *pickuppool.Ticket, now time.Time) *fault.Error {
	switch {
	case t.Run != p.run:
		return about(fault.New(fault.WrongTrain, "the ticket is for %s on %s", t.Train, t.Date()), t, t.From, t.Departs.Time)
	case t.Stage == pickuppool.Alighted:
		return used(fault.AlreadyAlighted, t, t.LastScan(pickuppool.Exit))
	case now.After(t.Arrives.Time):
		return about(fault.New(fault.Gone, "the ticket's ride ended at %s", t.To), t, t.To, t.Arrives.Time)
	case t.LastScan(pickuppool.Check) != nil:
		return used(fault.AlreadyBoarded, t, t.LastScan(pickuppool.Check))
	case now.Before(t.Departs.Add(-p.rules.Opens)):
		return p.tooEarly(t, t.Departs.Time)
	}
	return nil
}

// judgeExit lets a passenger out at their destination, or at any call of their ride before it.
func (p *post) judgeExit(t *pickuppool.Ticket, run *inventory.Run, now time.Time) *fault.Error {
	onRide := func(call int) bool { return call > t.FromCall && call <= t.ToCall }
	switch {
	case t.Stage == pickuppool.Alighted:
		return used(fault.AlreadyAlighted, t, t.LastScan(pickuppool.Exit))
	case t.To != p.station && (run == nil || !slices.ContainsFunc(run.CallsAt(p.station), onRide)):
		return about(fault.New(fault.WrongStation, "the ticket is for %s to %s", t.Train, t.To), t, t.To, t.Arrives.Time)
	case t.Stage == pickuppool.Issued && now.Before(t.Departs.Time):
		return about(fault.New(fault.TooEarly, "%s has not left %s", t.Train, t.From), t, t.From, t.Departs.Time)
	case now.After(t.Arrives.Add(exitWithin)):
		return about(fault.New(fault.Gone, "the ticket's ride ended at %s", t.Arrives.Format(time.RFC3339)), t, t.To, t.Arrives.Time)
	}
	return nil
}

func (p *post) tooEarly(t *pickuppool.Ticket, departs time.Time) *fault.Error {
	verdict := fault.New(fault.TooEarly, "%s boards from %s", t.Train, departs.Add(-p.rules.Opens).Format(time.RFC3339))
	return about(verdict, t, cmp.Or(p.station, t.From), departs)
}

func used(code fault.Code, t *pickuppool.Ticket, s *pickuppool.Scan) *fault.Error {
	at := s.At.In(t.Departs.Location())
	verdict := about(fault.New(code, "the ticket was scanned at %s by %s", at.Format(time.RFC3339), s.Place), t, t.From, at)
	verdict.Params["place"] = s.Place
	return verdict
}

// about gives a verdict the values that a gate's screen needs to word it.
func about(verdict *fault.Error, t *pickuppool.Ticket, station string, at time.Time) *fault.Error {
	return verdict.Because("", "train", t.Train, "station", station, "at", at.Format(time.RFC3339))
}
