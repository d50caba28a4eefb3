package dictionary

import "time"

// SameCity reports whether two names are one station's, or those of two stations in one city. d may be nil.
func (d *Dictionary) SameCity(a, b string) bool {
	if a == b || d == nil {
		return a == b
	}
	first, second := d.Station(a), d.Station(b)
	return first != nil && second != nil && first.City != "" && first.City == second.City
}

// TransferTime returns the least time to change trains at a station, or 0 if it names none. d may be nil.
func (d *Dictionary) TransferTime(station string) time.Duration {
	if d == nil || d.Station(station) == nil {
		return 0
	}
	return d.Station(station).Transfer
}
