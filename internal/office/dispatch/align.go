package dispatch

import (
	"context"

	"railpool/dictionary"
	"railpool/internal/kit/fault"
	"railpool/internal/office"
	"railpool/internal/rail/inventory"
	"railpool/seatpool"
)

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
