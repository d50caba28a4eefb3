package seatpool

import (
	"slices"

	"railpool/dictionary"
	"railpool/internal/fault"
	"railpool/internal/inventory"
)

// SetState stops, resumes or cancels a run. A cancelled run stays cancelled.
func (b *Batch) SetState(run *inventory.Run, state inventory.State) error {
	if run.State == inventory.Cancelled && state != inventory.Cancelled {
		return fault.New(fault.Conflict, "the run is cancelled")
	}
	run.State = state
	b.save(run)
	return nil
}

// Block takes a place off sale, or puts it back. Tickets already sold for it stand.
func (b *Batch) Block(run *inventory.Run, seat dictionary.SeatID, blocked bool) error {
	class, place, ok := run.Train.Consist.Find(seat)
	if !ok {
		return fault.Field("seat", "the run has no place %q", seat)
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
	train, err := alter(run.Planned, cars, run.Times)
	if err != nil {
		return fault.Field("car", "%v", err)
	}
	before := run.Train.Consist
	run.Train, run.Cars = train, cars
	b.insertSeats(run, before)
	b.save(run)
	return nil
}

// Retime gives each call of a run new times. Its quotas keep their notice before departure.
func (b *Batch) Retime(run *inventory.Run, times []dictionary.CallTime) error {
	train, err := alter(run.Planned, run.Cars, times)
	if err != nil {
		return fault.Field("times", "%v", err)
	}
	before := run.Departs(0)
	run.Train, run.Times = train, times
	for i := range run.Quotas {
		run.Quotas[i].Until = run.Quotas[i].Until.Add(run.Departs(0).Sub(before))
	}
	b.save(run)
	return nil
}

// alter applies an operator's changes to a train. Without any, it returns the train itself.
func alter(train *dictionary.Train, cars []dictionary.Car, times []dictionary.CallTime) (_ *dictionary.Train, err error) {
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
