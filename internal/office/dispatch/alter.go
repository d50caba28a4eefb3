// Package dispatch is the desk that changes runs and quotas, and has their orders follow.
package dispatch

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"time"

	"railpool/dictionary"
	"railpool/internal/kit/fault"
	"railpool/internal/office"
	"railpool/internal/rail/inventory"
	"railpool/internal/store/outbox"
	"railpool/orderpool"
	"railpool/remainpool"
	"railpool/seatpool"
)

// Desk changes runs.
type Desk struct {
	office    *office.Office
	seats     *seatpool.Pool
	remaining *remainpool.Pool
	orders    *orderpool.Pool
}

// New returns the desk, and registers its task with the outbox.
func New(o *office.Office, seats *seatpool.Pool, remaining *remainpool.Pool, orders *orderpool.Pool, box *outbox.Outbox) *Desk {
	d := &Desk{o, seats, remaining, orders}
	outbox.HandleUpTo(box, followKind, 1, func(ctx context.Context, _ int, task followTask) error { return d.follow(ctx, task.Run) })
	return d
}

// Edit is an operator's request to change something.
type Edit struct {
	office.Request
	By       string // who, for the log
	Revision *int   // if set, the revision that they looked at; any other is refused
}

// Check refuses an edit that was made without seeing a colleague's.
func (e Edit) Check(what string, revision int) error {
	if e.Revision != nil && *e.Revision != revision {
		return fault.New(fault.VersionChanged, "someone has changed %s since revision %d; look at revision %d first", what, *e.Revision, revision)
	}
	return nil
}

// alter changes one run for an operator, and logs it. Places that it frees go to the waitlist.
func (d *Desk) alter(ctx context.Context, e Edit, id inventory.RunID, what string, change func(*office.Batch, *inventory.Run) error) error {
	_, err := office.Once(ctx, d.office, e.Request, []any{"alter", id, what}, inventory.Slot(id.Train()), func(b *office.Batch) { b.Seats.Want(id) }, func(b *office.Batch) (none struct{}, _ error) {
		run := b.Seats.Run(id)
		switch {
		case run == nil || run.State == inventory.Withdrawn:
			return none, fault.New(fault.NotFound, "run %.120s is not open", id).Because(fault.RunNotOpen)
		case run.State == inventory.Cancelled:
			return none, errCancelled
		}
		if err := e.Check("the run", run.Revision); err != nil {
			return none, err
		}
		if err := change(b, run); err != nil {
			return none, err
		}
		b.Seats.Log(run, b.Now, e.By, what)
		b.FreeAll(run)
		b.Tx.AfterCommit(func() { slog.InfoContext(ctx, "run changed", "run", id, "what", what, "by", e.By) })
		return none, nil
	})
	return err
}

var errCancelled = fault.New(fault.Conflict, "the run is cancelled").Because(fault.TrainCancelled)

// StopSales stops selling a run. Its tickets and holds stand.
func (d *Desk) StopSales(ctx context.Context, e Edit, id inventory.RunID) error {
	return d.alter(ctx, e, id, "stopped sales", func(b *office.Batch, run *inventory.Run) error {
		b.Seats.Stop(run)
		return nil
	})
}

// ResumeSales undoes StopSales.
func (d *Desk) ResumeSales(ctx context.Context, e Edit, id inventory.RunID) error {
	return d.alter(ctx, e, id, "resumed sales", func(b *office.Batch, run *inventory.Run) error { return b.Seats.Resume(run) })
}

// Block takes a place off sale on a run. Tickets already sold for it stand.
func (d *Desk) Block(ctx context.Context, e Edit, id inventory.RunID, seat dictionary.SeatID) error {
	return d.block(ctx, e, id, "blocked ", seat, true)
}

// Unblock undoes Block.
func (d *Desk) Unblock(ctx context.Context, e Edit, id inventory.RunID, seat dictionary.SeatID) error {
	return d.block(ctx, e, id, "unblocked ", seat, false)
}

func (d *Desk) block(ctx context.Context, e Edit, id inventory.RunID, what string, typed dictionary.SeatID, blocked bool) error {
	seat := strings.ToUpper(strings.TrimSpace(string(typed)))
	return d.alter(ctx, e, id, what+seat, func(b *office.Batch, run *inventory.Run) error {
		return b.Seats.Block(run, dictionary.SeatID(seat), blocked)
	})
}

// AddCar adds a car to a run.
func (d *Desk) AddCar(ctx context.Context, e Edit, id inventory.RunID, car dictionary.Car) error {
	what := fmt.Sprintf("added car %d with %d places in class %s", car.Car, car.Places, car.Class)
	if car.Layout != "" {
		what += ", laid out " + car.Layout
	}
	return d.alter(ctx, e, id, what, func(b *office.Batch, run *inventory.Run) error { return b.Seats.AddCar(run, car) })
}

// Retiming moves a run's times. The minutes count from the timetable, so repeating it changes nothing more.
type Retiming struct {
	From    string // the first station affected; by default the whole run
	Minutes int    // later than the timetable, by up to 2,880, or earlier if negative, by up to 1,440
}

// The bounds of a Retiming, in minutes.
const (
	maxEarly = 24 * 60
	maxDelay = 48 * 60
)

// Retime moves a run's times from a call on, and then its tickets'.
func (d *Desk) Retime(ctx context.Context, e Edit, id inventory.RunID, r Retiming) error {
	if r.Minutes < -maxEarly || r.Minutes > maxDelay {
		return fault.Field("minutes", "must be from %d to %d", -maxEarly, maxDelay)
	}
	what, from := fmt.Sprintf("retimed by %+d min", r.Minutes), d.stationName(r.From)
	if from != "" {
		what += " from " + from
	}
	return d.alterAndFollow(ctx, e, id, what, func(b *office.Batch, run *inventory.Run) error {
		return b.Seats.Retime(run, from, time.Duration(r.Minutes)*time.Minute, b.Now)
	})
}

// CancelRun stops a run for good, ends its holds and refunds in full each ride that has
// not ended. A repeat finishes what an interrupted call left, and pays nothing twice.
func (d *Desk) CancelRun(ctx context.Context, e Edit, id inventory.RunID) error {
	err := d.alterAndFollow(ctx, e, id, "cancelled", func(b *office.Batch, run *inventory.Run) error {
		b.Seats.Cancel(run, b.Now)
		return nil
	})
	if errors.Is(err, errCancelled) {
		return d.follow(ctx, id)
	}
	return err
}

// Align opens, updates or withdraws one run so that it follows a dictionary version.
func (d *Desk) Align(ctx context.Context, start dictionary.Date, train string, version *dictionary.Dictionary, extra bool) (seatpool.Outcome, error) {
	return office.Do(ctx, d.office, inventory.Slot(train), func(b *office.Batch) { b.Seats.WantTrain(start, train) }, func(b *office.Batch) (seatpool.Outcome, error) {
		outcome := b.Seats.Align(start, train, version, extra)
		if outcome == seatpool.Updated {
			b.FreeAll(b.Seats.Run(inventory.ID(start, train))) // a dropped run that is restored serves its waitlist again
		}
		return outcome, nil
	})
}

// RepairRun rebuilds a run's document and its remaining document from its seats and its queues.
func (d *Desk) RepairRun(ctx context.Context, id inventory.RunID) error {
	run, err := office.Do(ctx, d.office, inventory.Slot(id.Train()), func(b *office.Batch) { b.Seats.Want(id) }, func(b *office.Batch) (*inventory.Run, error) {
		run := b.Seats.Run(id)
		if run == nil {
			return nil, fault.New(fault.NotFound, "run %s is not open", id)
		}
		b.Seats.Recount(run, b.Orders.CountWaiting(run))
		b.FreeAll(run)
		return run, nil
	})
	if err != nil {
		return err
	}
	return d.remaining.Rewrite(ctx, run)
}
