package booking

import (
	"context"

	"railpool/internal/inventory"
	"railpool/orderpool"
)

// CloseShift ends a window's shift and returns it. A long shift is gathered over
// several transactions; if that stops half-way, the shift is still open and whole.
func (o *Office) CloseShift(ctx context.Context, r Request) (shift orderpool.Shift, err error) {
	slot, nothing := inventory.Slot(r.ID), func(*batch) {}
	for more := true; more; {
		if more, err = do(ctx, o, slot, nothing, func(b *batch) (bool, error) { return b.orders.Gather(r.ID), nil }); err != nil {
			return shift, err
		}
	}
	return once(ctx, o, r, []any{"close shift"}, slot, nothing, func(b *batch) (orderpool.Shift, error) {
		return *b.orders.CloseShift(r.ID, r.Name, b.now), nil
	})
}
