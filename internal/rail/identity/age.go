package identity

import (
	"time"

	"railpool/dictionary"
	"railpool/internal/kit/fault"
	"railpool/internal/rail/rules"
)

// born returns a normalized passenger's date of birth: the one in a resident ID, or else the one that was given.
func (p *Passenger) born() (dictionary.Date, bool) {
	if p.Type == Resident && len(p.Number) == 18 {
		if born, ok := bornIn(p.Number); ok {
			return born, true
		}
	}
	if p.BirthDate == "" {
		return 0, false
	}
	born, err := dictionary.ParseDate(p.BirthDate)
	return born, err == nil
}

func (p *Passenger) checkBirthDate() error {
	if p.BirthDate = fold(p.BirthDate); p.BirthDate == "" {
		return nil
	}
	given, err := time.Parse(time.DateOnly, p.BirthDate)
	if err != nil || given.Year() < 1900 {
		return fault.Field("birth_date", "must be a date such as 1990-05-17")
	} else if born, _ := p.born(); born != dictionary.DateOf(given) {
		return fault.Field("birth_date", "is not the one in the ID number")
	}
	return nil
}

// Age returns a normalized passenger's age in whole years on a date, or rules.UnknownAge.
func (p *Passenger) Age(on dictionary.Date) (int, error) {
	date, ok := p.born()
	switch {
	case !ok:
		return rules.UnknownAge, nil
	case date > on && p.BirthDate != "":
		return 0, fault.Field("birth_date", "is after the day of travel")
	case date > on:
		return 0, fault.Field("id_number", "the birth date in it is after the day of travel")
	}
	born, day := date.At(0, time.UTC), on.At(0, time.UTC)
	age := day.Year() - born.Year()
	if born.AddDate(age, 0, 0).After(day) {
		age--
	}
	return age, nil
}
