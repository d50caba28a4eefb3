package rollover

import (
	"context"
	"maps"
	"slices"
	"time"

	"railpool/dictionary"
	"railpool/internal/rail/inventory"
)

// retire archives the orders that are over, erases old archives, and drops
// each past day whose runs have all arrived and passed their change deadline.
func (j *Job) retire(ctx context.Context, t *lease, result *Result) (err error) {
	now := j.parts.Clock()
	t.set(Progress{Step: "archiving"})
	if result.Archived, err = j.parts.Upkeep.Archive(ctx); err != nil {
		return err
	}
	if result.Erased, err = j.parts.Upkeep.Erase(ctx, now.Add(-j.settings.Retention)); err != nil {
		return err
	}
	// A batch that began before midnight is over within its time limit, which is a minute at most.
	if err := j.parts.Orders.SumDays(ctx, now.Add(-2*time.Minute)); err != nil {
		return err
	}
	t.set(Progress{Step: "retiring"})
	through, err := j.parts.Seats.RetiredThrough(ctx)
	if err != nil {
		return err
	}
	days, err := j.parts.Seats.Days(ctx)
	if err != nil {
		return err
	}
	for _, date := range slices.Sorted(maps.Keys(days)) {
		if date >= dictionary.DateOf(now) {
			break
		}
		runs, err := j.parts.Seats.Runs(ctx, date)
		if err != nil {
			return err
		}
		if slices.ContainsFunc(runs, func(run *inventory.Run) bool { return now.Before(run.Ends()) }) {
			break
		}
		if err := j.parts.Seats.KeepLoads(ctx, runs); err != nil {
			return err
		}
		through = max(through, date)
		result.Retired += min(len(runs), 1)
	}
	if through == 0 {
		return nil
	}
	if err := j.parts.Seats.Retire(ctx, through); err != nil {
		return err
	}
	return j.parts.Remaining.Retire(ctx, through)
}
