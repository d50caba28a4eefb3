package cashier

import (
	"context"
	"errors"
	"fmt"

	"railpool/internal/kit/fault"
	"railpool/internal/office"
	"railpool/internal/rail/inventory"
	"railpool/internal/store/journal"
	"railpool/orderpool"
)

// errMoreToGather has a shift's job run again. What it has gathered so far is written.
var errMoreToGather = errors.New("the shift has more entries to count")

// Till is a window, a conductor's device, or a member of staff who signs in at neither.
type Till struct{ ID, Name string }

// Shift returns a till's open shift as it would close now.
func (d *Desk) Shift(ctx context.Context, till Till) (orderpool.Shift, error) {
	return d.gather(ctx, office.Request{}, till, nil, func(*office.Batch, *orderpool.Shift) error { return nil })
}

// Closing is what somebody who closes a shift says of its cash.
type Closing struct {
	Expected office.Shown // what they were shown
	Counted  office.Shown // what they found
}

// CloseShift ends a till's shift and returns it. If it stops half-way, the shift is still open and whole.
// It refuses if the caller was shown another sum of cash than the shift now has.
func (d *Desk) CloseShift(ctx context.Context, r office.Request, till Till, cash Closing) (orderpool.Shift, error) {
	var content []any
	if till.ID != r.ID || cash.Counted.Given {
		content = []any{till.ID, cash.Counted}
	}
	return d.gather(ctx, r, till, content, func(b *office.Batch, shift *orderpool.Shift) error {
		main := shift.Main()
		if cash.Expected.Given && cash.Expected.Amount != main.Cash {
			refusal := fault.New(fault.PriceChanged, "the shift's cash is now %s %s", main.Cash.Format(main.Currency), main.Currency)
			refusal.Price = &fault.Price{Total: int64(main.Cash), Currency: main.Currency}
			return refusal.Because(fault.CashChanged)
		}
		closed := journal.Entry{Action: journal.ShiftClosed, Subject: till.ID, Amount: main.Cash, Currency: main.Currency, Detail: fmt.Sprint(till.Name, " #", shift.Number)}
		if shift.ClosedBy = b.Clerk(); cash.Counted.Given {
			shift.Counted = &cash.Counted.Amount
			closed.Detail += ", difference " + (cash.Counted.Amount - main.Cash).Format(main.Currency)
		}
		b.Orders.CloseShift(shift, b.Now)
		b.Record(closed)
		return nil
	})
}

// gather adds what a till has sold since the last look to its shift, over several transactions if need be, and calls then in the last.
func (d *Desk) gather(ctx context.Context, r office.Request, till Till, content []any, then func(*office.Batch, *orderpool.Shift) error) (orderpool.Shift, error) {
	content = append([]any{"close shift"}, content...)
	for {
		shift, err := office.Once(ctx, d.office, r, content, inventory.Slot(till.ID), func(*office.Batch) {}, func(b *office.Batch) (orderpool.Shift, error) {
			shift, more := b.Orders.Gather(till.ID)
			if more {
				return *shift, errMoreToGather
			}
			shift.Window = till.Name
			err := then(b, shift)
			return *shift, err
		})
		if !errors.Is(err, errMoreToGather) {
			return shift, err
		}
	}
}
