package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"railpool/dictionary"
)

// steadyWithin is how long a check goes on reading again, when a sale between two pages may have misled it.
const steadyWithin = 5 * time.Second

// shownRun is the part of a run's details that is checked.
type shownRun struct {
	State     string
	Cars      []dictionary.Car
	Withdrawn []int `json:"withdrawn_cars"`
	Calls     []struct {
		Station string
		Closed  bool
		Delay   int `json:"delay_minutes"`
	}
	Actions []struct{ What string }
}

// runState is all that can be seen of a run from outside, beside what is known of it.
type runState struct {
	known   *knownRun
	shown   shownRun
	places  map[string]string // the class of each that is in use
	tickets []orderLine       // held or issued
}

func (d *dispatcher) read(ctx context.Context, run *knownRun) (runState, error) {
	orders, err := d.listOrders(ctx)
	return d.stateOf(ctx, run, orders), err
}

func (s *site) stateOf(ctx context.Context, run *knownRun, orders map[string]order) runState {
	state := runState{known: run, shown: decode[shownRun](s.insist(ctx, get(s.keys["operator"], run.path()))), places: map[string]string{}}
	type class struct {
		Class  string
		Places []struct{ Seat string }
	}
	for _, c := range decode[struct{ Classes []class }](s.insist(ctx, get(s.keys["operator"], run.path()+"/chart"))).Classes {
		for _, place := range c.Places {
			if slices.ContainsFunc(run.cars, func(car dictionary.Car) bool {
				return strings.HasPrefix(place.Seat, fmt.Sprintf("%02d-", car.Car)) && !slices.Contains(run.withdrawn, car.Car)
			}) {
				state.places[place.Seat] = c.Class
			}
		}
	}
	for _, o := range orders {
		for _, t := range o.Tickets {
			if t.Date == day(run.date) && t.Train == trainName(run.train) && (t.Status == "held" || t.Status == "issued") {
				state.tickets = append(state.tickets, t)
			}
		}
	}
	return state
}

// checkRun judges a run once a change has been answered, while buyers go on. Otherwise the next change could hide a fault.
func (d *dispatcher) checkRun(ctx context.Context, run *knownRun) (wrong error) {
	unsteady := eventually(ctx, steadyWithin, func() error {
		state, err := d.read(ctx, run)
		if wrong = cmp.Or(err, state.checkPlan(), state.checkTickets()); wrong != nil {
			return nil
		}
		return state.checkPlaces()
	})
	return errors.Join(wrong, unsteady)
}

// checkOutcome judges every run and order of a railway that has come to rest.
func (d *dispatcher) checkOutcome(ctx context.Context, orders map[string]order) {
	for _, run := range d.runs {
		state := d.stateOf(ctx, run, orders)
		if err := cmp.Or(state.checkPlan(), state.checkTickets(), state.checkPlaces()); err != nil {
			d.complain("%s: %w", run.id(), err)
		}
	}
	rebooked, displaced, admitted := 0, 0, 0
	for id, o := range orders {
		r := d.crowd.records[id]
		if r == nil && !d.crowd.doubted[o.passenger()] {
			d.complain("nobody was given the order %+v", o)
		} else if r == nil {
			continue
		} else if wrong := r.replanContradiction(o); wrong != "" {
			d.complain("%s: %+v", wrong, o)
		} else {
			admitted += len(r.admissions)
			for i, t := range o.Tickets {
				if sold := r.placed.Tickets[i]; t.Train != sold.Train || t.Date != sold.Date {
					rebooked++
				}
				if t.Displaced && t.Status == "issued" {
					displaced++
				}
			}
		}
	}
	for id := range d.crowd.records {
		if _, found := orders[id]; !found {
			d.complain("order %s is lost", id)
		}
	}
	d.trial.note("tickets rebooked, and displaced at the end", "%d and %d", rebooked, displaced)
	d.trial.note("tickets admitted meanwhile", "%d", admitted)
}

// checkPlan fails unless the run has had each change once, in order, and has the plan that they add up to.
func (s runState) checkPlan() error {
	var log, closed []string
	for _, action := range slices.Backward(s.shown.Actions) {
		log = append(log, action.What)
	}
	if !slices.EqualFunc(log, s.known.log, strings.HasPrefix) {
		return fmt.Errorf("the log has %q, and the changes were %q", log, s.known.log)
	}
	punctual := true
	for _, call := range s.shown.Calls {
		if punctual = punctual && call.Delay == s.known.delay; call.Closed {
			closed = append(closed, call.Station)
		}
	}
	if !punctual || !slices.Equal(closed, s.known.closed) || !slices.Equal(s.shown.Cars, s.known.cars) ||
		!slices.Equal(s.shown.Withdrawn, s.known.withdrawn) || (s.shown.State == "cancelled") != s.known.cancelled {
		return fmt.Errorf("the run is %+v, and its plan should be %+v", s.shown, s.known.runPlan)
	}
	return nil
}

func (t orderLine) ride() (from, to int) {
	return slices.Index(stations, t.From), slices.Index(stations, t.To)
}

func (s runState) serves(t orderLine) bool {
	return !slices.Contains(s.known.closed, t.From) && !slices.Contains(s.known.closed, t.To)
}

// checkTickets fails unless each ticket agrees with the run's plan.
func (s runState) checkTickets() error {
	delay := time.Duration(s.known.delay) * time.Minute
	for _, t := range s.tickets {
		from, to := t.ride()
		switch {
		case s.known.cancelled:
			return fmt.Errorf("a ticket is left on a cancelled run: %+v", t)
		case t.Displaced && (t.Seat != "" || t.Status == "held"):
			return fmt.Errorf("a displaced ticket has a place, or is not paid for: %+v", t)
		case t.Displaced && !s.serves(t):
		case !s.serves(t):
			return fmt.Errorf("a ticket needs a closed call: %+v", t)
		case !t.Departs.Equal(arrival(s.known.date, from).Add(dwell+delay)) || !t.Arrives.Equal(arrival(s.known.date, to).Add(delay)):
			return fmt.Errorf("a ticket lacks the run's delay of %s: %+v", delay, t)
		case !t.Displaced && s.places[t.Seat] != t.Class:
			return fmt.Errorf("a ticket has no such place: %+v", t)
		}
	}
	return nil
}

// checkPlaces fails if a place is shared, or a ticket is displaced although a class has room on each leg of its ride.
func (s runState) checkPlaces() error {
	type use struct {
		of  string // a place or a class
		leg int
	}
	taken, size := map[use]int{}, map[string]int{}
	for _, class := range s.places {
		size[class]++
	}
	for _, t := range s.tickets {
		for leg, to := t.ride(); leg < to && !t.Displaced; leg++ {
			taken[use{t.Class, leg}]++
			if taken[use{t.Seat, leg}]++; taken[use{t.Seat, leg}] > 1 {
				return fmt.Errorf("a place is shared: %+v", t)
			}
		}
	}
	for _, t := range s.tickets {
		for class, places := range size {
			room := t.Displaced && s.serves(t)
			for leg, to := t.ride(); leg < to; leg++ {
				room = room && taken[use{class, leg}] < places
			}
			if room {
				return fmt.Errorf("a ticket is displaced while there is room in class %s: %+v", class, t)
			}
		}
	}
	return nil
}

// replanContradiction is contradiction for an order whose tickets the railway may have moved, repriced or refunded.
// All that was paid must be in a valid ticket, a refund, or the fee that the buyer was charged.
func (r *record) replanContradiction(o order) string {
	var payments []string
	unexplained := 0
	for _, p := range o.Payments {
		if p.Status == "received" {
			payments, unexplained = append(payments, p.ID), unexplained+p.Amount
		}
	}
	for _, refund := range o.Refunds {
		unexplained -= refund.Amount
	}
	if !slices.EqualFunc(o.Tickets, r.placed.Tickets, func(now, sold orderLine) bool {
		return now.ID == sold.ID && now.From == sold.From && now.To == sold.To && now.Price <= sold.Price
	}) {
		return "the order is not the one that was given"
	}
	if wrong := r.wrongReplannedPassage(o.Tickets[0]); wrong != "" {
		return wrong
	}
	for i, t := range o.Tickets {
		switch asked := i == 0 && r.refunded != nil; {
		case asked && t.Status != "refunded":
			return "a refund is lost"
		case asked:
			unexplained -= t.Price - *r.refunded
		case t.Status == "issued":
			unexplained -= t.Price
		case t.Status == "refunded" && t.Reason != "train_cancelled" && !r.doubt:
			return "the order has a refund that nobody was granted"
		}
	}
	switch {
	case len(payments) > 1 || r.cash != "" && !slices.Contains(payments, r.cash) || r.online && len(payments) == 0:
		return "a payment is lost or was taken twice"
	case r.cancelled && o.Status != "cancelled" || r.cash != "" && o.Status != "paid":
		return "a cancellation or a payment is undone"
	case unexplained != 0 && (!r.doubt || unexplained != o.Fees):
		return fmt.Sprintf("%d fen are in no ticket, refund or fee", unexplained)
	}
	return ""
}
