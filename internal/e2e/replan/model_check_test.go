package replan

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/stretchr/testify/require"

	rw "railpool/internal/e2e/railway"
)

// stops indexes the stations between which the model's passengers ride, and fares has their second-class fares from the first.
var (
	stops = []int{0, 2, 3, 5, 6, 8}
	fares = map[int]int{0: 0, 2: 10000, 3: 16500, 5: 31500, 6: 46500, 8: 53800}
)

type car struct {
	number int
	class  string
	places int
}

func (c car) seat(n int) string { return fmt.Sprintf("%02d-%02d", c.number, n+1) }

// plan is the places that the model has given the run.
type plan struct {
	cars      []car
	withdrawn []string // seats, and cars as "02"
}

func (p plan) lines() (lines []string) {
	for _, c := range p.cars {
		lines = append(lines, fmt.Sprintf("%d,%s,%d,", c.number, c.class, c.places))
	}
	return lines
}

// usable returns the class of each place that is in use.
func (p plan) usable() map[string]string {
	classes := map[string]string{}
	for _, c := range p.cars {
		for n := range c.places {
			if seat := c.seat(n); !slices.Contains(p.withdrawn, seat) && !slices.Contains(p.withdrawn, seat[:2]) {
				classes[seat] = c.class
			}
		}
	}
	return classes
}

type call struct {
	Arrives, Departs time.Time
	Closed           bool
}

// occupancy is who has each place on each leg that is not over, counted one by one.
type occupancy struct {
	calls  []call
	usable map[string]string
	taken  map[string]*[9]bool
}

// room reports whether a class has a free place on each leg of a ride, though it may not be the same one.
func (o occupancy) room(class string, from, to int) bool {
	for leg := from; leg < to; leg++ {
		if o.free(class, leg, leg+1) == 0 {
			return false
		}
	}
	return true
}

func (o occupancy) free(class string, from, to int) (places int) {
	for seat, of := range o.usable {
		if of == class && !slices.Contains(o.taken[seat][from:to], true) {
			places++
		}
	}
	return places
}

func rideOf(from, to string) (int, int) {
	return slices.Index(rw.Stations, from), slices.Index(rw.Stations, to)
}

// read reads all orders, and returns their tickets as they were at the last reading.
func (g *game) read() map[string]rw.Ticket {
	before := map[string]rw.Ticket{}
	for _, order := range g.orders {
		for _, ticket := range order.Tickets {
			before[ticket.ID] = ticket
		}
	}
	g.orders = rw.As[struct{ Orders []rw.Order }](g.Window.Get("/v1/orders", "limit", "200")).Orders
	return before
}

func (g *game) check() {
	before, now := g.read(), g.Clock.Now()
	o := occupancy{rw.As[struct{ Calls []call }](g.Operator.Get(g1011)).Calls, g.plan.usable(), map[string]*[9]bool{}}
	for seat := range o.usable {
		o.taken[seat] = new([9]bool)
	}
	var displaced []rw.Ticket
	for _, order := range g.orders {
		g.checkMoney(order)
		for _, ticket := range order.Tickets {
			was, known := before[ticket.ID]
			if !known && order.Kind == "waitlist" {
				g.seen["served"]++
			}
			switch {
			case ticket.Status != "held" && ticket.Status != "issued":
			case ticket.Displaced:
				require.Equal(g.t, []string{"issued", "displaced"}, []string{ticket.Status, ticket.Right.Cause})
				displaced = append(displaced, ticket)
			case now.Before(ticket.Arrives):
				g.checkPlace(o, ticket, cmp.Or(was.Price, ticket.Price))
				if known && now.After(was.Departs) && o.usable[was.Seat] == was.Class {
					require.Equal(g.t, was.Seat, ticket.Seat, "somebody on board was moved")
				}
			}
		}
	}
	for _, ticket := range displaced {
		if from, to := rideOf(ticket.From, ticket.To); !o.calls[from].Closed && !o.calls[to].Closed && !now.After(o.calls[from].Departs) {
			require.False(g.t, o.room("first", from, to) || o.room("second", from, to), "ticket %s is displaced while there is room", ticket.ID)
		}
	}
	g.checkSearch(o)
}

func (g *game) checkPlace(o occupancy, ticket rw.Ticket, priceBefore int) {
	from, to := rideOf(ticket.From, ticket.To)
	require.Equal(g.t, ticket.Class, o.usable[ticket.Seat], "ticket %s has no such place", ticket.ID)
	require.False(g.t, o.calls[from].Closed || o.calls[to].Closed, "ticket %s needs a closed call", ticket.ID)
	require.True(g.t, ticket.Departs.Equal(o.calls[from].Departs) && ticket.Arrives.Equal(o.calls[to].Arrives))
	for leg := from; leg < to; leg++ {
		if g.Clock.Now().Before(o.calls[leg+1].Arrives) {
			require.False(g.t, o.taken[ticket.Seat][leg], "place %s is shared", ticket.Seat)
			o.taken[ticket.Seat][leg] = true
		}
	}
	require.LessOrEqual(g.t, ticket.Price, priceBefore)
	if end, usual := fares[to]; usual && ticket.Class == "second" {
		require.Equal(g.t, end-fares[from], ticket.Price)
	}
}

// checkMoney requires that all that the test paid is in a valid ticket, a fee that it was quoted, a prepayment or a refund.
func (g *game) checkMoney(order rw.Order) {
	accounted := g.fees[order.ID] + order.Refunded()
	for _, ticket := range order.Tickets {
		if ticket.Status == "issued" {
			accounted += ticket.Price
		}
	}
	if order.Status == "paid" && len(order.Tickets) == 0 {
		accounted += order.Total
	}
	require.Equal(g.t, g.received[order.ID], accounted, "order %s", order.ID)
}

func (g *game) checkSearch(o occupancy) {
	ride := g.anyRide()
	from, to := rideOf(ride.From, ride.To)
	offers := g.Anyone.Search(rw.D, ride.From, ride.To)
	at := slices.IndexFunc(offers, func(offer rw.Offer) bool { return offer.Train == "G1011" })
	require.Equal(g.t, o.calls[from].Closed || o.calls[to].Closed, at < 0)
	if at >= 0 && offers[at].Status == "on_sale" {
		for _, class := range offers[at].Classes {
			require.Equal(g.t, o.free(class.Class, from, to), class.Remaining)
		}
	}
}
