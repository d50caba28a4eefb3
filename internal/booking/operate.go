package booking

import (
	"context"
	"fmt"
	"time"

	"railpool/dictionary"
	"railpool/internal/fault"
	"railpool/internal/inventory"
	"railpool/seatpool"
)

// alter changes one run for an operator, and logs it. Places that it frees go to the waitlist.
func (o *Office) alter(ctx context.Context, by string, id inventory.RunID, what string, change func(*batch, *inventory.Run) error) (*inventory.Run, error) {
	return do(ctx, o, inventory.Slot(id.Train()), func(b *batch) { b.seats.Want(id) }, func(b *batch) (*inventory.Run, error) {
		run := b.seats.Run(id)
		if run == nil || run.State == inventory.Withdrawn {
			return nil, fault.New(fault.NotFound, "run %s is not open", id)
		}
		if err := change(b, run); err != nil {
			return nil, err
		}
		b.seats.Log(run, b.now, by, what)
		b.freeAll(run)
		return run, nil
	})
}

// StopSales stops selling a run. Its tickets and holds stand.
func (o *Office) StopSales(ctx context.Context, by string, id inventory.RunID) (*inventory.Run, error) {
	return o.alter(ctx, by, id, "stopped sales", func(b *batch, run *inventory.Run) error { return b.seats.SetState(run, inventory.Stopped) })
}

// ResumeSales undoes StopSales.
func (o *Office) ResumeSales(ctx context.Context, by string, id inventory.RunID) (*inventory.Run, error) {
	return o.alter(ctx, by, id, "resumed sales", func(b *batch, run *inventory.Run) error { return b.seats.SetState(run, inventory.Selling) })
}

// Block takes a place off sale on a run, or puts it back.
func (o *Office) Block(ctx context.Context, by string, id inventory.RunID, seat dictionary.SeatID, blocked bool) (*inventory.Run, error) {
	what := map[bool]string{true: "blocked ", false: "unblocked "}[blocked] + string(seat)
	return o.alter(ctx, by, id, what, func(b *batch, run *inventory.Run) error { return b.seats.Block(run, seat, blocked) })
}

// AddCar adds a car to a run.
func (o *Office) AddCar(ctx context.Context, by string, id inventory.RunID, car dictionary.Car) (*inventory.Run, error) {
	what := fmt.Sprintf("added car %d with %d places in class %s", car.Car, car.Places, car.Class)
	return o.alter(ctx, by, id, what, func(b *batch, run *inventory.Run) error { return b.seats.AddCar(run, car) })
}

// Retiming moves a run's times. The minutes count from the timetable, so repeating it changes nothing more.
type Retiming struct {
	From    string `json:"from,omitempty" doc:"The first station affected; by default the whole run"`
	Minutes int    `json:"minutes" minimum:"-1440" maximum:"2880" doc:"Later than the timetable, or earlier if negative"`
}

// Retime moves a run's times from a call on, then its tickets'. It returns the number of orders on the run.
func (o *Office) Retime(ctx context.Context, by string, id inventory.RunID, r Retiming) (int, error) {
	what := fmt.Sprintf("retimed by %+d min", r.Minutes)
	if r.From != "" {
		what += " from " + r.From
	}
	return o.alterAndFollow(ctx, by, id, what, func(b *batch, run *inventory.Run) error {
		return b.seats.Retime(run, r.From, time.Duration(r.Minutes)*time.Minute)
	})
}

// CancelRun stops a run for good, ends its holds and refunds its tickets in
// full. Repeating it pays nothing more. It returns the number of orders that it reached.
func (o *Office) CancelRun(ctx context.Context, by string, id inventory.RunID) (int, error) {
	return o.alterAndFollow(ctx, by, id, "cancelled", func(b *batch, run *inventory.Run) error { return b.seats.SetState(run, inventory.Cancelled) })
}

// SetQuotas replaces a train's quotas, on its open runs and on those to come.
func (o *Office) SetQuotas(ctx context.Context, by, train string, quotas []seatpool.Quota) error {
	var variants []*dictionary.Train
	if d := o.Remaining.Dictionary(); d != nil {
		variants = d.Variants(train)
	}
	if len(variants) == 0 {
		return fault.New(fault.NotFound, "there is no train %.40q", train)
	}
	train = variants[0].Name
	for i := range quotas {
		var err error
		for _, variant := range variants {
			if err = quotas[i].Check(variant); err == nil {
				break
			}
		}
		if err != nil {
			return fault.Within(fmt.Sprintf("quotas[%d]", i), err)
		}
	}
	days, err := o.Seats.Days(ctx)
	if err != nil {
		return err
	}
	return o.apply(ctx, inventory.Slot(train), func(b *batch) {
		for start := range days {
			b.seats.WantTrain(start, train)
		}
	}, func(b *batch) {
		b.seats.SetQuotas(train, quotas)
		for start := range days {
			if run := b.seats.Run(inventory.ID(start, train)); run != nil {
				b.seats.ApplyQuotas(run)
				b.seats.Log(run, b.now, by, fmt.Sprintf("set %d quotas", len(quotas)))
				b.freeAll(run)
			}
		}
	})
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
