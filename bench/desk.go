package main

import (
	"context"

	"railpool/bench/load"
)

// deskReads is how often each kind of request is timed, unless a run's time is up first.
const deskReads = 2000

func (b *bench) deskStage() (*stage, error) { return b.roomFor(b.tickets, 1) }

// desk times searches, and then reads of the books, one at a time among one-ticket orders.
func (s *session) desk(ctx context.Context) error {
	if s.sales == nil {
		if err := s.timed("filling", func() error { return s.sell(ctx, s.deck.Varied(), s.tickets) }); err != nil {
			return err
		}
	}
	s.row.note("orders stored", float64(len(s.sales)))
	books, err := s.newOperator(ctx)
	if err != nil {
		return err
	}
	for _, phase := range deskPhases(s.target.Key, books.key) {
		plan := load.Plan{Connections: 1, Count: deskReads, Duration: s.duration(), Step: func(c *load.Client, _ int) {
			phase.ask(c, &s.sales[c.Random.IntN(len(s.sales))])
		}}
		restore := s.actAs(phase.key)
		_, err := s.measure(ctx, phase.name, load.Lookups, plan)
		if restore(); err != nil {
			return err
		}
	}
	return nil
}

// deskPhase is one kind of request, and the key that may make it.
type deskPhase struct {
	name, key string
	ask       func(*load.Client, *load.Sale)
}

// deskPhases starts with the main one, which mixes all kinds of search.
func deskPhases(window, operator string) []deskPhase {
	phases := []deskPhase{{"", window, func(c *load.Client, s *load.Sale) { c.Find(s, load.Clues[c.Random.IntN(len(load.Clues))]) }}}
	add := func(name, key string, ask func(*load.Client, *load.Sale)) {
		phases = append(phases, deskPhase{name, key, ask})
	}
	for _, clue := range load.Clues {
		add("by "+clue.Name, window, func(c *load.Client, s *load.Sale) { c.Find(s, clue) })
	}
	const paid = `"action":"paid"`
	add("history", window, func(c *load.Client, s *load.Sale) { c.Read("/v1/orders/"+s.Order+"/history", paid) })
	add("receipts", window, func(c *load.Client, s *load.Sale) { c.Read("/v1/orders/"+s.Order+"/receipts", s.Order) })
	add("journal by order", operator, func(c *load.Client, s *load.Sale) { c.Read("/v1/journal?order="+s.Order, paid) })
	add("journal by action", operator, func(c *load.Client, _ *load.Sale) { c.Read("/v1/journal?action=paid", paid) })
	for _, by := range []string{"train", "pair", "class", "channel", "agency", "clerk"} {
		add("split by "+by, operator, func(c *load.Client, _ *load.Sale) { c.Read("/v1/reports/split?by="+by, `"sold":`) })
	}
	return phases
}
