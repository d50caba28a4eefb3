package railway

import (
	"strings"
	"sync"
	"time"

	"railpool/dictionary/dictionarytest"
	"railpool/internal/kit/clock"
)

// Clock is a railway's time. It stands still unless it is told to Run.
type Clock struct {
	mu  sync.Mutex
	now clock.Clock
}

// Now returns the time.
func (c *Clock) Now() time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.now()
}

// Set stops the clock at a time.
func (c *Clock) Set(to time.Time) { c.replace(func() time.Time { return to }) }

// Advance stops the clock at a later time.
func (c *Clock) Advance(by time.Duration) { c.Set(c.Now().Add(by)) }

// Run lets the clock run on from where it stands.
func (c *Clock) Run() { c.replace(clock.StartingAt(c.Now())) }

func (c *Clock) replace(now clock.Clock) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.now = now
}

// At reads a time of 2027 in the railway's zone, such as "03-20 08:00" or "03-20 07:30:01".
func At(text string) time.Time {
	if strings.Count(text, ":") == 1 {
		text += ":00"
	}
	at, err := time.ParseInLocation(time.DateTime, "2027-"+text, dictionarytest.Zone)
	if err != nil {
		panic(err)
	}
	return at
}
