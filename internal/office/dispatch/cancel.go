package dispatch

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"railpool/internal/kit/fault"
	"railpool/internal/office"
	"railpool/internal/rail/inventory"
	"railpool/orderpool"
)

const (
	// maxRebook is the most runs to which one run's passengers may be moved.
	maxRebook = 50
	// rebookWithin is how much later a run may leave that is chosen for them.
	rebookWithin = 24 * time.Hour
)

// Rebooking says where a cancelled run's passengers go. The zero Rebooking refunds them.
type Rebooking struct {
	Any bool     // to whichever runs make their rides within a day
	To  []string // or to these: each a run, or a train that starts on the same date
}

// Cancel stops a run for good and ends its holds. Each ride that has not ended is rebooked, if that is asked and possible, or else refunded in full.
func (d *Desk) Cancel(r Rebooking) Change {
	what := "cancelled"
	if len(r.To) > 0 {
		what += ", rebooking on " + strings.Join(r.To, ", ")
	} else if r.Any {
		what += ", rebooking on any run"
	}
	c := ofState(what, func(b *office.Batch, run *inventory.Run) error {
		others, err := d.alternatives(b, run, r)
		if err == nil {
			b.Seats.Cancel(run, b.Now, others)
		}
		return err
	})
	c.cancels = true
	return c
}

func (d *Desk) alternatives(b *office.Batch, run *inventory.Run, r Rebooking) (others []inventory.RunID, _ error) {
	if len(r.To) > maxRebook {
		return nil, fault.Field("rebook_to", "may name %d runs", maxRebook)
	}
	for i, name := range r.To {
		other := d.remaining.Run(inventory.RunID(name))
		if other == nil {
			other, _ = d.remaining.Numbered(name, run.Start) // nil if there is none
		}
		if _, shares := lag(run, other); !shares || b.Seats.Run(other.ID) == nil || !b.Seats.Run(other.ID).Selling() {
			return nil, fault.Field(fmt.Sprintf("rebook_to[%d]", i), "%.120q is no other run that is on sale and makes any ride of this one", name).
				Because(fault.NoRebooking, "train", name)
		}
		others = append(others, other.ID)
	}
	if others != nil || !r.Any {
		return others, nil
	}
	lags := map[inventory.RunID]time.Duration{}
	for start := run.Start - 1; start <= run.Start+2; start++ {
		for _, other := range d.remaining.Runs(start) {
			if later, shares := lag(run, other); shares && other.Selling() && later >= 0 && later <= rebookWithin {
				lags[other.ID] = later
			}
		}
	}
	others = slices.SortedFunc(maps.Keys(lags), func(x, y inventory.RunID) int { return cmp.Or(cmp.Compare(lags[x], lags[y]), cmp.Compare(x, y)) })
	return others[:min(len(others), maxRebook)], nil
}

// lag returns how much later another run leaves on the first ride that both make, and whether there is one. other may be nil.
func lag(run, other *inventory.Run) (later time.Duration, shares bool) {
	if other == nil || other.ID == run.ID || other.Currency != run.Currency {
		return 0, false
	}
	for from, call := range run.Train.Calls {
		if other.CallsAt(call.Station) == nil {
			continue
		}
		for _, to := range run.Train.Calls[from+1:] {
			if boards, _, ok := other.Train.Ride(call.Station, to.Station); ok {
				return other.Departs(boards).Sub(run.Departs(from)), true
			}
		}
	}
	return 0, false
}

func followCancelled(b *office.Batch, order *orderpool.Order, run *inventory.Run) {
	stranded := func(t *orderpool.Ticket) bool {
		return t.Run == run.ID && t.Lap == "" && t.Live() && b.Standing(t).Cancelled()
	}
	for i := range order.Tickets {
		first := &order.Tickets[i]
		if !stranded(first) {
			continue
		} else if first.State == orderpool.Held {
			b.End(order, orderpool.Cancelled, orderpool.TrainCancelled, "")
			return
		}
		var party []*orderpool.Ticket
		for j := range order.Tickets {
			if t := &order.Tickets[j]; stranded(t) && t.From == first.From && t.To == first.To {
				party = append(party, t)
			}
		}
		if rebook(b, order, run, party) {
			continue
		}
		for _, t := range party {
			b.EndChange(t, orderpool.TrainCancelled)
			b.TakeBack(order, t, 0, orderpool.ForCancelledTrain, "")
		}
	}
}
