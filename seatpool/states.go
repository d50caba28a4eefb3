package seatpool

import (
	"slices"
	"time"

	"railpool/internal/kit/fault"
	"railpool/internal/kit/moves"
	"railpool/internal/rail/inventory"
)

// runMoves are the legal changes of a run's state. Stopping and resuming may be repeated.
var runMoves = moves.Table[inventory.State]{
	inventory.Selling:   {inventory.Selling, inventory.Stopped, inventory.Cancelled, inventory.Withdrawn},
	inventory.Stopped:   {inventory.Selling, inventory.Stopped, inventory.Cancelled, inventory.Withdrawn},
	inventory.Withdrawn: {inventory.Selling, inventory.Stopped},
}

func (b *Batch) move(run *inventory.Run, to inventory.State) {
	b.tx.Must(runMoves.Move(&run.State, to))
	b.save(run)
}

// Stop takes a run off sale.
func (b *Batch) Stop(run *inventory.Run) { b.move(run, inventory.Stopped) }

// Resume undoes Stop.
func (b *Batch) Resume(run *inventory.Run) error {
	if run.Dropped {
		return fault.New(fault.Conflict, "the newest timetable lacks this run: import one that has it, or cancel the run").Because(fault.RunDropped)
	}
	b.move(run, inventory.Selling)
	return nil
}

// Cancel ends a run for good. Its passengers are to be moved to some other runs, if any are named.
func (b *Batch) Cancel(run *inventory.Run, now time.Time, rebook []inventory.RunID) {
	b.move(run, inventory.Cancelled)
	run.Cancelled, run.Rebook = now, rebook
}

// MarkChecked records that a gate has let somebody in at one of a run's calls.
func (b *Batch) MarkChecked(run *inventory.Run, call int) {
	if !slices.Contains(run.Checked, call) {
		run.Checked = append(run.Checked, call)
		b.save(run)
	}
}

// MarkResold records that the no-shows of a call have lost their places.
func (b *Batch) MarkResold(run *inventory.Run, call int) {
	if !slices.Contains(run.Resold, call) {
		run.Resold = append(run.Resold, call)
		b.save(run)
	}
}
