package rollover

import (
	"context"
	"maps"
	"slices"

	"railpool/dictionary"
	"railpool/internal/inventory"
	"railpool/seatpool"
)

// maxKept is the most kept runs that Changes lists by name.
const maxKept = 1000

// Changes counts what a dictionary version does to runs.
type Changes struct {
	Opened    int               `bson:"opened"    json:"opened"`
	Updated   int               `bson:"updated"   json:"updated"`
	Withdrawn int               `bson:"withdrawn" json:"withdrawn"`
	Kept      int               `bson:"kept"      json:"kept" doc:"Runs that differ but keep their version: they have tickets, a waitlist or an operator's changes"`
	KeptRuns  []inventory.RunID `bson:"kept_runs" json:"kept_runs" doc:"The first 1,000 of them"`
}

func (c *Changes) add(run inventory.RunID, outcome seatpool.Outcome) {
	switch outcome {
	case seatpool.Opened:
		c.Opened++
	case seatpool.Updated:
		c.Updated++
	case seatpool.Withdrawn:
		c.Withdrawn++
	case seatpool.Kept:
		if c.Kept++; c.Kept <= maxKept {
			c.KeptRuns = append(c.KeptRuns, run)
		}
	case seatpool.Unchanged:
	}
}

// Import is what storing a dictionary changes, or would.
type Import struct {
	Version    int                   `json:"version" doc:"0 in a dry run"`
	Difference dictionary.Difference `json:"difference"`
	Runs       Changes               `json:"runs" doc:"On the days that are open"`
}

// Import stores a dictionary and has the days that are already open follow it.
// A dry run stores nothing. Opening further days is left to Run.
func (j *Job) Import(ctx context.Context, d *dictionary.Dictionary, by string, dryRun bool) (result Import, err error) {
	before, err := j.Newest(ctx)
	if err != nil {
		return result, err
	}
	result.Difference = dictionary.Diff(before, d)
	days, err := j.office.Seats.Days(ctx)
	if err != nil {
		return result, err
	}
	// A day that is still being opened belongs to the run of the job that is at it.
	dates := slices.DeleteFunc(slices.Sorted(maps.Keys(days)), func(date dictionary.Date) bool { return days[date].Dictionary == 0 })
	for _, date := range dates {
		steps, err := j.steps(ctx, date, d)
		if err != nil {
			return result, err
		}
		for _, s := range steps {
			result.Runs.add(inventory.ID(date, s.train), s.outcome)
		}
	}
	if dryRun {
		return result, nil
	}
	if result.Version, err = j.dictionaries.Import(ctx, d, by); err != nil || len(dates) == 0 {
		return result, err
	}
	if d, err = j.dictionaries.Load(ctx, result.Version); err != nil {
		return result, err
	}
	// A serving node may align some runs first, so of this pass only the kept runs are news.
	var applied Changes
	for _, date := range dates {
		if err := j.openDay(ctx, date, d, days[date].Extra, &applied, func(Progress) {}); err != nil {
			return result, err
		}
	}
	result.Runs.Kept, result.Runs.KeptRuns = applied.Kept, slices.Sorted(slices.Values(applied.KeptRuns))
	return result, nil
}
