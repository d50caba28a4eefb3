package replan

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	rw "railpool/internal/e2e/railway"
)

var (
	firstSeed = flag.Uint64("replan.seed", 1, "the seed of the first random case")
	cases     = flag.Uint64("replan.cases", 4, "how many random cases to play")
)

// TestRandomReplansAgainstAModel plays random changes to one run among its sales, refunds and waitlist. The second half of each
// case is played while the train is under way. For a longer search, add -replan.cases 200.
func TestRandomReplansAgainstAModel(t *testing.T) {
	t.Parallel()
	seen := counts{}
	for seed := *firstSeed; seed < *firstSeed+*cases; seed++ {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			g := newGame(t, seed, seen)
			steps := []func(){g.sell, g.sell, g.sell, g.sell, g.pay, g.refund, g.wait, g.swap, g.withdraw, g.close, g.retime, g.undo}
			for step := range 90 {
				if g.Clock.Advance(time.Second); step >= 60 && step%6 == 0 {
					g.passTime(rw.Departure.Add(time.Duration(step-60) * 8 * time.Minute))
					g.close()
					g.check()
				}
				steps[g.IntN(len(steps))]()
				g.check()
			}
			g.SalesAgree()
		})
	}
	t.Log(seen)
	if *firstSeed == 1 {
		for _, outcome := range []string{"moved", "downgraded", "displaced", "cut_short", "released", "retimed", "served", "free refund", "undo"} {
			require.Positive(t, seen[outcome], "no case came to %q", outcome)
		}
	}
}

// game is one case: a railway, and all that the test itself knows of it.
type game struct {
	*rw.Railway
	*rand.Rand
	t        *testing.T
	plan     plan
	history  []plan
	orders   []rw.Order     // as last read
	received map[string]int // by order
	fees     map[string]int
	seen     counts
}

func newGame(t *testing.T, seed uint64, seen counts) *game {
	g := &game{Rand: rand.New(rand.NewPCG(seed, 17)), t: t, received: counts{}, fees: counts{}, seen: seen}
	g.plan.cars = []car{{1, "first", 2}, {2, "second", 3}, {3, "second", 2}}
	g.Railway = rw.Start(t, rw.Options{Timetable: rw.Line(g.plan.lines()...), Now: rw.At("03-20 05:00")})
	return g
}

func (g *game) anyRide() rw.Ride {
	from := g.IntN(len(stops) - 1)
	ride := rw.Between(rw.Stations[stops[from]], rw.Stations[stops[from+1+g.IntN(len(stops)-1-from)]])
	return ride.In([]string{"first", "second", "second"}[g.IntN(3)])
}

// place sends a request for an order, which may be refused, and mostly pays for it.
func (g *game) place(path string, body rw.JSON) {
	answer := g.Window.Post(path, body)
	if answer.OK() && g.IntN(4) > 0 {
		g.payFor(rw.As[rw.Order](answer))
	}
}

// payFor does not ask how the order then stands: a waitlist request lapses at once if its class has gone.
func (g *game) payFor(order rw.Order) {
	g.received[order.ID] = rw.As[rw.Payment](g.Window.Post("/v1/orders/"+order.ID+"/payments", rw.JSON{"method": "cash"})).Amount
}

func (g *game) sell() { g.place("/v1/orders", rw.Tickets(g.anyRide().Party(1+g.IntN(3)/2)...)) }

func (g *game) wait() {
	ride := g.anyRide()
	choice := rw.JSON{"train": "G1011", "date": rw.D, "class": ride.Class}
	g.place("/v1/waitlist", rw.JSON{"from": ride.From, "to": ride.To, "passengers": []rw.Person{ride.Passenger}, "choices": []rw.JSON{choice}})
}

func (g *game) pay() {
	if at := slices.IndexFunc(g.orders, func(o rw.Order) bool { return slices.Contains(o.Actions, "pay") }); at >= 0 && g.IntN(2) == 0 {
		g.payFor(g.orders[at])
	}
}

func (g *game) refund() {
	for _, i := range g.Perm(len(g.orders)) {
		for _, ticket := range g.Window.Order(g.orders[i].ID).Tickets {
			if !slices.Contains(ticket.Actions, "refund") {
				continue
			}
			terms := g.Window.Refund(ticket.ID)
			require.Equal(g.t, ticket.Price, terms.Fee+terms.Refunded)
			require.Equal(g.t, ticket.Right.Cause != "", terms.Fee == 0)
			if g.fees[g.orders[i].ID] += terms.Fee; terms.Fee == 0 {
				g.seen["free refund"]++
			}
			return
		}
	}
}

// replan makes a change, unless it is refused, after which the run has a plan.
func (g *game) replan(action string, body any, next plan) bool {
	if !g.Operator.Post(g1011+"/"+action+"?dry_run=true", body).OK() {
		return false
	}
	for outcome, count := range change(g.t, g.Railway, action, body).Effect.Outcomes {
		g.seen[outcome] += count
	}
	g.t.Log(g.Clock.Now().Format(time.TimeOnly), action, body)
	g.plan, g.history = next, append(g.history, g.plan)
	return true
}

func (g *game) swap() {
	next := plan{}
	for _, number := range g.Perm(4)[:2+g.IntN(2)] {
		next.cars = append(next.cars, car{number + 1, []string{"first", "second", "second"}[g.IntN(3)], 1 + g.IntN(4)})
	}
	g.replan("consist", cars(next.lines()...), next)
}

func (g *game) withdraw() {
	next, c := g.plan, g.plan.cars[g.IntN(len(g.plan.cars))]
	name, body := fmt.Sprintf("%02d", c.number), rw.JSON{"car": c.number}
	if g.IntN(2) == 0 {
		name = c.seat(g.IntN(c.places))
		body = rw.JSON{"seat": name}
	}
	if slices.Contains(next.withdrawn, name) {
		next.withdrawn = slices.DeleteFunc(slices.Clone(next.withdrawn), func(other string) bool { return other == name })
		g.replan("reinstate", body, next)
		return
	}
	next.withdrawn = append(slices.Clone(next.withdrawn), name)
	g.replan("withdraw", body, next)
}

func (g *game) close() {
	var stations []string
	for range g.IntN(3) {
		// Later calls are drawn more often, as those on board are bound for them.
		stations = append(stations, rw.Stations[stops[max(g.IntN(len(stops)), g.IntN(len(stops)))]])
	}
	g.replan("calls", closed(stations...), g.plan)
}

func (g *game) retime() {
	g.replan("retime", rw.JSON{"minutes": []int{0, 0, 10, 35}[g.IntN(4)]}, g.plan)
}

func (g *game) undo() {
	if last := len(g.history) - 1; last >= 0 && g.replan("undo", nil, g.history[last]) {
		g.history = g.history[:last]
		g.seen["undo"]++
	}
}

func (g *game) passTime(to time.Time) {
	g.Clock.Set(to)
	require.NoError(g.t, g.App.Upkeep.Expire(g.t.Context(), func(int) bool { return true }))
	g.read()
}
