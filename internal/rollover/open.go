package rollover

import (
	"context"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"railpool/dictionary"
	"railpool/internal/fault"
	"railpool/internal/inventory"
	"railpool/seatpool"
)

// maxExtraDays is how far ahead an extra date may be.
const maxExtraDays = 366

// openWindow opens every day that is due, each from the dictionary that is newest by then.
func (j *Job) openWindow(ctx context.Context, t *turn, result *Result) error {
	for done := map[dictionary.Date]bool{}; ; {
		d, err := j.Newest(ctx)
		if d == nil {
			return err
		}
		result.Dictionary = d.Version
		days, err := j.office.Seats.Days(ctx)
		if err != nil {
			return err
		}
		retired, err := j.office.Seats.RetiredThrough(ctx)
		if err != nil {
			return err
		}
		dates := j.window(d, days)
		at := slices.IndexFunc(dates, func(date dictionary.Date) bool {
			return date > retired && days[date].Dictionary < d.Version && !done[date]
		})
		if at < 0 {
			return nil
		}
		done[dates[at]] = true
		if err := j.openDay(ctx, dates[at], d, days[dates[at]].Extra, &result.Runs, t.set); err != nil {
			return err
		}
	}
}

// Newest returns the newest dictionary, or nil if there is none.
func (j *Job) Newest(ctx context.Context) (*dictionary.Dictionary, error) {
	version, err := j.dictionaries.Latest(ctx)
	if version == 0 {
		return nil, err
	}
	return j.dictionaries.Load(ctx, version)
}

// Version returns a stored dictionary, or the newest for version 0.
func (j *Job) Version(ctx context.Context, version int) (*dictionary.Dictionary, error) {
	if version != 0 {
		return j.dictionaries.Load(ctx, version)
	}
	d, err := j.Newest(ctx)
	if d == nil && err == nil {
		return nil, fault.New(fault.NotFound, "no dictionary has been imported")
	}
	return d, err
}

// window lists the start dates to have open: today, the days whose runs may
// still be travelling, the rest of the sale window, and any opened beyond it.
func (j *Job) window(d *dictionary.Dictionary, open map[dictionary.Date]seatpool.Day) (dates []dictionary.Date) {
	today := dictionary.DateOf(j.office.Clock())
	for back := range dictionary.Date(d.LongestRun() + 1) {
		dates = append(dates, today-back)
	}
	last := j.lastOnSale()
	for date := today + 1; date <= last; date++ {
		dates = append(dates, date)
	}
	return append(dates, slices.DeleteFunc(slices.Sorted(maps.Keys(open)), func(date dictionary.Date) bool { return date <= last })...)
}

// step is a run that does not follow a dictionary, and what it would take.
type step struct {
	train   string
	outcome seatpool.Outcome
}

// steps compares one start date's runs with a dictionary.
func (j *Job) steps(ctx context.Context, date dictionary.Date, d *dictionary.Dictionary) (steps []step, err error) {
	runs, err := j.office.Seats.Runs(ctx, date)
	if err != nil {
		return nil, err
	}
	open := map[string]bool{}
	for _, run := range runs {
		open[run.Train.Name] = true
		if outcome := seatpool.Compare(run, d.Train(run.Train.Name, date), d); outcome != seatpool.Unchanged {
			steps = append(steps, step{run.Train.Name, outcome})
		}
	}
	now := j.office.Clock()
	for _, train := range d.Trains {
		over := date < dictionary.DateOf(now) && train.Arrives(date, len(train.Calls)-1).Before(now)
		if !open[train.Name] && train.RunsOn(date) && !over {
			steps = append(steps, step{train.Name, seatpool.Opened})
		}
	}
	return steps, nil
}

// openDay has one start date's runs follow a dictionary. If a newer one has come
// meanwhile it follows that too, as this pass may have undone the newer one's.
func (j *Job) openDay(ctx context.Context, date dictionary.Date, d *dictionary.Dictionary, extra bool, changes *Changes, report func(Progress)) error {
	for {
		if err := j.alignDay(ctx, date, d, extra, changes, report); err != nil {
			return err
		}
		newest, err := j.Newest(ctx)
		if err != nil || newest.Version == d.Version {
			return err
		}
		d = newest
	}
}

// alignDay keeps only about one run in each lane, so buyers share every batch with it and never wait behind it.
func (j *Job) alignDay(ctx context.Context, date dictionary.Date, d *dictionary.Dictionary, extra bool, changes *Changes, report func(Progress)) error {
	steps, err := j.steps(ctx, date, d)
	if err == nil && len(steps) > 0 {
		err = j.office.Seats.PrepareDay(ctx, date)
	}
	if err != nil {
		return err
	}
	var mu sync.Mutex
	progress := Progress{Step: "opening " + date.String(), Total: len(steps)}
	lanes, running := errgroup.WithContext(ctx)
	for lane := range j.lanes {
		lanes.Go(func() error {
			for _, s := range steps {
				if inventory.Slot(s.train)%j.lanes != lane {
					continue
				}
				outcome, err := j.align(running, date, s.train, d, extra)
				if err != nil {
					return err
				}
				mu.Lock()
				changes.add(inventory.ID(date, s.train), outcome)
				progress.Done++
				runsLeft.Set(float64(progress.Total - progress.Done))
				report(progress)
				mu.Unlock()
			}
			return nil
		})
	}
	if err := lanes.Wait(); err != nil {
		return err
	}
	return j.office.Seats.MarkDay(ctx, date, seatpool.Day{Dictionary: d.Version})
}

// align waits out a full queue or a failover, for a while.
func (j *Job) align(ctx context.Context, date dictionary.Date, train string, d *dictionary.Dictionary, extra bool) (seatpool.Outcome, error) {
	for tries := 1; ; tries++ {
		outcome, err := j.office.Align(ctx, date, train, d, extra)
		if !fault.Is(err, fault.Unavailable) || ctx.Err() != nil || tries == 10 {
			return outcome, err
		}
		time.Sleep(time.Duration(tries) * 50 * time.Millisecond)
	}
}

// AddExtra marks start dates beyond the sale window to be opened, and sold at once, by the next run of the job.
func (j *Job) AddExtra(ctx context.Context, dates []dictionary.Date, by string) error {
	first, last := j.lastOnSale()+1, dictionary.DateOf(j.office.Clock())+maxExtraDays
	for _, date := range dates {
		if date < first || date > last {
			return fault.Field("extra", "%s is not beyond the sale window: give dates from %s to %s", date, first, last)
		}
	}
	for _, date := range dates {
		if err := j.office.Seats.MarkDay(ctx, date, seatpool.Day{Extra: true}); err != nil {
			return err
		}
		slog.InfoContext(ctx, "extra date added", "date", date, "by", by)
	}
	return nil
}
