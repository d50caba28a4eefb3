package booking

import (
	"context"

	"railpool/internal/kit/fault"
	"railpool/internal/rail/inventory"
	"railpool/orderpool"
)

// RepairRun rebuilds a run's document and its remaining document from its seats and its queues.
func (o *Office) RepairRun(ctx context.Context, id inventory.RunID) error {
	run, err := do(ctx, o, inventory.Slot(id.Train()), func(b *batch) { b.seats.Want(id) }, func(b *batch) (*inventory.Run, error) {
		run := b.seats.Run(id)
		if run == nil {
			return nil, fault.New(fault.NotFound, "run %s is not open", id)
		}
		b.seats.Recount(run, b.orders.CountWaiting(run))
		b.freeAll(run)
		return run, nil
	})
	if err != nil {
		return err
	}
	return o.Remaining.Rewrite(ctx, run)
}

// Recount rebuilds one of the order pool's sums, such as (*orderpool.Batch).RecountBuyer.
func (o *Office) Recount(ctx context.Context, id string, recount func(*orderpool.Batch, string)) error {
	return o.apply(ctx, inventory.Slot(id), func(*batch) {}, func(b *batch) { recount(b.orders, id) })
}
