package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"railpool/bench/rig"

	"golang.org/x/sync/errgroup"
)

// rest is the most that a buyer waits between stories, which leaves the machine time to restart what is killed.
const rest = 100 * time.Millisecond

// crowd is a railway's buyers, and all that they have been told.
type crowd struct {
	people   atomic.Int64
	cars     atomic.Int64 // of one seat each, that the operator has added
	leaving  atomic.Bool
	buyers   sync.WaitGroup
	agencies []*agency // that pay on account

	mu       sync.Mutex
	records  map[string]*record // by order
	doubted  map[string]bool    // passengers who were refused an order that an earlier try may yet place
	granted  map[string]int     // by operation
	noCredit int                // payments that were refused for want of it
}

// record is what a buyer knows of an order.
type record struct {
	placed      order
	asked       time.Time // when it was first asked for
	cash        string    // the ID of its payment, in cash or on account
	charged     int       // by that payment
	chargedAt   time.Time
	online      bool // it was paid at a gateway
	cancelled   bool
	refunded    *int
	refundAsked time.Time
	collected   bool
	admissions  []orderLine // the answers of the gates that let its first ticket in
	alighted    time.Time
	change      *record
	rival       *record // another buyer's order for the same passenger and time
	// doubt means that a request was refused which an earlier try may yet carry out.
	doubt bool
	// scanInDoubt is doubt for a scan, where a replan can make a refused ticket good again.
	scanInDoubt bool
}

// order is the part of an answer that is checked.
type order struct {
	ID, Kind, Status string
	Reference        string
	Total, Fees      int
	Outbid           bool
	Tickets          []orderLine
	Payments         []payment
	Refunds          []struct {
		ID, Method, Status, Reason string
		Amount                     int
	}
	Waitlist struct{ Passengers []struct{ Name string } }
}

// taken returns the payments that the order has received, without those that a change brought over.
func (o order) taken() []payment {
	return slices.DeleteFunc(slices.Clone(o.Payments), func(p payment) bool { return p.Status != "received" || p.From != "" })
}

type orderLine struct {
	ID, Seat, Status, Reason     string
	Train, Date, From, To, Class string
	Departs, Arrives             time.Time
	Price                        int
	Replaces                     string
	Displaced                    bool
	Passenger                    struct{ Name string }
	passage
}

type payment struct {
	ID, Method, Status, URL, QR, From string
	Amount                            int
}

// noteRefund records the answer to a refund of the order's first ticket, if that was granted.
func (r *record) noteRefund(answer reply) {
	if answer.ok() {
		r.refunded, r.refundAsked = new(decode[struct{ Refunded int }](answer).Refunded), answer.asked
	}
}

func (c *crowd) update(change func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.records == nil {
		c.records, c.doubted, c.granted = map[string]*record{}, map[string]bool{}, map[string]int{}
	}
	change()
}

func (c *crowd) orders() (count int) {
	c.update(func() { count = len(c.records) })
	return count
}

// startCrowd sets quotas on every train, opens the agencies' accounts, and has buyers come until finish.
func (s *site) startCrowd(ctx context.Context, trains int) {
	for n := range trains {
		quotas := object{"quotas": []object{
			{"class": "second", "places": 20, "channel": "agency", "until_minutes": 60},
			{"class": "second", "places": 20, "from": "A", "to": "E", "until_minutes": 60},
		}}
		set := rig.Request{Method: http.MethodPut, Path: "/v1/trains/" + trainName(n) + "/quotas", Token: s.keys["operator"], Body: quotas}
		if answer := s.insist(ctx, set); !answer.ok() {
			s.complain("set quotas: %v", answer)
		}
	}
	s.openAgencies(ctx)
	s.crowd.buyers.Go(func() { s.addCars(ctx) })
	for i := range either(s.trial, 16, 6) {
		random := s.trial.random(fmt.Sprint("buyer", i))
		s.crowd.buyers.Go(func() {
			for !s.crowd.leaving.Load() && pause(ctx, time.Duration(random.Int64N(int64(rest)))) {
				s.newStory(ctx, random).tell(trains)
			}
		})
	}
	pause(ctx, time.Second) // so that the first fault meets orders in every state
}

// addCars has an operator add one small car after another to a run. However often a request is sent, it must count once.
func (s *site) addCars(ctx context.Context) {
	type run struct{ Revision, Places int }
	path := "/v1/runs/" + day(0) + "/" + trainName(0)
	seen := decode[run](s.insist(ctx, get(s.keys["operator"], path)))
	for car := 50; car <= 99 && !s.crowd.leaving.Load() && pause(ctx, 10*rest); car++ {
		add := post(s.keys["operator"], fmt.Sprint(path, "/cars?expected_revision=", seen.Revision), fmt.Sprint("car-", car), object{"car": car, "class": "second", "places": 1})
		seen = run{seen.Revision + 1, seen.Places + 1}
		if answer := s.insist(ctx, add); decode[run](answer) != seen {
			s.complain("adding car %d should have made %+v: %v", car, seen, answer)
		}
		s.crowd.cars.Add(1)
	}
}

// sellingAgain returns how long after a fault every train had been sold through some nodes.
func (s *site) sellingAgain(ctx context.Context, fault time.Time, nodes ...*node) (time.Duration, error) {
	var addresses []string
	for _, n := range nodes {
		addresses = append(addresses, n.Address)
	}
	var trains errgroup.Group
	for n := range s.timetable.trains {
		trains.Go(func() error {
			st := s.newStory(ctx, rand.New(rand.NewPCG(s.trial.seed, uint64(n))))
			st.through = addresses
			if st.place("order", "/v1/orders", st.ride(n, 0, "A", "B")) == nil {
				return fmt.Errorf("%s was not sold again: %w", trainName(n), s.verdict())
			}
			return nil
		})
	}
	err := trains.Wait()
	return time.Since(fault), err
}
