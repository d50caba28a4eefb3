package dictionary

import (
	"strconv"
	"strings"
)

// FullName writes the train's name with its aliases, as a timetable gives it: C2901/C2904.
func (t *Train) FullName() string { return strings.Join(append([]string{t.Name}, t.Aliases...), "/") }

// Equipment returns the names of the train's consist and tariff, or nothing for one that it lacks.
func (t *Train) Equipment() (consist, tariff string) {
	if t.Consist != nil {
		consist = t.Consist.Name
	}
	if t.Tariff != nil {
		tariff = t.Tariff.Name
	}
	return consist, tariff
}

// Distance writes the call's Km, or nothing if it is not known.
func (c *Call) Distance() string {
	if c.Km == NoKm {
		return ""
	}
	return strconv.FormatFloat(c.Km, 'f', -1, 64)
}
