// Package report is what an operator reads: runs, their load and passengers,
// and sales. It changes nothing. Commands and the API show the same values,
// and no report holds an ID number in full.
package report

import (
	"context"

	"railpool/dictionary"
	"railpool/internal/booking"
	"railpool/internal/kit/fault"
	"railpool/internal/rail/inventory"
)

// Reader makes reports from a booking office's pools.
type Reader struct{ office *booking.Office }

// Of returns the reader of an office.
func Of(office *booking.Office) Reader { return Reader{office} }

// open returns a stored run, or says that there is none.
func (r Reader) open(ctx context.Context, id inventory.RunID) (*inventory.Run, error) {
	run, err := r.office.Seats.Run(ctx, id)
	if run == nil && err == nil {
		return nil, fault.New(fault.NotFound, "run %.120s is not open", id)
	}
	return run, err
}

// RunID returns the ID of the run that starts on a date, given any number of its train.
func (r Reader) RunID(start dictionary.Date, number string) inventory.RunID {
	if run, err := r.office.Remaining.Numbered(number, start); err == nil {
		return run.ID
	}
	return inventory.ID(start, r.office.TrainName(number))
}
