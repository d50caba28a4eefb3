package seatpool

import (
	"slices"

	"railpool/dictionary"
	"railpool/internal/rail/inventory"
)

// Outcome is what it takes for a run to follow a dictionary version.
type Outcome string

// The outcomes of aligning a run.
const (
	Unchanged Outcome = "unchanged"
	Opened    Outcome = "opened"
	Updated   Outcome = "updated"
	Withdrawn Outcome = "withdrawn"
	Kept      Outcome = "kept" // it differs, but has tickets or an operator's changes, and keeps its version
)

// Compare says what Align would do to a run, which is nil if not open, given
// its train in dictionary d, which is nil if it does not run that day. A d that
// has not been stored counts as the newest.
func Compare(run *inventory.Run, train *dictionary.Train, d *dictionary.Dictionary) Outcome {
	gone := run == nil || run.State == inventory.Withdrawn
	stale := run != nil && d.Version != 0 && (run.Dictionary >= d.Version || run.Newer > d.Version)
	switch {
	case stale, run != nil && run.State == inventory.Cancelled, gone && train == nil:
		return Unchanged
	case gone:
		return Opened
	case matches(run, train) && run.Newer == 0:
		return Unchanged
	case fits(run, train):
		return Updated // only its fares differ, or the timetable has come back to it
	case !run.Untouched():
		return Kept
	case train == nil:
		return Withdrawn
	}
	return Updated
}

func matches(run *inventory.Run, train *dictionary.Train) bool {
	return train != nil && train.Fingerprint() == run.Planned.Fingerprint()
}

// fits reports whether a run can follow a train with all its tickets and its plan, since only the fares differ.
func fits(run *inventory.Run, train *dictionary.Train) bool {
	if train == nil || !train.SameButForFares(run.Planned) {
		return false
	} else if len(run.Cars) == 0 {
		return true
	}
	_, err := train.WithCars(run.Cars)
	return err == nil
}

// WantTrain asks for what Align needs to be loaded with the batch.
func (b *Batch) WantTrain(start dictionary.Date, train string) {
	b.Want(inventory.ID(start, train))
	b.quotas.Want(train)
}

// Align opens, updates or withdraws one run so that it follows d. Seats and
// run document change in one transaction, so a run is never half open, and
// repeating it changes nothing. Pool.PrepareDay must have been called.
func (b *Batch) Align(start dictionary.Date, name string, d *dictionary.Dictionary, extra bool) Outcome {
	run, train := b.Run(inventory.ID(start, name)), d.Train(name, start)
	outcome := Compare(run, train, d)
	switch {
	case outcome == Unchanged || start <= b.retiredThrough():
		return Unchanged
	case outcome == Kept && run.Newer == d.Version && slices.Equal(run.Barred, lacking(run, train)):
		return Kept
	case run == nil:
		run = &inventory.Run{ID: inventory.ID(start, name), Start: start, State: inventory.Selling, Extra: extra}
	default:
		b.rename(run, d)
		run.Revision++
		run.Barred, run.Newest = nil, nil
		b.tx.Must(run.Derive())
	}
	run.Newer, run.Dropped = 0, false
	switch {
	case outcome == Kept:
		b.keep(run, d)
	case outcome == Withdrawn:
		b.deleteSeats(run, run.Train.Consist, none)
		run.WasStopped = run.State == inventory.Stopped
		b.move(run, inventory.Withdrawn)
	case outcome == Opened || !fits(run, train):
		b.rebuild(run, train, d, outcome == Opened)
	default:
		run.Planned, run.Dictionary = train, d.Version
		b.tx.Must(run.Derive())
	}
	b.save(run)
	return outcome
}

// keep marks a run as behind a dictionary, whose fares it takes, and stops it selling the rides which that lacks.
func (b *Batch) keep(run *inventory.Run, d *dictionary.Dictionary) {
	train := d.Train(run.Train.Name, run.Start)
	run.Newer, run.Newest, run.Dropped, run.Barred = d.Version, train, train == nil, lacking(run, train)
	b.tx.Must(run.Derive())
}

// lacking returns the rides of a run's timetable that a newer train lacks. A dropped run sells nothing, and needs no list.
func lacking(run *inventory.Run, newer *dictionary.Train) dictionary.Rides {
	switch {
	case newer == nil:
		return nil
	case len(run.Renamed) > 0:
		return run.Planned.Renamed(run.Renamed).RidesLackedBy(newer)
	}
	return run.Planned.RidesLackedBy(newer)
}

// Newer returns the dictionary that a kept run is behind.
func (b *Batch) Newer(run *inventory.Run) *dictionary.Dictionary { return b.dictionary(run.Newer) }

func (b *Batch) dictionary(version int) *dictionary.Dictionary {
	d, err := b.pool.dictionary(version)
	b.tx.Must(err)
	return d
}

// rebuild gives an untouched run, or one that has no seats, a train of a dictionary.
func (b *Batch) rebuild(run *inventory.Run, train *dictionary.Train, d *dictionary.Dictionary, opening bool) {
	newSeats := opening || !SameSeats(run.Train, train)
	switch {
	case opening && run.WasStopped:
		b.move(run, inventory.Stopped)
		run.WasStopped = false
	case opening:
		b.move(run, inventory.Selling)
	case newSeats:
		b.deleteSeats(run, run.Train.Consist, none)
	}
	run.Planned, run.Dictionary, run.Currency = train, d.Version, d.Currency
	run.Taken, run.Renamed, run.Checked, run.Resold, run.Undo = nil, nil, nil, nil, 0
	b.tx.Must(run.Derive())
	if newSeats {
		b.insertSeats(run, none)
	}
	b.applyQuotas(run)
}

// rename gives a run's stations, and its train's quotas, the names that they have in d.
func (b *Batch) rename(run *inventory.Run, d *dictionary.Dictionary) {
	old, renamed := b.dictionary(run.Dictionary), len(run.Renamed)
	for i, call := range run.Train.Calls {
		if name := d.Successor(old, run.Planned.Calls[i].Station); name != "" && name != call.Station {
			run.Renamed = append(run.Renamed, dictionary.Rename{Call: i, Name: name})
		}
	}
	if len(run.Renamed) == renamed {
		return
	}
	b.tx.Must(run.Derive())
	quotas := b.lockQuotas(run.Train.Name).Quotas
	for i, q := range quotas {
		quotas[i].From, quotas[i].To = run.Train.PresentName(q.From), run.Train.PresentName(q.To)
	}
}

// CatchUp aligns the kept runs that the transaction has left untouched, as when their last hold has ended.
func (b *Batch) CatchUp() {
	kept := b.kept
	b.kept = nil
	for _, run := range kept {
		if run.Newer != 0 && run.Untouched() {
			b.Align(run.Start, run.Train.Name, b.Newer(run), run.Extra)
		}
	}
}

// SameSeats reports whether two trains have the same seat documents.
func SameSeats(a, b *dictionary.Train) bool {
	return slices.Equal(a.Consist.Cars, b.Consist.Cars) && a.SameCalls(b)
}

func (b *Batch) retiredThrough() dictionary.Date {
	if b.retired == nil {
		through, err := b.pool.RetiredThrough(b.tx.Context())
		b.tx.Must(err)
		b.retired = &through
	}
	return *b.retired
}
