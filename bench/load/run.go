// Package load sends requests to railpool or the baseline and counts the good
// answers. It shares the machine with what it measures, so a request is
// appended to a reused buffer and an answer is checked without being decoded.
package load

import (
	"context"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// Target is a server under load.
type Target struct {
	Address string // host:port
	Key     string // of the caller, which is usually a window
	Seed    uint64
	// Serial numbers passengers and idempotency keys. It must never repeat on one database.
	Serial atomic.Uint64
}

// Plan is one stream of work. It ends after Duration or Count steps, whichever is set and comes first.
type Plan struct {
	Connections int
	Duration    time.Duration
	Count       int
	// Rate paces the steps, per second. Latency then counts from when a step
	// was due, so that a stall is not hidden. Zero is as fast as answers come.
	Rate float64
	// Step does the nth piece of work.
	Step func(c *Client, n int)
}

// Run carries out plans side by side until they end or ctx is done. The time
// runs from when all connections are open until the last answer.
func (t *Target) Run(ctx context.Context, plans ...Plan) (*Result, error) {
	result := &Result{}
	clients := make([][]*Client, len(plans))
	for i, plan := range plans {
		for range plan.Connections {
			c := &Client{Random: rand.New(rand.NewPCG(t.Seed, t.Serial.Add(1))), target: t, result: result, done: ctx.Done()}
			if err := c.connect(); err != nil {
				return nil, err
			}
			defer c.close()
			clients[i] = append(clients[i], c)
		}
	}
	var workers sync.WaitGroup
	start := time.Now()
	for i, plan := range plans {
		var steps atomic.Int64
		for _, c := range clients[i] {
			workers.Go(func() { plan.work(ctx, c, start, &steps) })
		}
	}
	workers.Wait()
	for _, c := range slices.Concat(clients...) {
		result.Elapsed = max(result.Elapsed, c.answered.Sub(start))
	}
	return result, nil
}

func (p Plan) work(ctx context.Context, c *Client, start time.Time, steps *atomic.Int64) {
	for {
		n := int(steps.Add(1) - 1)
		if p.Rate > 0 {
			due := time.Duration(float64(n) / p.Rate * float64(time.Second))
			if p.Duration > 0 && due >= p.Duration {
				return
			}
			c.due = start.Add(due)
			c.pause(time.Until(c.due))
		}
		if ctx.Err() != nil || p.Count > 0 && n >= p.Count || p.Duration > 0 && time.Since(start) >= p.Duration {
			return
		}
		p.Step(c, n)
	}
}
