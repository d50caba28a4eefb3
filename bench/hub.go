package main

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"railpool/bench/load"
	"railpool/bench/timetable"
	"railpool/dictionary"
	"railpool/internal/outside/notice"
)

const (
	hubName     = "Hub"
	hubRate     = 500 // orders a second, on the other trains
	otherTrains = 400
	hubPatience = 5 * time.Minute
	calmFor     = 5 * time.Second
)

// shortTrainset returns 576 places in seven cars.
func shortTrainset() []dictionary.Car {
	cars := []dictionary.Car{{Car: 1, Class: "first", Places: 54, Layout: "AC-DF"}}
	for car := 2; car <= 7; car++ {
		cars = append(cars, dictionary.Car{Car: car, Class: "second", Places: 87, Layout: "ABC-DF"})
	}
	return cars
}

func (b *bench) hubStage() (*stage, error) {
	return b.lineStage("hub",
		timetable.Line{Name: "G", Origin: hubName, Trains: b.trains, Calls: typicalCalls, Cars: shortTrainset()},
		timetable.Line{Name: "D", Origin: "Elsewhere", Trains: otherTrains, Calls: typicalCalls, Cars: shortTrainset()})
}

// hub sells out every run from one station and cancels them all at once, while other trains go on selling.
// Notices are on from the end of the filling.
func (s *session) hub(ctx context.Context) error {
	var doomed, others []*dictionary.Train
	for _, t := range s.stage.trains {
		if t.Calls[0].Station == hubName {
			doomed = append(doomed, t)
		} else {
			others = append(others, t)
		}
	}
	s.deck = load.NewDeck(others, s.stage.dates, 1, s.seed)
	orders, err := s.sellOut(ctx, doomed)
	if err != nil {
		return err
	}
	hook, err := s.startWebhook(ctx)
	if err != nil {
		return err
	}
	o, err := s.newOperator(ctx)
	for i := 0; i < len(doomed) && err == nil; i++ {
		err = o.checkFull(ctx, doomed[i])
	}
	if err != nil {
		return err
	}
	settle(ctx)
	calm, err := s.play(ctx, s.pacedOrders(calmFor))
	if err != nil {
		return err
	}
	s.row.note("order p99 ms beforehand", calm.Millis(load.Orders, 99))
	return s.orderDuring(ctx, func(ctx context.Context) error {
		began := time.Now()
		if err := s.cancelAll(ctx, o, doomed); err != nil {
			return err
		}
		err := hook.await(ctx, notice.TrainCancelled, orders)
		s.row.note("until all are told, s", time.Since(began).Seconds())
		return err
	})
}

func (s *session) pacedOrders(lasts time.Duration) load.Plan {
	return load.Plan{Connections: orderConnections, Duration: lasts, Rate: hubRate, Step: s.order}
}

// sellOut returns the number of orders that it took.
func (s *session) sellOut(ctx context.Context, trains []*dictionary.Train) (int, error) {
	var wishes []load.Wish
	for _, t := range trains {
		wishes = append(wishes, load.SellOut(t, s.date, fullOrder)...)
	}
	result, err := s.play(ctx, load.Plan{Connections: orderConnections, Count: len(wishes), Step: func(c *load.Client, n int) {
		if sale, ok := c.Buy(wishes[n]); ok {
			c.PayCash(sale)
		}
	}})
	if err != nil {
		return 0, err
	}
	s.row.note(fmt.Sprintf("orders of %d tickets sold", fullOrder), float64(len(wishes)))
	s.row.note("filling, s", result.Elapsed.Seconds())
	return len(wishes), allGood(result)
}

// orderDuring measures paced orders for as long as some work takes. The work must not outlast them.
func (s *session) orderDuring(ctx context.Context, work func(context.Context) error) error {
	result, err := s.meter(ctx, "", load.Orders, func() (*load.Result, error) {
		during, end := context.WithTimeout(ctx, hubPatience)
		defer end()
		var working errgroup.Group
		working.Go(func() error {
			defer end()
			return work(during)
		})
		result, err := s.target.Run(during, s.pacedOrders(hubPatience))
		return result, errors.Join(err, working.Wait())
	})
	if err != nil {
		return err
	}
	s.row.noteBad(result)
	s.row.note("slowest order, ms", result.Millis(load.Orders, 100))
	return nil
}

// cancelAll sends every request at once. Each answer must show its run empty.
func (s *session) cancelAll(ctx context.Context, o operator, trains []*dictionary.Train) error {
	var requests errgroup.Group
	var counted atomic.Int64
	began, tickets := time.Now(), 0
	for _, t := range trains {
		tickets += t.Consist.Size()
		requests.Go(func() error {
			run, err := o.change(ctx, t, "cancel", nil)
			if counted.Add(int64(run.Effect.Outcomes["refunded"])); err == nil && (run.State != "cancelled" || run.Peak+run.Displaced > 0) {
				err = fmt.Errorf("%s was answered before it was empty: %+v", t.Name, run)
			}
			return err
		})
	}
	if err := requests.Wait(); err != nil {
		return err
	}
	took := time.Since(began).Seconds()
	s.row.note("until all are refunded, s", took)
	s.row.note("tickets refunded", float64(tickets))
	s.row.note("tickets refunded/s", float64(tickets)/took)
	s.row.note("refunds that the answers counted", float64(counted.Load()))
	return nil
}
