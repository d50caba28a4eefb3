package seatpool

import (
	"errors"
	"slices"
	"time"

	"railpool/dictionary"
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

// Cancel ends a run for good.
func (b *Batch) Cancel(run *inventory.Run, now time.Time) {
	b.move(run, inventory.Cancelled)
	run.Cancelled = now
}

// Block takes a place off sale, or puts it back. Tickets already sold for it stand.
func (b *Batch) Block(run *inventory.Run, seat dictionary.SeatID, blocked bool) error {
	class, place, ok := run.Train.Consist.Find(seat)
	if !ok {
		return fault.Field("seat", "the run has no place %.40q", seat).Because(fault.NoSuchPlace)
	}
	block := inventory.Block{Class: class, Place: place}
	run.Blocked = slices.DeleteFunc(run.Blocked, func(other inventory.Block) bool { return other == block })
	if blocked {
		run.Blocked = append(run.Blocked, block)
	}
	b.save(run)
	return nil
}

// AddCar puts a car's places on sale.
func (b *Batch) AddCar(run *inventory.Run, car dictionary.Car) error {
	cars := append(slices.Clone(run.Cars), car)
	train, err := alter(run, cars, run.Times)
	if err != nil {
		return fault.Field("car", "%s", cause(err))
	}
	before := run.Train.Consist
	run.Train, run.Cars = train, cars
	b.insertSeats(run, before)
	b.save(run)
	return nil
}

// Retime sets a run's times, from a station on, to the timetable's plus a delay. With no station it
// starts at the first. Times that have passed stay as they were. Its quotas keep their notice before departure.
func (b *Batch) Retime(run *inventory.Run, from string, delay time.Duration, now time.Time) error {
	first := slices.IndexFunc(run.Train.Calls, func(c dictionary.Call) bool { return from == "" || c.Station == from || c.Key == from })
	if first < 0 {
		return fault.Field("from", "the run does not call at %.40q", from)
	}
	times, err := delayed(run, first, int32(delay/time.Second), now)
	if err != nil {
		return err
	}
	train, err := alter(run, run.Cars, times)
	if err != nil {
		return fault.Field("minutes", "%s", cause(err))
	}
	before := run.Departs(0)
	run.Train, run.Times = train, times
	for i := range run.Quotas {
		run.Quotas[i].Until = run.Quotas[i].Until.Add(run.Departs(0).Sub(before))
	}
	b.save(run)
	return nil
}

// delayed returns a run's times after a delay from one call on, or nil if they are then the timetable's.
func delayed(run *inventory.Run, first int, seconds int32, now time.Time) (times []dictionary.CallTime, err error) {
	if now.After(run.Arrives(run.Legs())) {
		return nil, fault.New(fault.Conflict, "the run has already arrived, so its times cannot change").Because(fault.RunArrived)
	}
	elapsed, onTime := now.Unix()-run.Train.Origin(run.Start), true
	for i, call := range run.Train.Calls {
		move := func(at, planned int32) int32 {
			if i < first || int64(at) < elapsed {
				return at
			}
			if int64(planned+seconds) < elapsed && err == nil {
				err = fault.Field("minutes", "would put the time at %s in the past", call.Station).Because(fault.TimeInPast, "station", call.Station)
			}
			return planned + seconds
		}
		planned := dictionary.CallTime{Arrive: run.Planned.Calls[i].Arrive, Depart: run.Planned.Calls[i].Depart}
		at := dictionary.CallTime{Arrive: move(call.Arrive, planned.Arrive), Depart: move(call.Depart, planned.Depart)}
		times, onTime = append(times, at), onTime && at == planned
	}
	if onTime {
		return nil, err
	}
	return times, err
}

// cause leaves out of a refusal the field that it names, which is not one that the operator gave.
func cause(err error) string {
	if refusal, ok := errors.AsType[*fault.Error](err); ok {
		return refusal.Message
	}
	return err.Error()
}

// alter applies new names and an operator's changes to a run's train. Without any, it returns the planned train itself.
func alter(run *inventory.Run, cars []dictionary.Car, times []dictionary.CallTime) (train *dictionary.Train, err error) {
	if train = run.Planned; len(run.Renamed) > 0 {
		train = train.Renamed(run.Renamed)
	}
	if len(cars) > 0 {
		if train, err = train.WithCars(cars); err != nil {
			return nil, err
		}
	}
	if len(times) > 0 {
		return train.Retimed(times)
	}
	return train, nil
}
