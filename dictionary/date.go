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

// Weekday returns the day of the week.
func (d Date) Weekday() time.Weekday { return d.utc().Weekday() }

// At returns the moment at which a wall clock in zone shows the given time on this date.
func (d Date) At(sinceMidnight time.Duration, zone *time.Location) time.Time {
	seconds, nanos := int(sinceMidnight/time.Second), int(sinceMidnight%time.Second)
	return time.Date(1970, time.January, 1+int(d), 0, 0, seconds, nanos, zone)
}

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
