// Package clock supplies the time that selling rules read. It is passed in
// everywhere, so that a rehearsal or a test can run on any date.
package clock

import "time"

// Clock tells the current time.
type Clock func() time.Time

// StartingAt returns a clock that reads start now and runs on from there.
func StartingAt(start time.Time) Clock {
	began := time.Now()
	return func() time.Time { return start.Add(time.Since(began)) }
}
