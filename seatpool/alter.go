package seatpool

import (
	"errors"
	"slices"
	"time"

	"railpool/dictionary"
	"railpool/internal/fault"
	"railpool/internal/inventory"
)

// SetState stops, resumes or cancels a run.
func (b *Batch) SetState(run *inventory.Run, state inventory.State) {
	run.State = state
	b.save(run)
}

// Block takes a place off sale, or puts it back. Tickets already sold for it stand.
func (b *Batch) Block(run *inventory.Run, seat dictionary.SeatID, blocked bool) error {
	class, place, ok := run.Train.Consist.Find(seat)
	if !ok {
		return fault.Field("seat", "the run has no place %.40q", seat)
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
		return fault.Field("car", "%s", cause(err))
	}
	before := run.Train.Consist
	run.Train, run.Cars = train, cars
	b.insertSeats(run, before)
	b.save(run)
	return nil
}

// Retime sets a run's times, from a station on, to the timetable's plus a delay. With no
// station it moves them all. Its quotas keep their notice before departure.
func (b *Batch) Retime(run *inventory.Run, from string, delay time.Duration) error {
	first := slices.IndexFunc(run.Train.Calls, func(c dictionary.Call) bool { return from == "" || c.Station == from || c.Key == from })
	if first < 0 {
		return fault.Field("from", "the run does not call at %.40q", from)
	}
	var times []dictionary.CallTime
	onTime := true
	for i, call := range run.Train.Calls {
		if planned, by := run.Planned.Calls[i], int32(delay/time.Second); i >= first {
			call.Arrive, call.Depart = planned.Arrive+by, planned.Depart+by
		}
		times = append(times, dictionary.CallTime{Arrive: call.Arrive, Depart: call.Depart})
		onTime = onTime && call.Depart == run.Planned.Calls[i].Depart
	}
	if onTime {
		times = nil
	}
	train, err := alter(run.Planned, run.Cars, times)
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

// cause leaves out of a refusal the field that it names, which is not one that the operator gave.
func cause(err error) string {
	if refusal, ok := errors.AsType[*fault.Error](err); ok {
		return refusal.Message
	}
	return err.Error()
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
