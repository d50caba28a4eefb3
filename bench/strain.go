package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"railpool/bench/load"
	"railpool/bench/timetable"
)

const (
	fullOrder        = 9 // tickets
	kioskConnections = 4
	lapsePatience    = 5 * time.Minute
	quickRefusal     = 250 * time.Millisecond
)

func (b *bench) kioskOrders() int { return (b.tickets + fullOrder - 1) / fullOrder }

func (b *bench) kioskStage() (*stage, error) { return b.roomFor(b.kioskOrders(), fullOrder) }

// roomFor returns a stage with enough days for some orders, each for a party.
func (b *bench) roomFor(orders, party int) (*stage, error) {
	day, err := b.spread(1)
	if err != nil {
		return nil, err
	}
	daily := max(1, load.NewDeck(day.trains, day.dates, party, b.seed).Size())
	return b.spread((orders + daily - 1) / daily)
}

// storeTickets sells as many tickets as -tickets asks for, in full orders.
func (s *session) storeTickets(ctx context.Context) error {
	return s.sell(ctx, load.NewDeck(s.stage.trains, s.stage.dates, fullOrder, s.seed), s.kioskOrders())
}

func (s *session) kiosk(ctx context.Context) error {
	if s.sales == nil {
		if err := s.storeTickets(ctx); err != nil {
			return err
		}
	}
	s.row.note("tickets stored", float64(fullOrder*len(s.sales)))
	_, err := s.sustain(ctx, kioskConnections, func(c *load.Client, _ int) {
		c.Lookup(s.sales[c.Random.IntN(len(s.sales))], c.Random.IntN(fullOrder))
	})
	return err
}

// lapse holds seats on the first date and restarts an hour later. While it
// sells the second date, it waits for the first to show all its places again.
func (s *session) lapse(ctx context.Context) error {
	queries := s.wholeRides()
	before, err := s.remaining(ctx, queries)
	if err != nil {
		return err
	}
	if _, err := s.hold(ctx, load.NewDeck(s.stage.trains, s.stage.dates[:1], 1, s.seed), s.holds); err != nil {
		return err
	}
	if held, err := s.remaining(ctx, queries); err != nil || slices.Equal(held, before) {
		return cmp.Or(err, errors.New("searches do not show the holds"))
	}
	if err := s.node.stop(); err != nil {
		return err
	}
	s.node.offset += time.Hour
	s.deck = load.NewDeck(s.stage.trains, s.stage.dates[1:], 1, s.seed)
	start := time.Now()
	if err := s.restart(ctx); err != nil {
		return err
	}

	selling, released := context.WithCancel(ctx)
	defer released()
	restored := 0
	poll := func(c *load.Client, _ int) {
		for ; restored < len(queries); restored++ {
			if places, ok := c.Sum(queries[restored], "remaining"); !ok || places != before[restored] {
				return
			}
		}
		s.row.note("from restart until all are released, s", time.Since(start).Seconds())
		released()
	}
	result, err := s.meter(ctx, "", load.Orders, func() (*load.Result, error) {
		return s.target.Run(selling,
			load.Plan{Connections: orderConnections, Duration: lapsePatience, Rate: peakRate, Step: s.order},
			load.Plan{Connections: 1, Duration: lapsePatience, Rate: 10, Step: poll})
	})
	if err != nil {
		return err
	}
	s.row.noteBad(result)
	s.row.note("slowest order, ms", result.Millis(load.Orders, 100))
	if restored < len(queries) {
		return fmt.Errorf("holds were left after %s", time.Since(start).Round(time.Second))
	}
	return nil
}

// wholeRides returns a search for each train's longest ride, which a hold on any of its legs lessens.
func (s *session) wholeRides() []load.Query {
	var queries []load.Query
	for _, t := range s.stage.trains {
		ride := slices.MaxFunc(timetable.Rides(t, timetable.MainClass(t)), func(a, b timetable.Ride) int {
			return cmp.Compare(a.To-a.From, b.To-b.From)
		})
		queries = append(queries, load.NewQuery(s.date, t.Calls[ride.From].Station, t.Calls[ride.To].Station, 1))
	}
	return queries
}

func (s *session) remaining(ctx context.Context, queries []load.Query) ([]int, error) {
	places := make([]int, len(queries))
	_, err := s.play(ctx, load.Plan{Connections: 1, Count: len(queries), Step: func(c *load.Client, n int) {
		places[n], _ = c.Sum(queries[n], "remaining")
	}})
	return places, err
}

// overload orders on more connections than the queues hold. Its clients heed Retry-After.
func (s *session) overload(ctx context.Context) error {
	stop := s.watch("peak RSS MiB, railpool", func() (float64, error) { return residentMiB(railpool) })
	result, err := s.measure(ctx, "", load.Searches,
		load.Plan{Connections: s.flood, Duration: s.duration(), Step: func(c *load.Client, _ int) { c.OrderOrWait(s.deck.Deal(c.Random)) }},
		load.Plan{Connections: searchConnections, Duration: s.duration(), Rate: peakRate, Step: s.searcher()})
	if err := errors.Join(err, stop()); err != nil {
		return err
	}
	shed := float64(result.Good(load.Shed))
	s.row.note("orders/s", result.Rate(load.Orders))
	s.row.note("order p99 ms", result.Millis(load.Orders, 99))
	s.row.note("orders answered 503 with Retry-After, %", 100*shed/max(1, shed+float64(result.Good(load.Orders))))
	if shed > 0 {
		s.row.note(fmt.Sprintf("503s within %s, %%", quickRefusal), 100*float64(result.Within(load.Shed, quickRefusal))/shed)
		s.row.note("503 p99 ms", result.Millis(load.Shed, 99))
	}
	return nil
}
