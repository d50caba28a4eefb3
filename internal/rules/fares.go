package rules

import (
	"railpool/internal/fault"
	"railpool/internal/money"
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
			return "", fault.Field("fare", "a child fare is for those under %d on the day of travel", f.AdultAge)
		}
	case Lap:
		if age >= f.ChildAge {
			return "", fault.Field("fare", "only a child under %d on the day of travel rides free", f.ChildAge)
		}
	case Adult, Student, Veteran:
	default:
		return "", fault.Field("fare", "must be adult, child, lap, student or veteran")
	}
	return asked, nil
}

// Price returns what a fare type pays of the full fare. Only a lap child rides free.
func (f *Fare) Price(full money.Amount, fare FareType) money.Amount {
	var percent int
	switch fare {
	case Lap:
		return 0
	case Child:
		percent = f.Child
	case Student:
		percent = f.Student
	case Veteran:
		percent = f.Veteran
	default:
		return full
	}
	return max(f.share(full, percent), min(full, f.Step))
}
