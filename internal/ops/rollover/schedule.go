package rollover

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/robfig/cron/v3"

	"railpool/dictionary"
	"railpool/internal/kit/clock"
)

// retryAfter is the pause before a run that failed is tried again.
const retryAfter = 5 * time.Second

// railwayTime is a cron schedule read on the railway's clock, which has its own zone and may be set.
type railwayTime struct {
	cron.Schedule
	clock clock.Clock
}

func (s railwayTime) Next(wall time.Time) time.Time {
	now := s.clock()
	return wall.Add(nextRun(s.Schedule, now).Sub(now) + time.Millisecond)
}

// nextRun returns when a schedule is next due in now's zone. The schedule is read on a clock that
// never changes, so a time that the zone skips is due at the skip, and one that it repeats is due once.
func nextRun(schedule cron.Schedule, now time.Time) time.Time {
	_, offset := now.Zone()
	for shown := now.UTC().Add(time.Duration(offset) * time.Second); ; {
		shown = schedule.Next(shown)
		date := dictionary.DateOf(shown)
		if due := date.At(shown.Sub(date.At(0, time.UTC)), now.Location()); due.After(now) || shown.IsZero() {
			return due
		}
	}
}

// Wake has Keep run the job soon, and with withSource import the configured timetable first.
func (j *Job) Wake(withSource bool) {
	if withSource {
		j.importDue.Store(true)
	}
	select {
	case j.wake <- struct{}{}:
	default:
	}
}

// FirstRun is closed once Keep has completed the job.
func (j *Job) FirstRun() <-chan struct{} { return j.firstRun }

// Keep runs the job now, on its schedule and when woken, until ctx ends. The
// schedule only wakes this loop, so runs never overlap.
func (j *Job) Keep(ctx context.Context) {
	timer := cron.New()
	timer.Schedule(railwayTime{j.schedule(), j.parts.Clock}, cron.FuncJob(func() { j.Wake(true) }))
	timer.Start()
	defer timer.Stop()
	completed := sync.OnceFunc(func() { close(j.firstRun) })
	var retry <-chan time.Time
	for j.Wake(true); ; {
		select {
		case <-ctx.Done():
			return
		case <-j.wake:
		case <-retry:
		}
		withSource := j.importDue.Swap(false)
		result, err := j.Run(ctx, withSource, nil)
		if err != nil && ctx.Err() == nil {
			slog.Error("rollover failed; trying again soon", "error", err)
			j.importDue.CompareAndSwap(false, withSource)
			retry = time.After(retryAfter)
		} else if err == nil {
			slog.Info("rollover done", "dictionary", result.Dictionary, "opened", result.Runs.Opened, "updated", result.Runs.Updated,
				"kept", result.Runs.Kept, "archived", result.Archived, "retired_days", result.Retired, "took", result.Finished.Sub(result.Started).Round(time.Millisecond))
			completed()
		}
	}
}
