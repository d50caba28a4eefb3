package inventory

import (
	"cmp"
	"slices"
	"time"

	"railpool/dictionary"
	"railpool/internal/kit/fault"
)

// The methods in this file edit the plan of a copy of a run. None of them touches a ticket, and none changes what is past.

// Block takes a place off sale, or puts it back.
func (r *Run) Block(seat dictionary.SeatID, blocked bool) error {
	if err := r.checkSeat(seat, r.Blocked); err != nil {
		return err
	}
	r.Blocked = toggled(r.Blocked, seat, blocked)
	return r.Derive()
}

// WithdrawSeat takes a place out of use, or puts it back.
func (r *Run) WithdrawSeat(seat dictionary.SeatID, withdrawn bool) error {
	if err := r.checkSeat(seat, r.WithdrawnSeats); err != nil {
		return err
	}
	r.WithdrawnSeats = toggled(r.WithdrawnSeats, seat, withdrawn)
	return r.Derive()
}

// checkSeat also takes a listed place that an earlier trainset had, so that it can be struck off.
func (r *Run) checkSeat(seat dictionary.SeatID, listed []dictionary.SeatID) error {
	if _, _, ok := r.Train.Consist.Find(seat); !ok && !slices.Contains(listed, seat) {
		return fault.Field("seat", "the run has no place %.40q", seat).Because(fault.NoSuchPlace)
	}
	return nil
}

// WithdrawCar takes a car out of use, or puts it back.
func (r *Run) WithdrawCar(car int, withdrawn bool) error {
	if !r.hasCar(car) {
		return fault.Field("car", "the run has no car %d", car).Because(fault.NoSuchCar, "car", car)
	}
	r.WithdrawnCars = toggled(r.WithdrawnCars, car, withdrawn)
	return r.Derive()
}

func (r *Run) hasCar(car int) bool {
	return slices.ContainsFunc(r.Train.Consist.Cars, func(c dictionary.Car) bool { return c.Car == car })
}

func toggled[T comparable](list []T, item T, on bool) []T {
	if list = slices.DeleteFunc(slices.Clone(list), func(other T) bool { return other == item }); on {
		return append(list, item)
	}
	return list
}

// AddCar adds a car to the trainset.
func (r *Run) AddCar(car dictionary.Car) error {
	if r.hasCar(car.Car) {
		return fault.Field("car", "%s already has a car %d", r.Train.Name, car.Car)
	}
	r.Cars = append(slices.Clone(r.Train.Consist.Cars), car)
	return fault.Rename(r.Derive(), "car")
}

// Swap gives the run another trainset, all of which is in use.
func (r *Run) Swap(cars []dictionary.Car) error {
	if len(cars) == 0 {
		return fault.Field("cars", "a trainset needs at least one car")
	}
	r.Cars, r.WithdrawnSeats, r.WithdrawnCars = cars, nil, nil
	if err := r.Derive(); err != nil {
		return err
	}
	if r.Cars = r.Train.Consist.Cars; slices.Equal(r.Cars, r.Planned.Consist.Cars) {
		r.Cars = nil
	}
	return r.Derive()
}

// CallsAt returns the calls at a station, or the one call that has a key.
func (r *Run) CallsAt(station string) (calls []int) {
	for i, call := range r.Train.Calls {
		if call.Station == station || call.Key == station {
			calls = append(calls, i)
		}
	}
	return calls
}

// Passed reports whether the run has left a call, or has reached it if that is the last.
func (r *Run) Passed(call int, now time.Time) bool { return now.After(r.Departs(call)) }

// Close sets which of the calls that are still to come are not served.
func (r *Run) Close(calls []int, now time.Time) error {
	var closed []int
	for call := range r.Train.Calls {
		if r.Passed(call, now) && slices.Contains(r.Closed, call) || !r.Passed(call, now) && slices.Contains(calls, call) {
			closed = append(closed, call)
		}
	}
	if len(r.Train.Calls)-len(closed) < 2 {
		return fault.Field("closed", "a run must serve two calls; cancel it instead").Because(fault.TooFewCalls)
	}
	r.Closed = closed
	return r.Derive()
}

// Delay sets the times from a call on to the timetable's plus a delay.
func (r *Run) Delay(first int, delay time.Duration, now time.Time) error {
	times, seconds := timesOf(r.Train), int32(delay/time.Second)
	for i, planned := range timesOf(r.Planned) {
		if i >= first {
			times[i] = dictionary.CallTime{Arrive: planned.Arrive + seconds, Depart: planned.Depart + seconds}
		}
	}
	return r.retime(times, now)
}

func timesOf(train *dictionary.Train) (times []dictionary.CallTime) {
	for _, call := range train.Calls {
		times = append(times, dictionary.CallTime{Arrive: call.Arrive, Depart: call.Depart})
	}
	return times
}

// SameTimes reports whether two trains' calls have the same times.
func SameTimes(a, b *dictionary.Train) bool { return slices.Equal(timesOf(a), timesOf(b)) }

// retime gives the run those of some times that replace one still to come.
func (r *Run) retime(wanted []dictionary.CallTime, now time.Time) (err error) {
	elapsed, times := now.Unix()-r.Train.Origin(r.Start), timesOf(r.Train)
	for i, call := range r.Train.Calls {
		move := func(at *int32, to int32) {
			if int64(*at) < elapsed {
				return
			}
			if *at = to; int64(to) < elapsed && err == nil {
				err = fault.Field("minutes", "would put the time at %s in the past", call.Station).Because(fault.TimeInPast, "station", call.Station)
			}
		}
		move(&times[i].Arrive, wanted[i].Arrive)
		move(&times[i].Depart, wanted[i].Depart)
	}
	if r.Times = times; slices.Equal(times, timesOf(r.Planned)) {
		r.Times = nil
	}
	return cmp.Or(err, fault.Rename(r.Derive(), "minutes"))
}

// Restore goes back to an earlier plan for the same timetable.
func (r *Run) Restore(earlier Plan, now time.Time) error {
	times, closed := earlier.Times, earlier.Closed
	if times == nil {
		times = timesOf(r.Planned)
	}
	earlier.Times, earlier.Closed = r.Times, r.Closed
	r.Plan = earlier
	if err := r.retime(times, now); err != nil {
		return err
	}
	return r.Close(closed, now)
}

// Rebase puts a run that has not left on a train of another dictionary version. It keeps what operators have
// done to its places, its closed calls by their stations, and its times only if the timetable's are the same.
func (r *Run) Rebase(train *dictionary.Train, d *dictionary.Dictionary, now time.Time) error {
	switch {
	case r.Passed(0, now) || now.After(train.Departs(r.Start, 0)):
		return fault.New(fault.Conflict, "the run has left by one timetable or the other, so it finishes on its own").Because(fault.RunUnderWay)
	case d.Currency != r.Currency && !r.Unsold():
		return fault.New(fault.Conflict, "the run was sold in %s, and that timetable is in %s", r.Currency, d.Currency).Because(fault.MixedCurrency)
	case !SameTimes(r.Planned, train):
		r.Times = nil
	}
	var closed []int
	var renamed []dictionary.Rename
	for i, call := range train.Calls {
		for former, present := range r.Train.FormerNames() {
			if present == call.Station { // tickets and waitlist requests still have the former name
				renamed = append(renamed, dictionary.Rename{Call: i, Name: former}, dictionary.Rename{Call: i, Name: present})
			}
		}
		if slices.ContainsFunc(r.Closed, func(c int) bool { return r.Train.Calls[c].Station == call.Station }) {
			closed = append(closed, i)
		}
	}
	r.Planned, r.Dictionary, r.Currency, r.Closed = train, d.Version, d.Currency, closed
	r.Renamed, r.Barred, r.Checked, r.Newer, r.Newest, r.Dropped = renamed, nil, nil, 0, nil, false
	return r.Derive()
}
