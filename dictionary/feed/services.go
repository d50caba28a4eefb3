package feed

import (
	"fmt"
	"strconv"
	"time"

	"railpool/dictionary"
)

// service is the dates of one or more trips.
type service struct {
	id string
	dictionary.Calendar
}

func (e *export) serviceOf(dates dictionary.Calendar) *service {
	key := fmt.Sprint(dates)
	if e.serviceByDates[key] == nil {
		e.serviceByDates[key] = &service{"service:" + strconv.Itoa(len(e.services)+1), dates}
		e.services = append(e.services, e.serviceByDates[key])
	}
	return e.serviceByDates[key]
}

func (e *export) writeServices() {
	e.file("calendar.txt", "service_id monday tuesday wednesday thursday friday saturday sunday start_date end_date", func(write writeRow) {
		for _, s := range e.services {
			if s.Weekdays == 0 {
				continue // all its dates are exceptions
			}
			cells := []string{s.id}
			for n := range time.Weekday(7) {
				cells = append(cells, flag(s.Weekdays.Has((time.Monday+n)%7)))
			}
			write(append(cells, s.First.Compact(), s.Last.Compact())...)
		}
	})
	e.file("calendar_dates.txt", "service_id date exception_type", func(write writeRow) {
		for _, s := range e.services {
			for _, date := range s.Added {
				write(s.id, date.Compact(), "1")
			}
			for _, date := range s.Removed {
				write(s.id, date.Compact(), "2")
			}
		}
	})
}
