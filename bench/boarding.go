package main

import (
	"context"
	"fmt"
	"time"

	"railpool/bench/load"
)

const (
	gateRate = 1000 // boardings a second, when they are paced
	// secondScans is how many of a phase's riders come back, and must be refused.
	secondScans = 500
)

// gates is the riders who have not boarded yet, and the key that lets them in. It lasts over a session's runs.
type gates struct {
	key          string
	byID, byCode []load.Rider
}

// boarding measures scans by ID number and by code, at full speed and then paced. No two phases or runs share a ticket.
func (s *session) boarding(ctx context.Context) error {
	paced := max(1, int(gateRate*s.seconds))
	// A phase at full speed ends early if it has used up its share of the tickets.
	fast := s.kioskOrders()/2*fullOrder/s.runs - paced
	if fast < paced {
		return fmt.Errorf("%d runs of %g s need about %d tickets: raise -tickets, or lower -runs or -seconds", s.runs, s.seconds, 4*s.runs*(paced+fullOrder))
	}
	if s.gates == nil {
		if err := s.openGates(ctx); err != nil {
			return err
		}
	}
	s.row.note("tickets stored", float64(fullOrder*len(s.sales)))
	defer s.actAs(s.gates.key)()

	atFullSpeed := load.Plan{Connections: orderConnections, Count: fast, Duration: s.duration()}
	atPace := load.Plan{Connections: orderConnections, Count: paced, Rate: gateRate}
	for _, phase := range []struct {
		name  string
		queue *[]load.Rider
		plan  load.Plan
	}{
		{"", &s.gates.byID, atFullSpeed}, {"by code", &s.gates.byCode, atFullSpeed},
		{"paced by ID", &s.gates.byID, atPace}, {"paced by code", &s.gates.byCode, atPace},
	} {
		riders := (*phase.queue)[:phase.plan.Count]
		*phase.queue = (*phase.queue)[len(riders):]
		if err := s.admit(ctx, phase.name, phase.plan, riders); err != nil {
			return err
		}
	}
	return nil
}

// admit measures one phase, and then has its first riders try again under new keys.
func (s *session) admit(ctx context.Context, phase string, plan load.Plan, riders []load.Rider) error {
	settle(ctx)
	plan.Step = func(c *load.Client, n int) { c.Board(riders[n]) }
	result, err := s.measure(ctx, phase, load.Boardings, plan)
	if err != nil {
		return err
	}
	if err := allGood(result); err != nil {
		return err
	}
	again := func(c *load.Client, n int) { c.BoardAgain(riders[n]) }
	_, err = s.play(ctx, load.Plan{Connections: searchConnections, Count: min(secondScans, result.Good(load.Boardings)), Step: again})
	return err
}

// openGates stores the tickets, and has every other order's party fetch their codes.
func (s *session) openGates(ctx context.Context) error {
	s.node.boardEarly(daysBefore + len(s.stage.dates))
	if err := s.restart(ctx); err != nil {
		return err
	}
	if err := s.timed("filling", func() error { return s.storeTickets(ctx) }); err != nil {
		return err
	}
	half := len(s.sales) / 2
	byID, byCode := make([][]load.Rider, half), make([][]load.Rider, half)
	result, err := s.play(ctx, load.Plan{Connections: searchConnections, Count: half, Step: func(c *load.Client, n int) {
		byID[n], byCode[n] = load.Riders(&s.sales[2*n], fullOrder), c.FetchCodes(&s.sales[2*n+1], fullOrder)
	}})
	if err != nil {
		return err
	}
	if err := allGood(result); err != nil {
		return err
	}
	s.row.note("fetching codes, s", result.Elapsed.Seconds())
	key, err := s.node.now().AddKey(ctx, "gate", "gate")
	s.gates = &gates{key, load.Mingle(byID, s.seed), load.Mingle(byCode, s.seed)}
	return err
}

// boardEarly opens the gates for every train that leaves within some days after today, in processes that start later.
func (n *node) boardEarly(days int) { n.set("boarding.opens", time.Duration(days+1)*24*time.Hour) }
