package dictionary

import (
	"math"
	"strconv"
)

// Coordinates is a place on the map, in WGS 84 degrees. The zero value, which is at sea, stands for none.
type Coordinates struct {
	Lat float64 `bson:"lat"`
	Lon float64 `bson:"lon"`
}

// IsZero reports whether the place is not known.
func (c Coordinates) IsZero() bool { return c == Coordinates{} }

// OnEarth reports whether both numbers are within their ranges.
func (c Coordinates) OnEarth() bool { return math.Abs(c.Lat) <= 90 && math.Abs(c.Lon) <= 180 }

// Degrees writes the latitude and the longitude, or nothing if the place is not known.
func (c Coordinates) Degrees() (lat, lon string) {
	if c.IsZero() {
		return "", ""
	}
	return strconv.FormatFloat(c.Lat, 'f', -1, 64), strconv.FormatFloat(c.Lon, 'f', -1, 64)
}

// String writes the place as "30.61 114.42", or nothing if it is not known.
func (c Coordinates) String() string {
	if lat, lon := c.Degrees(); lat != "" {
		return lat + " " + lon
	}
	return ""
}
