package rollover

import (
	"context"
	"fmt"
	"log/slog"
	"maps"
	"slices"

	"railpool/dictionary"
	"railpool/internal/rail/inventory"
	"railpool/internal/store/journal"
	"railpool/seatpool"
)

// maxKept is the most kept runs that Changes lists by name.
const maxKept = 1000

// Changes counts what a dictionary version does to runs.
type Changes struct {
	Opened    int               `bson:"opened"`
	Updated   int               `bson:"updated"`
	Withdrawn int               `bson:"withdrawn"`
	Kept      int               `bson:"kept"`      // runs that differ but keep their version: they or a run that shares their legs are not untouched
	KeptRuns  []inventory.RunID `bson:"kept_runs"` // the first 1,000 of them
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
	dictionary.Report
	Version    int // 0 in a dry run. A timetable that equals the newest version keeps its number
	Previous   int // the version that it was compared with, or 0
	Difference dictionary.Difference
	Runs       Changes // on the days that are open
}

// Import stores a dictionary, and has this process's searches and the days that
// are already open follow it. A dry run stores nothing. Opening further days is left to Run.
func (j *Job) Import(ctx context.Context, d *dictionary.Dictionary, report dictionary.Report, by dictionary.Importer, dryRun bool) (result Import, err error) {
	if err := d.Sellable(); err != nil {
		return result, err
	}
	before, err := j.Newest(ctx)
	if err != nil {
		return result, err
	}
	result.Report, result.Difference = report, dictionary.Diff(before, d)
	result.Warning = j.warning(d)
	if before != nil {
		result.Previous = before.Version
	}
	days, err := j.parts.Seats.Days(ctx)
	if err != nil {
		return result, err
	}
	// A day that is still being opened is left to the job that is opening it.
	maps.DeleteFunc(days, func(_ dictionary.Date, day seatpool.Day) bool { return day.Dictionary == 0 })
	if result.Runs, err = j.foresee(ctx, days, d); err != nil || dryRun {
		return result, err
	}
	if result.Version, err = j.store(ctx, d, by); err != nil {
		return result, err
	}
	if result.Version < result.Previous { // a repeat, after a colleague's import
		result.Difference, result.Runs = dictionary.Diff(d, d), Changes{}
	}
	// A serving node may align some runs before this pass does, so the other counts are taken from the forecast.
	applied, err := j.apply(ctx, days)
	result.Runs.Kept, result.Runs.KeptRuns = applied.Kept, append([]inventory.RunID{}, applied.KeptRuns...)
	slices.Sort(result.Runs.KeptRuns)
	return result, err
}

func (j *Job) foresee(ctx context.Context, days map[dictionary.Date]seatpool.Day, d *dictionary.Dictionary) (Changes, error) {
	changes := Changes{KeptRuns: []inventory.RunID{}}
	for _, date := range slices.Sorted(maps.Keys(days)) {
		steps, err := j.steps(ctx, date, d)
		if err != nil {
			return changes, err
		}
		for _, s := range steps {
			changes.add(inventory.ID(date, s.train), s.outcome)
		}
	}
	return changes, nil
}

func (j *Job) store(ctx context.Context, d *dictionary.Dictionary, by dictionary.Importer) (int, error) {
	by.Record = func(ctx context.Context, version int) error {
		return j.parts.Journal.Write(ctx, journal.Entry{Action: journal.Imported, Detail: fmt.Sprintf("version %d, %d trains", version, len(d.Trains))})
	}
	version, err := j.parts.Dictionaries.Import(ctx, d, by)
	if err == nil {
		slog.InfoContext(ctx, "timetable imported", "version", version, "trains", len(d.Trains), "by", by.By)
	}
	return version, err
}

func (j *Job) apply(ctx context.Context, days map[dictionary.Date]seatpool.Day) (changes Changes, err error) {
	d, err := j.Newest(ctx)
	if err != nil {
		return changes, err
	}
	j.parts.Remaining.SetDictionary(d)
	for _, date := range slices.Sorted(maps.Keys(days)) {
		if err := j.openDay(ctx, date, d, days[date].Extra, &changes, func(Progress) {}); err != nil {
			return changes, err
		}
	}
	return changes, nil
}
