package cashier

import (
	"context"
	"errors"

	"railpool/internal/office"
	"railpool/internal/rail/inventory"
	"railpool/orderpool"
)

// errMoreToGather has a shift's job run again. What it has gathered so far is written.
var errMoreToGather = errors.New("the shift has more entries to count")

// Shift returns a window's open shift as it would close now.
func (d *Desk) Shift(ctx context.Context, r office.Request) (orderpool.Shift, error) {
	r.Key = ""
	return d.gather(ctx, r, func(*office.Batch, *orderpool.Shift) {})
}

// CloseShift ends a window's shift and returns it. If it stops half-way, the shift is still open and whole.
func (d *Desk) CloseShift(ctx context.Context, r office.Request) (orderpool.Shift, error) {
	return d.gather(ctx, r, func(b *office.Batch, shift *orderpool.Shift) { b.Orders.CloseShift(shift, b.Now) })
}

// gather adds what a window has sold since the last look to its shift, over several transactions if need be, and calls then in the last.
func (d *Desk) gather(ctx context.Context, r office.Request, then func(*office.Batch, *orderpool.Shift)) (orderpool.Shift, error) {
	for {
		shift, err := office.Once(ctx, d.office, r, []any{"close shift"}, inventory.Slot(r.ID), func(*office.Batch) {}, func(b *office.Batch) (orderpool.Shift, error) {
			shift, more := b.Orders.Gather(r.ID)
			if more {
				return *shift, errMoreToGather
			}
			shift.Window = r.Name
			then(b, shift)
			return *shift, nil
		})
		if !errors.Is(err, errMoreToGather) {
			return shift, err
		}
	}
}
