package rollover

import (
	"context"
	"log/slog"
	"maps"
	"slices"

	"railpool/dictionary"
	"railpool/internal/kit/fault"
	"railpool/internal/store/journal"
	"railpool/seatpool"
)

// maxExtraDays is how far ahead an extra date may be.
const maxExtraDays = 366

// openWindow opens every day that is due, each from the dictionary that is newest by then.
func (j *Job) openWindow(ctx context.Context, t *lease, result *Result) error {
	for done := map[dictionary.Date]bool{}; ; {
		d, err := j.Newest(ctx)
		if d == nil {
			return err
		}
		result.Dictionary = d.Version
		days, err := j.parts.Seats.Days(ctx)
		if err != nil {
			return err
		}
		retired, err := j.parts.Seats.RetiredThrough(ctx)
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
	version, err := j.parts.Dictionaries.Latest(ctx)
	if version == 0 {
		return nil, err
	}
	return j.parts.Dictionaries.Load(ctx, version)
}

// Version returns a stored dictionary, or the newest for version 0.
func (j *Job) Version(ctx context.Context, version int) (*dictionary.Dictionary, error) {
	if version != 0 {
		return j.parts.Dictionaries.Load(ctx, version)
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
	today := dictionary.DateOf(j.parts.Clock())
	for back := range dictionary.Date(d.LongestRun() + 1) {
		dates = append(dates, today-back)
	}
	last := j.lastOnSale()
	for date := today + 1; date <= last; date++ {
		dates = append(dates, date)
	}
	return append(dates, slices.DeleteFunc(slices.Sorted(maps.Keys(open)), func(date dictionary.Date) bool { return date <= last })...)
}

// AddExtra marks start dates beyond the sale window to be opened, and sold at once, by the next run of the job.
func (j *Job) AddExtra(ctx context.Context, dates []dictionary.Date, by string) error {
	first, last := j.lastOnSale()+1, dictionary.DateOf(j.parts.Clock())+maxExtraDays
	for _, date := range dates {
		if date < first || date > last {
			return fault.Field("extra", "%s is not beyond the sale window: give dates from %s to %s", date, first, last)
		}
	}
	for _, date := range dates {
		err := j.parts.Journal.With(ctx, journal.Entry{Action: journal.DayAdded, Detail: date.String()}, func(ctx context.Context) error {
			return j.parts.Seats.MarkDay(ctx, date, seatpool.Day{Extra: true})
		})
		if err != nil {
			return err
		}
		slog.InfoContext(ctx, "extra date added", "date", date, "by", by)
	}
	return nil
}
