// Package report is what an operator reads: runs, their load and passengers,
// sales, the books and the journal. It changes nothing. Commands and the API show the same values,
// and no report holds an ID number in full.
package report

import (
	"context"

	"railpool/dictionary"
	"railpool/internal/kit/clock"
	"railpool/internal/kit/fault"
	"railpool/internal/office/books"
	"railpool/internal/people/account"
	"railpool/internal/rail/inventory"
	"railpool/internal/store/journal"
	"railpool/orderpool"
	"railpool/pickuppool"
	"railpool/remainpool"
	"railpool/seatpool"
)

// Reader makes reports from the pools.
type Reader struct {
	Seats     *seatpool.Pool
	Remaining *remainpool.Pool
	Orders    *orderpool.Pool
	Pickup    *pickuppool.Pool
	Accounts  *account.Store
	Journal   *journal.Journal
	Books     *books.Desk
	Clock     clock.Clock
}

// open returns a stored run, or says that there is none.
func (r Reader) open(ctx context.Context, id inventory.RunID) (*inventory.Run, error) {
	run, err := r.Seats.Run(ctx, id)
	if run == nil && err == nil {
		return nil, fault.New(fault.NotFound, "run %.120s is not open", id).Because(fault.RunNotOpen)
	}
	return run, err
}

// RunID returns the ID of the run that starts on a date, given any number of its train.
func (r Reader) RunID(start dictionary.Date, number string) inventory.RunID {
	if run, err := r.Remaining.Numbered(number, start); err == nil {
		return run.ID
	}
	if d := r.Remaining.Dictionary(); d != nil && len(d.Variants(number)) > 0 {
		number = d.Variants(number)[0].Name
	}
	return inventory.ID(start, number)
}
