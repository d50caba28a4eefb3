package rollover

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/robfig/cron/v3"

	"railpool/dictionary"
)

// Overview is the sale window, and how far the job has opened it.
type Overview struct {
	Today      dictionary.Date `json:"today"`
	LastOnSale dictionary.Date `json:"last_on_sale" doc:"The last boarding date of the sale window"`
	Dictionary int             `json:"dictionary" doc:"The newest version, or 0 before the first import"`
	Days       []OpenDay       `json:"days" doc:"The start dates that are open or being opened, in order"`
	NextRun    time.Time       `json:"next_run" doc:"By the schedule"`
	Status
}

// OpenDay is one start date.
type OpenDay struct {
	Date       dictionary.Date `json:"date"`
	Dictionary int             `json:"dictionary" doc:"The version that its unsold runs follow, or 0 until it is open"`
	Extra      bool            `json:"extra" doc:"Opened ahead of the sale window"`
}

// Overview returns the state of the railway's days.
func (j *Job) Overview(ctx context.Context) (*Overview, error) {
	now := j.office.Clock()
	o := &Overview{Today: dictionary.DateOf(now), LastOnSale: j.lastOnSale(), Days: []OpenDay{}, NextRun: nextRun(j.schedule(), now)}
	var err error
	if o.Status, err = j.Status(ctx); err != nil {
		return nil, err
	}
	if last := o.Last; last != nil {
		last.Started, last.Finished = last.Started.In(now.Location()), last.Finished.In(now.Location())
	}
	if o.Dictionary, err = j.dictionaries.Latest(ctx); err != nil {
		return nil, err
	}
	days, err := j.office.Seats.Days(ctx)
	for _, date := range slices.Sorted(maps.Keys(days)) {
		o.Days = append(o.Days, OpenDay{date, days[date].Dictionary, days[date].Extra})
	}
	return o, err
}

func (j *Job) lastOnSale() dictionary.Date {
	return dictionary.DateOf(j.office.Clock()) + dictionary.Date(j.office.Rules.Sale.Days-1)
}

// schedule relies on the settings having been validated.
func (j *Job) schedule() cron.Schedule {
	schedule, _ := cron.ParseStandard(j.settings.Schedule)
	return schedule
}

// Versions is the store's, with times in the railway's zone.
func (j *Job) Versions(ctx context.Context, below, limit int) ([]dictionary.VersionInfo, error) {
	versions, err := j.dictionaries.Versions(ctx, below, limit)
	for i := range versions {
		versions[i].At = versions[i].At.In(j.office.Clock().Location()).Truncate(time.Second)
	}
	return versions, err
}
