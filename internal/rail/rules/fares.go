package rules

import (
	"fmt"
	"math"
	"strconv"

	"railpool/internal/kit/fault"
	"railpool/internal/rail/money"
)

// FareType is the kind of fare that a ticket is sold at.
type FareType string

// The fare types. All but Adult are marked for a check of proof.
const (
	Adult   FareType = "adult"
	Child   FareType = "child"
	Lap     FareType = "lap" // a small child who rides free, with no seat
	Student FareType = "student"
	Veteran FareType = "veteran"
)

// UnknownAge stands for the age of someone whose document shows no birth date.
const UnknownAge = -1

// Type returns the fare type for someone of an age who asked for one, or for none.
func (f *Fare) Type(asked FareType, age int) (FareType, error) {
	switch asked {
	case "":
		switch {
		case age == UnknownAge || age >= f.AdultAge:
			return Adult, nil
		case age >= f.ChildAge:
			return Child, nil
		}
		return Lap, nil
	case Child:
		if age >= f.AdultAge {
			return "", fault.Field("fare", "a child fare is for those under %d on the day of travel", f.AdultAge).Because(fault.TooOldForChild, "age", f.AdultAge)
		}
	case Lap:
		if age >= f.ChildAge {
			return "", fault.Field("fare", "only a child under %d on the day of travel rides free", f.ChildAge).Because(fault.TooOldForLap, "age", f.ChildAge)
		}
	case Adult, Student, Veteran:
	default:
		return "", fault.Field("fare", "must be adult, child, lap, student or veteran")
	}
	return asked, nil
}

// Sum is a setting in a currency's minor unit, or Auto.
type Sum money.Amount

// Auto is a Sum that follows from the timetable. It is written "auto".
const Auto Sum = math.MinInt64

// UnmarshalText reads a whole number or "auto".
func (s *Sum) UnmarshalText(text []byte) error {
	n, err := strconv.ParseInt(string(text), 10, 64)
	if *s = Sum(n); string(text) == "auto" {
		*s = Auto
	} else if err != nil {
		return fmt.Errorf("%q is neither auto nor a sum in the currency's minor unit, such as 50", text)
	}
	return nil
}

// Or returns the sum, or fallback if it is Auto.
func (s Sum) Or(fallback money.Amount) money.Amount {
	if s == Auto {
		return fallback
	}
	return money.Amount(s)
}
