package dictionary

import (
	"fmt"
	"sync"
	"time"
	_ "time/tzdata" // a timetable's zones must not depend on the host
)

const secondsPerDay = 24 * 60 * 60

// Date is a calendar date with no zone, in days since 1970-01-01.
type Date int32

// ParseDate reads a date written as 2027-03-20.
func ParseDate(text string) (Date, error) {
	t, err := time.Parse(time.DateOnly, text)
	if err != nil {
		return 0, fmt.Errorf("%.40q is not a date such as 2027-03-20", text)
	}
	return DateOf(t), nil
}

// DateOf returns the date that t shows in its own zone.
func DateOf(t time.Time) Date {
	_, offset := t.Zone()
	seconds := t.Unix() + int64(offset)
	if seconds < 0 {
		seconds -= secondsPerDay - 1
	}
	return Date(seconds / secondsPerDay)
}

func (d Date) utc() time.Time { return time.Unix(int64(d)*secondsPerDay, 0).UTC() }

// String writes the date as 2027-03-20.
func (d Date) String() string { return d.utc().Format(time.DateOnly) }

// OrBlank is String, or nothing for the zero that leaves a calendar open.
func (d Date) OrBlank() string {
	if d == 0 {
		return ""
	}
	return d.String()
}

// Compact writes the date as 20270320.
func (d Date) Compact() string { return d.utc().Format("20060102") }

// Weekday returns the day of the week. 1970 began on a Thursday.
func (d Date) Weekday() time.Weekday { return (time.Weekday(d%7) + 7 + time.Thursday) % 7 }

// At returns the first moment of this date at which the clocks of a zone show a time. If they
// skip that time, it returns the moment at which they do.
func (d Date) At(sinceMidnight time.Duration, zone *time.Location) time.Time {
	wall := d.utc().Add(sinceMidnight)
	under := func(offset int) (moment time.Time, actual int) {
		moment = wall.Add(-time.Duration(offset) * time.Second).In(zone)
		_, actual = moment.Zone()
		return moment, actual
	}
	_, before := wall.Add(-24 * time.Hour).In(zone).Zone()
	early, after := under(before)
	if after == before {
		return early
	}
	if late, actual := under(after); actual == after {
		return late
	}
	skip, _ := early.ZoneBounds()
	return skip
}

// Midnight returns the start of the day that is some days after t's, in t's zone.
func Midnight(t time.Time, days int) time.Time { return (DateOf(t) + Date(days)).At(0, t.Location()) }

// MarshalText writes the date as 2027-03-20.
func (d Date) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText reads a date written as 2027-03-20.
func (d *Date) UnmarshalText(text []byte) (err error) {
	*d, err = ParseDate(string(text))
	return err
}

// zones keeps each zone once, however many stations name it.
var zones sync.Map

// LoadZone returns the IANA zone of that name. It refuses the host's own zone.
func LoadZone(name string) (*time.Location, error) {
	if zone, ok := zones.Load(name); ok {
		return zone.(*time.Location), nil
	}
	zone, err := time.LoadLocation(name)
	if err != nil || name == "" || name == "Local" {
		return nil, fmt.Errorf("%.60q is not a time zone such as Asia/Shanghai", name)
	}
	zones.Store(name, zone)
	return zone, nil
}

// ZoneName returns a zone's name, or nothing if it is nil or the usual one.
func ZoneName(zone, usual *time.Location) string {
	if zone == nil || usual != nil && zone.String() == usual.String() {
		return ""
	}
	return zone.String()
}
