package seatpool

import (
	"slices"

	"railpool/dictionary"
	"railpool/internal/rail/inventory"
)

// Refit gives a run the plan of next, which is an edited copy of it. A place keeps its document and its occupants if it keeps its class
// and the run its calls; every other must be vacant. seat is called to fill the new places, before any is set aside for a quota.
func (b *Batch) Refit(run, next *inventory.Run, seat func()) {
	old := *run
	*run = *next
	run.Version, run.Taken, run.Waiting, run.Joined, run.Displaced = old.Version, old.Taken, old.Waiting, old.Joined, old.Displaced
	b.save(run)
	sameCalls := old.Train.SameCalls(run.Train)
	if !SameSeats(old.Train, run.Train) {
		b.deleteSeats(run, old.Train.Consist, func(seat dictionary.SeatID, class string) bool { return sameCalls && run.Keeps(seat, class) })
		b.insertSeats(run, func(seat dictionary.SeatID, class string) bool { return sameCalls && old.Keeps(seat, class) })
		reindex(run, &old)
	}
	seat()

	if !old.OnlyAdds(run) {
		b.applyQuotas(run)
		return
	}
	for i := range run.Quotas {
		run.Quotas[i].Until = run.Quotas[i].Until.Add(run.Departs(0).Sub(old.Departs(0)))
	}
}

// reindex marks what is taken anew, as a place's index depends on the trainset.
func reindex(run, old *inventory.Run) {
	run.Taken = nil
	for class := range old.Taken {
		for index, place := range old.Class(class).Places {
			for leg := range old.Legs() {
				if ride := (inventory.Ride{From: leg, To: leg + 1}); old.TakenOn(class, index/64, ride)&(1<<(index%64)) != 0 {
					newClass, newIndex, _ := run.Train.Consist.Find(place.ID)
					run.Mark(newClass, newIndex, ride, true)
				}
			}
		}
	}
}

// Displace lists a ticket as having no place on a run.
func (b *Batch) Displace(run *inventory.Run, d inventory.Displaced) {
	run.Displaced = append(run.Displaced, d)
	b.save(run)
}

// Unlist undoes Displace.
func (b *Batch) Unlist(run *inventory.Run, ticket string) {
	run.Displaced = slices.DeleteFunc(run.Displaced, func(d inventory.Displaced) bool { return d.Ticket == ticket })
	b.save(run)
}
