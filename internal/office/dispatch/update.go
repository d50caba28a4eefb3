package dispatch

import (
	"cmp"
	"context"
	"time"

	"railpool/dictionary"
	"railpool/internal/kit/fault"
	"railpool/internal/office"
	"railpool/internal/rail/inventory"
)

// Update moves a kept run to the newest timetable, and cancels one that the timetable has dropped.
func Update() Change {
	return Change{what: "moved to the newest timetable", edit: func(b *office.Batch, run *inventory.Run) (*inventory.Run, error) {
		if run.Newer == 0 {
			return nil, fault.New(fault.Conflict, "the run is not kept on an older timetable").Because(fault.NotKept)
		}
		next, err := updated(run, b.Seats.Newer(run), b.Now)
		if next == nil && err == nil {
			b.Seats.Cancel(run, b.Now, nil)
		}
		return next, err
	}}
}

// updated returns a copy of a run on a newer dictionary, or nil if that has dropped it.
func updated(run *inventory.Run, d *dictionary.Dictionary, now time.Time) (*inventory.Run, error) {
	next := *run
	if run.Dropped && !run.Passed(0, now) {
		return nil, nil
	}
	return &next, next.Rebase(cmp.Or(d.Train(run.Train.Name, run.Start), run.Planned), d, now)
}

// UpdateAll makes Update for each kept run of some start dates that can take it, in order. A date of zero leaves that end open.
// The edit's revision is that of the newest dictionary.
func (d *Desk) UpdateAll(ctx context.Context, e Edit, first, last dictionary.Date, dryRun bool) ([]Result, error) {
	newest := d.remaining.Dictionary()
	if newest == nil {
		return nil, nil
	}
	if err := e.Check("the timetable", newest.Version); err != nil {
		return nil, err
	}
	runs, err := office.Rehearse(ctx, d.office, func(b *office.Batch) (runs []inventory.RunID, _ error) {
		for run := range d.remaining.All() {
			if run.Newer != newest.Version || run.State == inventory.Cancelled || run.Start < first || last != 0 && run.Start > last {
				continue
			}
			if _, err := updated(run, newest, b.Now); err == nil {
				runs = append(runs, run.ID)
			}
		}
		return runs, nil
	})
	if err != nil {
		return nil, err
	}
	// A run that has moved is no longer kept, so a repeat needs no key.
	e.Revision, e.Key = nil, ""
	return d.each(ctx, e, runs, Update(), dryRun)
}
