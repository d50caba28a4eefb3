package feed

import (
	"crypto/sha256"
	"fmt"
	"regexp"

	"railpool/dictionary"
)

// A feed's identifiers come from names alone. They therefore last from one version to the next, and
// real-time updates can give them without the feed at hand.

var plain = regexp.MustCompile(`^[A-Za-z0-9][\w.-]{0,39}$`)

// identifier returns a name that is short and plain ASCII, as GTFS advises, and a hash of any other.
func identifier(name string) string {
	if plain.MatchString(name) {
		return name
	}
	sum := sha256.Sum256([]byte(name))
	return fmt.Sprintf("_%x", sum[:8])
}

// StopID returns a station's stop_id. Its code comes first, as that outlasts a change of name.
func StopID(s *dictionary.Station) string {
	if s.Code != "" {
		return identifier(s.Code)
	}
	return "stop:" + identifier(s.Name)
}

// Sequence returns the stop_sequence of a train's call.
func Sequence(call int) int { return call + 1 }

// TripOf returns the trip_id and the service date under which d's feed has a run of one of d's trains.
func TripOf(d *dictionary.Dictionary, t *dictionary.Train, start dictionary.Date) (id string, service dictionary.Date) {
	c := convert(t, start, d.Zone)
	return c.tripID(t), start - c.days
}

func (c conversion) tripID(t *dictionary.Train) string {
	id := identifier(t.Name)
	if t.Variant != "" {
		id += ":" + identifier(t.Variant)
	}
	if c != (conversion{}) {
		id += fmt.Sprintf("@%d%+d", c.days, c.seconds)
	}
	return id
}
