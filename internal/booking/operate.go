package booking

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"time"

	"railpool/dictionary"
	"railpool/internal/fault"
	"railpool/internal/inventory"
	"railpool/seatpool"
)

// alter changes one run for an operator, and logs it. Places that it frees go to the waitlist.
func (o *Office) alter(ctx context.Context, by string, id inventory.RunID, what string, change func(*batch, *inventory.Run) error) error {
	_, err := do(ctx, o, inventory.Slot(id.Train()), func(b *batch) { b.seats.Want(id) }, func(b *batch) (any, error) {
		run := b.seats.Run(id)
		switch {
		case run == nil || run.State == inventory.Withdrawn:
			return nil, fault.New(fault.NotFound, "run %.120s is not open", id)
		case run.State == inventory.Cancelled:
			return nil, errCancelled
		}
		if err := change(b, run); err != nil {
			return nil, err
		}
		b.seats.Log(run, b.now, by, what)
		b.freeAll(run)
		return nil, nil
	})
	if err == nil {
		slog.InfoContext(ctx, "run changed", "run", id, "what", what, "by", by)
	}
	return err
}

var errCancelled = fault.New(fault.Conflict, "the run is cancelled")

func becoming(state inventory.State) func(*batch, *inventory.Run) error {
	return func(b *batch, run *inventory.Run) error {
		b.seats.SetState(run, state)
		return nil
	}
}

// StopSales stops selling a run. Its tickets and holds stand.
func (o *Office) StopSales(ctx context.Context, by string, id inventory.RunID) error {
	return o.alter(ctx, by, id, "stopped sales", becoming(inventory.Stopped))
}

// ResumeSales undoes StopSales.
func (o *Office) ResumeSales(ctx context.Context, by string, id inventory.RunID) error {
	return o.alter(ctx, by, id, "resumed sales", becoming(inventory.Selling))
}

// Block takes a place off sale on a run. Tickets already sold for it stand.
func (o *Office) Block(ctx context.Context, by string, id inventory.RunID, seat dictionary.SeatID) error {
	return o.block(ctx, by, id, "blocked ", seat, true)
}

// Unblock undoes Block.
func (o *Office) Unblock(ctx context.Context, by string, id inventory.RunID, seat dictionary.SeatID) error {
	return o.block(ctx, by, id, "unblocked ", seat, false)
}

func (o *Office) block(ctx context.Context, by string, id inventory.RunID, what string, typed dictionary.SeatID, blocked bool) error {
	seat := strings.ToUpper(strings.TrimSpace(string(typed)))
	return o.alter(ctx, by, id, what+seat, func(b *batch, run *inventory.Run) error { return b.seats.Block(run, dictionary.SeatID(seat), blocked) })
}

// AddCar adds a car to a run.
func (o *Office) AddCar(ctx context.Context, by string, id inventory.RunID, car dictionary.Car) error {
	what := fmt.Sprintf("added car %d with %d places in class %s", car.Car, car.Places, car.Class)
	return o.alter(ctx, by, id, what, func(b *batch, run *inventory.Run) error { return b.seats.AddCar(run, car) })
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
func (o *Office) Retime(ctx context.Context, by string, id inventory.RunID, r Retiming) error {
	if r.Minutes < -maxEarly || r.Minutes > maxDelay {
		return fault.Field("minutes", "must be from %d to %d", -maxEarly, maxDelay)
	}
	what, from := fmt.Sprintf("retimed by %+d min", r.Minutes), o.stationName(r.From)
	if from != "" {
		what += " from " + from
	}
	return o.alterAndFollow(ctx, by, id, what, func(b *batch, run *inventory.Run) error {
		return b.seats.Retime(run, from, time.Duration(r.Minutes)*time.Minute)
	})
}

// CancelRun stops a run for good, ends its holds and refunds its tickets in
// full. A repeat finishes what an interrupted call left, and pays nothing twice.
func (o *Office) CancelRun(ctx context.Context, by string, id inventory.RunID) error {
	err := o.alterAndFollow(ctx, by, id, "cancelled", becoming(inventory.Cancelled))
	if errors.Is(err, errCancelled) {
		return o.followNow(ctx, id)
	}
	return err
}

// Align opens, updates or withdraws one run so that it follows a dictionary version.
func (o *Office) Align(ctx context.Context, start dictionary.Date, train string, d *dictionary.Dictionary, extra bool) (seatpool.Outcome, error) {
	return do(ctx, o, inventory.Slot(train), func(b *batch) { b.seats.WantTrain(start, train) }, func(b *batch) (seatpool.Outcome, error) {
		return b.seats.Align(start, train, d, extra), nil
	})
}

// Repair rebuilds a run's document and its remaining document from its seats. It reports whether the first was wrong.
func (o *Office) Repair(ctx context.Context, id inventory.RunID) (bool, error) {
	var wrong bool
	run, err := do(ctx, o, inventory.Slot(id.Train()), func(b *batch) { b.seats.Want(id) }, func(b *batch) (*inventory.Run, error) {
		run := b.seats.Run(id)
		if run == nil {
			return nil, fault.New(fault.NotFound, "run %s is not open", id)
		}
		wrong = b.seats.Recount(run)
		b.freeAll(run)
		return run, nil
	})
	if err != nil {
		return false, err
	}
	return wrong, o.Remaining.Rewrite(ctx, run)
}
