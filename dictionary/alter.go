package dictionary

import (
	"fmt"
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

// WithCars returns a copy of the train with more cars. Every index of a class,
// level or place stays valid: the new ones come after them.
func (t *Train) WithCars(cars []Car) (*Train, error) {
	old := t.Consist.Cars
	for i, car := range cars {
		if slices.ContainsFunc(old, func(o Car) bool { return o.Car == car.Car }) {
			return nil, fault.Field(fmt.Sprintf("cars[%d].car", i), "%s already has a car %d", t.Name, car.Car)
		}
	}
	consist, at, err := newConsist(t.Consist.Name, slices.Concat(old, cars))
	if err != nil {
		return nil, fault.Field(fmt.Sprintf("cars[%d]", at-len(old)), "%v", err)
	}
	if err := checkFit(t.Calls, consist); err != nil {
		return nil, fault.Field("cars", "%v", err)
	}
	altered := *t
	altered.Consist = consist
	altered.compile()
	for i, car := range consist.Cars[len(old):] {
		if class, _ := consist.Class(car.Class); !altered.priced[class] {
			return nil, fault.Field(fmt.Sprintf("cars[%d].class", i), "%s has no price for class %s", t.Name, car.Class)
		}
	}
	return &altered, nil
}
