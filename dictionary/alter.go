package dictionary

import (
	"fmt"
	"math/bits"
	"slices"

	"railpool/internal/kit/fault"
)

// CallTime is a call's times in seconds after its run's Origin.
type CallTime struct {
	Arrive int32 `bson:"arrive" json:"arrive"`
	Depart int32 `bson:"depart" json:"depart"`
}

// Retimed returns a copy of the train with one new time for each call. The
// first call's arrival and the last call's departure may be left zero.
func (t *Train) Retimed(times []CallTime) (*Train, error) {
	if len(times) != len(t.Calls) {
		return nil, fault.Field("times", "%s has %d calls, not %d", t.Name, len(t.Calls), len(times))
	}
	altered := *t
	altered.Calls = slices.Clone(t.Calls)
	for i, at := range times {
		if i == 0 && at.Arrive == 0 {
			at.Arrive = at.Depart
		}
		if i == len(times)-1 && at.Depart == 0 {
			at.Depart = at.Arrive
		}
		altered.Calls[i].Arrive, altered.Calls[i].Depart = at.Arrive, at.Depart
		if err := checkTimes(altered.Calls, i); err != nil {
			return nil, fault.Field(fmt.Sprintf("times[%d]", i), "%v", err)
		}
	}
	altered.compile()
	return &altered, nil
}

// checkTimes refuses the times of call i unless they follow those before.
func checkTimes(calls []Call, i int) error {
	call := &calls[i]
	switch {
	case call.Arrive < 0 || call.Depart >= MaxDays*secondsPerDay:
		return fmt.Errorf("the time at %s is not within %d days from the start date", call.Station, MaxDays)
	case call.Depart < call.Arrive:
		return fmt.Errorf("the train leaves %s at %s, before it arrives at %s",
			call.Station, clockText(call.Depart), clockText(call.Arrive))
	case i > 0 && call.Arrive < calls[i-1].Depart:
		return fmt.Errorf("the train reaches %s at %s, before it leaves %s at %s",
			call.Station, clockText(call.Arrive), calls[i-1].Station, clockText(calls[i-1].Depart))
	}
	return nil
}

// WithCars returns a copy of the train with another trainset, each of whose classes it must have a price for.
func (t *Train) WithCars(cars []Car) (*Train, error) {
	consist, at, err := newConsist(t.Consist.Name, cars)
	if err != nil {
		return nil, fault.Field(fmt.Sprintf("cars[%d]", at), "%v", err)
	}
	if err := checkFit(t.Calls, consist); err != nil {
		return nil, fault.Field("cars", "%v", err)
	}
	altered := *t
	altered.Consist = consist
	altered.compile()
	for i, car := range consist.Cars {
		_, planned := t.Consist.Class(car.Class)
		if class, _ := consist.Class(car.Class); !planned && !altered.priced[class] {
			return nil, fault.Field(fmt.Sprintf("cars[%d].class", i), "%s has no price for class %s", t.Name, car.Class)
		}
	}
	return &altered, nil
}

// Skipping returns a copy of the train that nobody can board or leave at some of its calls.
func (t *Train) Skipping(calls []int) *Train {
	altered := *t
	altered.Calls = slices.Clone(t.Calls)
	for _, call := range calls {
		altered.Calls[call].Board, altered.Calls[call].Alight = false, false
	}
	altered.compile()
	return &altered
}

// Rides is a set of one train's rides, with a bit for each pair of calls.
type Rides []byte

func (r Rides) has(a, b int) bool { return r != nil && r[pair(a, b)/8]&(1<<(pair(a, b)%8)) != 0 }

// Count returns how many rides there are.
func (r Rides) Count() (rides int) {
	for _, some := range r {
		rides += bits.OnesCount8(some)
	}
	return rides
}

// RidesLackedBy returns the train's rides between stations that another train does not sell, or nil if there are none.
func (t *Train) RidesLackedBy(other *Train) (lacking Rides) {
	for b := range t.Calls {
		for a := range b {
			if !t.Calls[a].Board || !t.Calls[b].Alight || !t.sells(a, b) {
				continue
			}
			if from, to, ok := other.Ride(t.Calls[a].Station, t.Calls[b].Station); ok && other.sells(from, to) {
				continue
			}
			if lacking == nil {
				lacking = make(Rides, pair(0, len(t.Calls))/8+1)
			}
			lacking[pair(a, b)/8] |= 1 << (pair(a, b) % 8)
		}
	}
	return lacking
}

func (t *Train) sells(a, b int) bool {
	for class := range t.pricing {
		for level := range t.pricing[class] {
			if _, sold := t.Price(a, b, class, level); sold {
				return true
			}
		}
	}
	return false
}

// Barring returns a copy of the train that has no price for some rides, and so does not sell them.
func (t *Train) Barring(rides Rides) *Train {
	altered := *t
	altered.barred = rides
	altered.compile()
	return &altered
}

// SameCalls reports whether two trains' calls have the same keys.
func (t *Train) SameCalls(other *Train) bool {
	return slices.EqualFunc(t.Calls, other.Calls, func(x, y Call) bool { return x.Key == y.Key })
}
