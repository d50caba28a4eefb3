// Package clock supplies the time that selling rules read. It is passed in
// everywhere, so that a rehearsal or a test can run on any date.
package clock

import (
	"context"
	"log/slog"
	"time"
)

// Clock tells the current time.
type Clock func() time.Time

// StartingAt returns a clock that reads start now and runs on from there.
func StartingAt(start time.Time) Clock {
	began := time.Now()
	return func() time.Time { return start.Add(time.Since(began)) }
}

// Repeat calls work at intervals until ctx ends. It logs the first failure of each series, with a complaint.
func Repeat(ctx context.Context, every time.Duration, complaint string, work func() error) {
	tick := time.NewTicker(every)
	defer tick.Stop()
	for failing := false; ; {
		select {
		case <-ctx.Done():
			return
		case <-tick.C:
		}
		err := work()
		if err != nil && !failing && ctx.Err() == nil {
			slog.Warn(complaint+"; still trying", "error", err)
		}
		failing = err != nil
	}
}
