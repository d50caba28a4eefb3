package sales

import (
	"slices"

	"railpool/internal/kit/fault"
	"railpool/internal/office"
	"railpool/internal/rail/money"
	"railpool/internal/rail/pricing"
	"railpool/orderpool"
)

// charge gives each new ticket its fee and its terms of refund, and sums up the change.
func charge(b *office.Batch, was *orderpool.Order, p *office.Plan) ChangeTerms {
	sum := ChangeTerms{Currency: was.Currency, Tickets: p.Tickets}
	var brought money.Amount
	for i := range p.Tickets {
		t := &p.Tickets[i]
		inherit(b, was.Ticket(t.Replaces), t)
		switch old := was.Ticket(t.Replaces); {
		case old.Lap != "":
		case b.Standing(old).Entitled():
			t.MoveTo(pricing.InPlaceOf(old.Price, t.Price, covered(b, old, t)), pricing.ByRailway, "")
			t.Spare, t.RefundFloor, t.NoRefund = old.MayChange(), old.RefundFloor, old.NoRefund
		default:
			left, terms := old.Departs.Sub(b.Now), b.Terms(old.Run, was.Currency)
			t.ChangeFee = terms.ChangeFee(pricing.Trip{Fare: old.Price, Departs: old.Departs.Time}, pricing.Trip{Fare: t.Price, Departs: t.Departs.Time}, b.Now)
			t.RefundFloor, t.NoRefund = terms.FloorAfterChange(left), left < 0
		}
		sum.Price, sum.Fee, brought = sum.Price+t.Price, sum.Fee+t.ChangeFee, brought+was.Ticket(t.Replaces).Price
	}
	due := sum.Price + sum.Fee - brought
	sum.Due, sum.Refunded = max(due, 0), max(-due, 0)
	sum.Returns = was.Shares(sum.Refunded)
	return sum
}

// inherit gives a new ticket what lasts of the one that it replaces. A way back keeps its discount while it is still the way back.
func inherit(b *office.Batch, old, t *orderpool.Ticket) {
	t.Corrected, t.Back, t.Repaid = old.Corrected, old.Back, old.Repaid
	if off := old.Off(pricing.ByReturn); off > 0 && near(b, old, old.From, t.From) && near(b, old, old.To, t.To) {
		b.Terms(t.Run, "").Discount(&t.Quote, 0, off, pricing.ByReturn, "")
	}
}

// covered returns how dear a ticket the railway gives for nothing in place of one that it has spoilt: the same journey in the
// class that was sold. Where the new train lacks that class, the next better one stands in.
func covered(b *office.Batch, old, t *orderpool.Ticket) money.Amount {
	if !near(b, old, old.From, t.From) || !near(b, old, old.Sold().To, t.To) {
		return 0
	}
	run, sold := b.Seats.Run(t.Run), *old
	sold.PaidClass = old.Sold().Class
	class, better, _ := b.Classes(run, t.Ride(), &sold)
	if class < 0 && len(better) == 0 {
		return 0
	} else if class < 0 {
		class = better[0]
	}
	return b.Dearest(run, t.Ride(), class, t.Fare)
}

// near reports whether a station will do for one of a ticket's: it is in the same city or,
// if the ticket's run does not serve that one, it is the nearest call before or after that is served.
func near(b *office.Batch, old *orderpool.Ticket, station, other string) bool {
	run := b.Seats.Run(old.Run)
	if run == nil {
		return b.Dictionary().SameCity(station, other)
	}
	station = run.Train.PresentName(station)
	for _, call := range run.CallsAt(station) {
		for _, step := range []int{-1, 1} {
			at := call
			for slices.Contains(run.Closed, at) {
				at += step
			}
			if slices.Contains(run.CallsAt(other), at) {
				return true
			}
		}
	}
	return b.Dictionary().SameCity(station, other)
}

// redirectable says why a ticket cannot be changed for a ride to a station.
func redirectable(b *office.Batch, old *orderpool.Ticket, to string) error {
	warning := b.Rules.Change.Destination
	if warning > 0 && old.Departs.Sub(b.Now) < warning && !b.Standing(old).Entitled() && !near(b, old, old.To, to) {
		return fault.New(fault.NotChangeable, "a new destination needs %g hours' notice", warning.Hours()).Because(fault.DestinationFixed, "hours", warning.Hours())
	}
	return nil
}
