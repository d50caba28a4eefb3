package rollover

import (
	"context"
	"time"

	"github.com/robfig/cron/v3"

	"railpool/dictionary"
	"railpool/seatpool"
)

// Overview is the sale window, and how far the job has opened it.
type Overview struct {
	Status
	LastOnSale dictionary.Date
	Dictionary int // the newest version
	Days       map[dictionary.Date]seatpool.Day
	NextRun    time.Time
}

// Overview returns the state of the railway's days.
func (j *Job) Overview(ctx context.Context) (o Overview, err error) {
	o.LastOnSale, o.NextRun = j.lastOnSale(), nextRun(j.schedule(), j.parts.Clock())
	if o.Status, err = j.Status(ctx); err != nil {
		return o, err
	}
	if o.Dictionary, err = j.parts.Dictionaries.Latest(ctx); err == nil {
		o.Days, err = j.parts.Seats.Days(ctx)
	}
	return o, err
}

func (j *Job) lastOnSale() dictionary.Date {
	return dictionary.DateOf(j.parts.Clock()) + dictionary.Date(j.parts.SaleDays-1)
}

// schedule relies on the settings having been validated.
func (j *Job) schedule() cron.Schedule {
	schedule, _ := cron.ParseStandard(j.settings.Schedule)
	return schedule
}

// Versions is the store's, with times in the railway's zone.
func (j *Job) Versions(ctx context.Context, below, limit int) ([]dictionary.VersionInfo, error) {
	versions, err := j.parts.Dictionaries.Versions(ctx, below, limit)
	for i := range versions {
		versions[i].At = versions[i].At.In(j.parts.Clock().Location()).Truncate(time.Second)
	}
	return versions, err
}
