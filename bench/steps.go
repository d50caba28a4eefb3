package main

import (
	"context"
	"errors"
	"fmt"

	"railpool/bench/load"
)

const (
	// stepTurns is how often each kind of search is measured with the steps on, and as often with them off.
	stepTurns = 5
	stepParty = 4
)

// loadSteps returns rules that raise the prices of all trains as they fill, or none.
func loadSteps(on bool) map[string]any {
	rules := []map[string]any{}
	if on {
		for i, percent := range []int{5, 25, 50, 75} {
			rules = append(rules, map[string]any{"name": "Demand", "min_load": percent, "percent": 110 + 10*i})
		}
	}
	return map[string]any{"rules": rules}
}

// steps compares the search rate with load steps on and off, in turns on one node whose trains are partly sold.
func (s *session) steps(ctx context.Context) error {
	if s.sales == nil {
		deck := load.NewDeck(s.stage.trains[:min(s.trains, len(s.stage.trains))], s.stage.dates, stepParty, s.seed)
		if err := s.sell(ctx, deck, deck.Size()/4); err != nil {
			return err
		}
	}
	s.row.note("trains searched", float64(len(s.stage.trains)))
	o, err := s.newOperator(ctx)
	if err != nil {
		return err
	}
	var uncached []load.Query
	for _, q := range s.stage.queries() {
		uncached = append(uncached, q.Uncached())
	}
	searches := []struct {
		name  string
		do    step
		rates [2][]float64 // without steps, and with them
	}{{name: "repeated", do: s.searcher()}, {name: "uncached", do: searchAny(uncached)}}
	var prices [2]int
	for n := range 2 * stepTurns {
		side := whoseTurn(n)
		if err := o.setPrices(ctx, loadSteps(side == 1)); err != nil {
			return err
		}
		settle(ctx)
		if prices[side], err = s.sumPrices(ctx); err != nil {
			return err
		}
		if n > 0 && prices[1] <= prices[0] {
			return errors.New("the steps have raised no price that a search shows")
		}
		for i := range searches {
			search := &searches[i]
			result, err := s.play(ctx, load.Plan{Connections: searchConnections, Duration: s.duration() / stepTurns, Step: search.do})
			if err != nil {
				return err
			}
			search.rates[side] = append(search.rates[side], result.Rate(load.Searches))
		}
	}
	for _, search := range searches {
		off, on := median(search.rates[0]), median(search.rates[1])
		s.row.note(search.name+" searches/s without steps", off)
		s.row.note(search.name+" searches/s with steps", on)
		s.row.note(fmt.Sprintf("%s, with ÷ without, %%", search.name), 100*on/off)
	}
	return nil
}

// sumPrices adds up the prices in one search of each pair, which also fills the cache of answers.
func (s *session) sumPrices(ctx context.Context) (sum int, err error) {
	queries := s.stage.queries()
	_, err = s.play(ctx, load.Plan{Connections: 1, Count: len(queries), Step: func(c *load.Client, n int) {
		prices, _ := c.Sum(queries[n], "price")
		sum += prices
	}})
	return sum, err
}
