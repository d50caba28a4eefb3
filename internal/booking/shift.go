package booking

import (
	"context"

	"railpool/internal/rail/inventory"
	"railpool/orderpool"
)

// Shift returns a window's open shift as it would close now. It first adds what has been
// sold since the last look, over several transactions if need be, so each entry is read once.
func (o *Office) Shift(ctx context.Context, r Request) (*orderpool.Shift, error) {
	for {
		shift, err := do(ctx, o, inventory.Slot(r.ID), func(*batch) {}, func(b *batch) (*orderpool.Shift, error) {
			if shift, more := b.orders.Gather(r.ID); !more {
				shift.Window = r.Name
				return shift, nil
			}
			return nil, nil
		})
		if shift != nil || err != nil {
			return shift, err
		}
	}
}

// CloseShift ends a window's shift and returns it. If it stops half-way, the shift is still open and whole.
func (o *Office) CloseShift(ctx context.Context, r Request) (orderpool.Shift, error) {
	if _, err := o.Shift(ctx, r); err != nil {
		return orderpool.Shift{}, err
	}
	return once(ctx, o, r, []any{"close shift"}, inventory.Slot(r.ID), func(*batch) {}, func(b *batch) (orderpool.Shift, error) {
		return *b.orders.CloseShift(r.ID, r.Name, b.now), nil
	})
}
