package cashier

import (
	"context"
	"errors"

	"railpool/internal/kit/fault"
	"railpool/internal/office"
	"railpool/internal/rail/inventory"
	"railpool/orderpool"
)

// errMoreToGather has a shift's job run again. What it has gathered so far is written.
var errMoreToGather = errors.New("the shift has more entries to count")

// Shift returns a window's open shift as it would close now.
func (d *Desk) Shift(ctx context.Context, r office.Request) (orderpool.Shift, error) {
	r.Key = ""
	return d.gather(ctx, r, func(*office.Batch, *orderpool.Shift) error { return nil })
}

// CloseShift ends a window's shift and returns it. If it stops half-way, the shift is still open and whole.
// It refuses if the clerk was shown another sum of cash than the shift now has.
func (d *Desk) CloseShift(ctx context.Context, r office.Request, cash office.Shown) (orderpool.Shift, error) {
	return d.gather(ctx, r, func(b *office.Batch, shift *orderpool.Shift) error {
		var main orderpool.Takings
		if len(shift.Takings) > 0 {
			main = shift.Takings[0]
		}
		if cash.Given && cash.Amount != main.Cash {
			refusal := fault.New(fault.PriceChanged, "the shift's cash is now %s %s", main.Cash.Format(main.Currency), main.Currency)
			refusal.Price = &fault.Price{Total: int64(main.Cash), Currency: main.Currency}
			return refusal.Because(fault.CashChanged)
		}
		b.Orders.CloseShift(shift, b.Now)
		return nil
	})
}

// gather adds what a window has sold since the last look to its shift, over several transactions if need be, and calls then in the last.
func (d *Desk) gather(ctx context.Context, r office.Request, then func(*office.Batch, *orderpool.Shift) error) (orderpool.Shift, error) {
	for {
		shift, err := office.Once(ctx, d.office, r, []any{"close shift"}, inventory.Slot(r.ID), func(*office.Batch) {}, func(b *office.Batch) (orderpool.Shift, error) {
			shift, more := b.Orders.Gather(r.ID)
			if more {
				return *shift, errMoreToGather
			}
			shift.Window = r.Name
			err := then(b, shift)
			return *shift, err
		})
		if !errors.Is(err, errMoreToGather) {
			return shift, err
		}
	}
}
