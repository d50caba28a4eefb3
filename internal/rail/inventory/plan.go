package inventory

import (
	"slices"

	"railpool/dictionary"
)

// Plan is how operators have had a run differ from its timetable. Its lists are replaced, and never changed in place.
type Plan struct {
	Times  []dictionary.CallTime `bson:"times,omitempty"`
	Cars   []dictionary.Car      `bson:"trainset,omitempty"` // the whole trainset
	Closed []int                 `bson:"closed,omitempty"`   // the calls that are not served
	// A place that is blocked keeps its tickets. One that is withdrawn, alone or with its car, does not.
	Blocked        []dictionary.SeatID `bson:"blocked_seats,omitempty"`
	WithdrawnSeats []dictionary.SeatID `bson:"withdrawn_seats,omitempty"`
	WithdrawnCars  []int               `bson:"withdrawn_cars,omitempty"`
}

// Timetabled reports whether the plan is the timetable's.
func (p *Plan) Timetabled() bool {
	return len(p.Times)+len(p.Cars)+len(p.Closed)+len(p.Blocked)+len(p.WithdrawnSeats)+len(p.WithdrawnCars) == 0
}

// Withdraws reports whether a place is out of use.
func (p *Plan) Withdraws(place *dictionary.Place) bool {
	return slices.Contains(p.WithdrawnCars, place.Car) || slices.Contains(p.WithdrawnSeats, place.ID)
}

// Derive works out the run's Train from its Planned one, its Plan, its stations' new names, its Newest fares and its Barred rides.
func (r *Run) Derive() (err error) {
	train := r.Planned
	if len(r.Renamed) > 0 {
		train = train.Renamed(r.Renamed)
	}
	if len(r.Cars) > 0 {
		if train, err = train.WithCars(r.Cars); err != nil {
			return err
		}
	}
	if r.Newest != nil {
		train = train.PricedAs(r.Newest)
	}
	if len(r.Times) > 0 {
		if train, err = train.Retimed(r.Times); err != nil {
			return err
		}
	}
	if len(r.Closed) > 0 {
		train = train.Skipping(r.Closed)
	}
	if r.Train, r.Priced = train, train; r.Barred != nil {
		r.Train = train.Barring(r.Barred)
	}
	r.markOff()
	return nil
}

func (r *Run) markOff() {
	if r.off = nil; len(r.Blocked)+len(r.WithdrawnSeats)+len(r.WithdrawnCars) == 0 {
		return
	}
	consist := r.Train.Consist
	for _, class := range consist.Classes {
		words := make([]uint64, (len(class.Places)+63)/64)
		for i := range class.Places {
			if slices.Contains(r.WithdrawnCars, class.Places[i].Car) {
				words[i/64] |= 1 << (i % 64)
			}
		}
		r.off = append(r.off, words)
	}
	for _, seat := range slices.Concat(r.Blocked, r.WithdrawnSeats) {
		if class, place, ok := consist.Find(seat); ok {
			r.off[class][place/64] |= 1 << (place % 64)
		}
	}
}

// Off reports whether a place is blocked or withdrawn.
func (r *Run) Off(class, place int) bool {
	return r.off != nil && r.off[class][place/64]&(1<<(place%64)) != 0
}

// Keeps reports whether the run's trainset has a place in a class, in use or not.
func (r *Run) Keeps(seat dictionary.SeatID, class string) bool {
	at, _, ok := r.Train.Consist.Find(seat)
	return ok && r.Class(at).Name == class
}

// OnlyAdds reports whether another plan of the run has all its calls and cars, in their order, and withdraws the same cars.
func (r *Run) OnlyAdds(next *Run) bool {
	was, cars := r.Train.Consist.Cars, next.Train.Consist.Cars
	return r.Train.SameCalls(next.Train) && len(cars) >= len(was) && slices.Equal(was, cars[:len(was)]) && slices.Equal(r.WithdrawnCars, next.WithdrawnCars)
}

// Access returns for whom one of the run's places is kept.
func (r *Run) Access(seat dictionary.SeatID) dictionary.Access {
	if class, place, ok := r.Train.Consist.Find(seat); ok {
		return r.Class(class).Places[place].Access
	}
	return ""
}
