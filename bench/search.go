package main

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync/atomic"

	"railpool/bench/load"
)

const (
	searchConnections = 64
	searchesPerOrder  = 100
	paidShare         = 0.6
	refundedShare     = 0.1 // of those paid
)

// searcher returns a step that searches any of the stage's pairs.
func (s *session) searcher() step { return searchAny(s.stage.queries()) }

func searchAny(queries []load.Query) step {
	return func(c *load.Client, _ int) { c.Search(queries[c.Random.IntN(len(queries))]) }
}

func (s *session) search(ctx context.Context) error {
	do := s.searcher()
	if s.product == gin {
		if s.searchBytes == 0 {
			return errors.New("gin needs the size of another product's answers: run railpool too")
		}
		do = func(c *load.Client, _ int) { c.Bytes(s.searchBytes) }
	}
	result, err := s.sustain(ctx, searchConnections, do)
	if err != nil {
		return err
	}
	s.searchBytes = cmp.Or(s.searchBytes, result.MeanBytes())
	s.row.note("bytes/answer", float64(result.MeanBytes()))
	return nil
}

// mixer returns a step that mostly searches, and now and then buys.
func (s *session) mixer() step {
	search := s.searcher()
	return func(c *load.Client, n int) {
		if n%(searchesPerOrder+1) > 0 {
			search(c, n)
			return
		}
		sale, ok := c.Buy(s.deck.Deal(c.Random))
		if ok && c.Random.Float64() < paidShare && c.PayCash(sale) && c.Random.Float64() < refundedShare {
			c.Refund(sale)
		}
	}
}

func (s *session) mixed(ctx context.Context) error {
	result, err := s.sustain(ctx, searchConnections, s.mixer())
	if err != nil {
		return err
	}
	s.row.note("search p99 ms", result.Millis(load.Searches, 99))
	s.row.note("order p99 ms", result.Millis(load.Orders, 99))
	s.row.note("orders/s", result.Rate(load.Orders))
	s.row.note("payments/s", result.Rate(load.Payments))
	s.row.note("refunds/s", result.Rate(load.Refunds))
	return nil
}

// cityOf returns a station's city, or the station if it is in none.
func (s *session) cityOf(station string) string {
	return cmp.Or(s.whole.Station(station).City, station)
}

// citySearch searches between the cities of the stage's pairs. Most pairs of
// random cities have no direct train, and would be answered too easily.
func (s *session) citySearch(ctx context.Context) error {
	var queries []load.Query
	for i, pair := range s.stage.pairs {
		if from, to := s.cityOf(pair.From), s.cityOf(pair.To); from != to {
			queries = append(queries, load.NewQuery(s.stage.dates[i%len(s.stage.dates)], from, to, len(pair.Trains)))
		}
	}
	if len(queries) == 0 {
		return errors.New("no train joins two cities")
	}
	_, err := s.sustain(ctx, 1, func(c *load.Client, _ int) { c.SearchCities(queries[c.Random.IntN(len(queries))]) })
	return err
}

func (s *session) transfers(ctx context.Context) error {
	var cities []string
	for _, train := range s.stage.trains {
		for _, call := range train.Calls {
			cities = append(cities, s.cityOf(call.Station))
		}
	}
	slices.Sort(cities)
	cities = slices.Compact(cities)
	if len(cities) < 2 {
		return errors.New("no train joins two cities")
	}
	var asked, found atomic.Int64
	result, err := s.sustain(ctx, 1, func(c *load.Client, _ int) {
		from := c.Random.IntN(len(cities))
		to := (from + 1 + c.Random.IntN(len(cities)-1)) % len(cities)
		asked.Add(1)
		if c.Transfers(load.NewQuery(s.stage.dates[0], cities[from], cities[to], 0)) {
			found.Add(1)
		}
	})
	if err != nil {
		return err
	}
	s.row.note("slowest, ms", result.Millis(load.Searches, 100))
	s.row.note("pairs with a journey, %", 100*float64(found.Load())/float64(asked.Load()))
	return nil
}
