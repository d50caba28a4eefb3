package booking

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"time"

	"railpool/dictionary"
	"railpool/internal/kit/fault"
	"railpool/internal/rail/inventory"
	"railpool/seatpool"
)

// Edit is an operator's request to change something.
type Edit struct {
	Request
	By       string // who, for the log
	Revision *int   // if set, the revision that they looked at; any other is refused
}

// check refuses an edit that was made without seeing a colleague's.
func (e Edit) check(what string, revision int) error {
	if e.Revision != nil && *e.Revision != revision {
		return fault.New(fault.VersionChanged, "someone has changed %s since revision %d; look at revision %d first", what, *e.Revision, revision)
	}
	return nil
}

// alter changes one run for an operator, and logs it. Places that it frees go to the waitlist.
func (o *Office) alter(ctx context.Context, e Edit, id inventory.RunID, what string, change func(*batch, *inventory.Run) error) error {
	_, err := once(ctx, o, e.Request, []any{"alter", id, what}, inventory.Slot(id.Train()), func(b *batch) { b.seats.Want(id) }, func(b *batch) (none struct{}, _ error) {
		run := b.seats.Run(id)
		switch {
		case run == nil || run.State == inventory.Withdrawn:
			return none, fault.New(fault.NotFound, "run %.120s is not open", id)
		case run.State == inventory.Cancelled:
			return none, errCancelled
		}
		if err := e.check("the run", run.Revision); err != nil {
			return none, err
		}
		if err := change(b, run); err != nil {
			return none, err
		}
		b.seats.Log(run, b.now, e.By, what)
		b.freeAll(run)
		b.tx.AfterCommit(func() { slog.InfoContext(ctx, "run changed", "run", id, "what", what, "by", e.By) })
		return none, nil
	})
	return err
}

var errCancelled = fault.New(fault.Conflict, "the run is cancelled")

// StopSales stops selling a run. Its tickets and holds stand.
func (o *Office) StopSales(ctx context.Context, e Edit, id inventory.RunID) error {
	return o.alter(ctx, e, id, "stopped sales", func(b *batch, run *inventory.Run) error {
		b.seats.Stop(run)
		return nil
	})
}

// ResumeSales undoes StopSales.
func (o *Office) ResumeSales(ctx context.Context, e Edit, id inventory.RunID) error {
	return o.alter(ctx, e, id, "resumed sales", func(b *batch, run *inventory.Run) error { return b.seats.Resume(run) })
}

// Block takes a place off sale on a run. Tickets already sold for it stand.
func (o *Office) Block(ctx context.Context, e Edit, id inventory.RunID, seat dictionary.SeatID) error {
	return o.block(ctx, e, id, "blocked ", seat, true)
}

// Unblock undoes Block.
func (o *Office) Unblock(ctx context.Context, e Edit, id inventory.RunID, seat dictionary.SeatID) error {
	return o.block(ctx, e, id, "unblocked ", seat, false)
}

func (o *Office) block(ctx context.Context, e Edit, id inventory.RunID, what string, typed dictionary.SeatID, blocked bool) error {
	seat := strings.ToUpper(strings.TrimSpace(string(typed)))
	return o.alter(ctx, e, id, what+seat, func(b *batch, run *inventory.Run) error { return b.seats.Block(run, dictionary.SeatID(seat), blocked) })
}

// AddCar adds a car to a run.
func (o *Office) AddCar(ctx context.Context, e Edit, id inventory.RunID, car dictionary.Car) error {
	what := fmt.Sprintf("added car %d with %d places in class %s", car.Car, car.Places, car.Class)
	if car.Layout != "" {
		what += ", laid out " + car.Layout
	}
	return o.alter(ctx, e, id, what, func(b *batch, run *inventory.Run) error { return b.seats.AddCar(run, car) })
}

// Retiming moves a run's times. The minutes count from the timetable, so repeating it changes nothing more.
type Retiming struct {
	From    string `json:"from,omitempty" maxLength:"200" doc:"The first station affected; by default the whole run"`
	Minutes int    `json:"minutes" doc:"Later than the timetable, by up to 2,880, or earlier if negative, by up to 1,440"`
}

// The bounds of a Retiming, in minutes.
const (
	maxEarly = 24 * 60
	maxDelay = 48 * 60
)

// Retime moves a run's times from a call on, and then its tickets'.
func (o *Office) Retime(ctx context.Context, e Edit, id inventory.RunID, r Retiming) error {
	if r.Minutes < -maxEarly || r.Minutes > maxDelay {
		return fault.Field("minutes", "must be from %d to %d", -maxEarly, maxDelay)
	}
	what, from := fmt.Sprintf("retimed by %+d min", r.Minutes), o.stationName(r.From)
	if from != "" {
		what += " from " + from
	}
	return o.alterAndFollow(ctx, e, id, what, func(b *batch, run *inventory.Run) error {
		return b.seats.Retime(run, from, time.Duration(r.Minutes)*time.Minute, b.now)
	})
}

// CancelRun stops a run for good, ends its holds and refunds in full each ride that has
// not ended. A repeat finishes what an interrupted call left, and pays nothing twice.
func (o *Office) CancelRun(ctx context.Context, e Edit, id inventory.RunID) error {
	err := o.alterAndFollow(ctx, e, id, "cancelled", func(b *batch, run *inventory.Run) error {
		b.seats.Cancel(run, b.now)
		return nil
	})
	if errors.Is(err, errCancelled) {
		return o.followNow(ctx, id)
	}
	return err
}

// Align opens, updates or withdraws one run so that it follows a dictionary version.
func (o *Office) Align(ctx context.Context, start dictionary.Date, train string, d *dictionary.Dictionary, extra bool) (seatpool.Outcome, error) {
	return do(ctx, o, inventory.Slot(train), func(b *batch) { b.seats.WantTrain(start, train) }, func(b *batch) (seatpool.Outcome, error) {
		outcome := b.seats.Align(start, train, d, extra)
		if outcome == seatpool.Updated {
			b.freeAll(b.seats.Run(inventory.ID(start, train))) // a dropped run that is restored serves its waitlist again
		}
		return outcome, nil
	})
}
