package e2e

import (
	"cmp"
	"context"
	"flag"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"railpool/internal/e2e/railway"
)

// TestAgainstModel plays random requests to the program and to modelWorld, which must agree.
// For a longer search: go test ./internal/e2e -run TestAgainstModel -rapid.checks 200 -rapid.seed 0
func TestAgainstModel(t *testing.T) {
	defaults := map[string]string{"rapid.seed": "1", "rapid.checks": "5", "rapid.nofailfile": "true"}
	flag.Visit(func(given *flag.Flag) { delete(defaults, given.Name) })
	for name, value := range defaults {
		require.NoError(t, flag.Set(name, value))
	}
	seen := map[string]int{}
	rapid.Check(t, func(rt *rapid.T) {
		m := startModelGame(modelT{t, rt}, railway.At(modelPick(rt, "start", "03-11 12:00:20", "03-17 23:00:20", "03-19 06:00:20", "03-20 05:30:20")), seen)
		steps := []func(*rapid.T){
			m.order, m.order, m.order, m.order, m.payAtWindow, m.cancel, m.refund, m.refund,
			m.collect, m.board, m.board, m.change, m.change, m.wait, m.wait, m.wait, m.setQuota, m.seldomCancel, m.passTime, m.movePrices, m.drop,
		}
		for range 120 {
			modelPick(rt, "step", steps...)(rt)
			require.True(rt, m.followQueue(true), "a request that could be served is waiting")
			m.compareOrders(false)
			m.compareSearch(m.anyRide(rt), modelPick(rt, "searcher", modelChannels...))
			m.advance(time.Minute)
		}
		m.compareOrders(true)
		m.SalesAgree()
	})
	t.Log(seen)
	if defaults["rapid.seed"] == "" {
		return // only the fixed seed is known to reach every outcome
	}
	for _, outcome := range []string{
		"order main: ok", "order main: sold_out", "order main: journey_conflict", "order backup: ok", "pay: ok", "cancel: ok", "expired",
		"refund: ok", "refund: not_refundable", "collect: ok", "change: ok", "change: not_changeable", "served", "served past another", "held back",
		"outbid", "order main: price_changed", "refund: price_changed", "cancel run: ok", "wait: journey_conflict",
		"board: ok", "board: already_boarded", "board: too_early", "order main: promotion_refused", "drop: ok", "price moved",
	} {
		require.Positive(t, seen[outcome], "no case came to %q", outcome)
	}
}

// modelT sends the harness's failures to rapid, and ends each case's railway with that case.
type modelT struct {
	testing.TB
	rapid *rapid.T
}

func (t modelT) Errorf(format string, args ...any) { t.rapid.Errorf(format, args...) }
func (t modelT) Logf(format string, args ...any)   { t.rapid.Logf(format, args...) }
func (t modelT) FailNow()                          { t.rapid.FailNow() }
func (t modelT) Failed() bool                      { return t.rapid.Failed() }
func (t modelT) Cleanup(f func())                  { t.rapid.Cleanup(f) }
func (t modelT) Context() context.Context          { return t.rapid.Context() }

// modelGame is one case: a railway, and the model of it.
type modelGame struct {
	*railway.Railway
	*modelWorld
	t        modelT
	callers  map[string]*railway.Caller // by channel
	regular  railway.Person
	compared map[*modelOrder]modelSummary // what each order was when last compared
	seen     map[string]int
}

func startModelGame(t modelT, now time.Time, seen map[string]int) *modelGame {
	r := railway.Start(t, railway.Options{Timetable: modelTimetable, Now: now})
	r.Operator.Put("/v1/promotions/MODEL", railway.JSON{"percent": 10, "limit": modelUses}).Is(http.StatusOK)
	return &modelGame{
		Railway: r, modelWorld: newModelWorld(now), t: t, regular: railway.Adult(), compared: map[*modelOrder]modelSummary{}, seen: seen,
		callers: map[string]*railway.Caller{"window": r.Window, "agency": r.Agency, "web": r.Passenger()},
	}
}

// outcome requires a refusal with a code, or success if there is none, and reports which.
func (m *modelGame) outcome(what string, answer *railway.Answer, code string) (ok bool) {
	m.t.Logf("%s %s", m.now.Format(time.DateTime), answer)
	m.seen[what+": "+cmp.Or(code, "ok")]++
	require.Equal(m.t, code, answer.Problem().Code, what)
	return code == ""
}

// place adds a new order to the model.
func (m *modelGame) place(got railway.Order, o *modelOrder, tickets []*modelTicket) *modelOrder {
	o.id, o.status = got.ID, "unpaid"
	m.orders = append(m.orders, o)
	if got.Status == "unpaid" {
		require.WithinDuration(m.t, o.expires, got.ExpiresAt, 0)
	}
	m.seat(got, o, tickets)
	return o
}

// seat learns the seats of an order's tickets, each of which must have been open to it.
func (m *modelGame) seat(got railway.Order, o *modelOrder, tickets []*modelTicket) {
	require.Len(m.t, got.Tickets, len(tickets))
	for i, t := range tickets {
		t.id, t.seat, t.order = got.Tickets[i].ID, got.Tickets[i].Seat, o
		require.Contains(m.t, m.open(t.modelRide, o.channel), t.seat)
		require.Equal(m.t, t.price, got.Tickets[i].Price)
		if t.price > t.fare() {
			m.seen["price moved"]++
		}
		m.tickets, o.tickets = append(m.tickets, t), append(o.tickets, t)
	}
}

// followQueue learns whom the waitlist has served, and reports whether nobody is left who
// could be. If seats came free in one step, nobody may have been passed over for someone behind.
func (m *modelGame) followQueue(oneStep bool) (settled bool) {
	positions := map[*modelOrder]int{}
	// A request that is served can release rival holds, whose seats can then go to requests ahead of it.
	states := map[*modelOrder]railway.Waiting{}
	for _, o := range m.queue {
		states[o] = m.Window.Waiting(o.id)
		if states[o].Status == "served" && m.outbid(o.ticketsFor(o.choices[o.given(states[o].Order)])) > 0 {
			oneStep = false
		}
	}
	for _, o := range slices.Clone(m.queue) {
		got := states[o]
		if got.Status == "served" {
			m.serve(o, got.Order)
			continue
		}
		require.Equal(m.t, "waiting", got.Status)
		// The regular traveller may also have been served from another run's queue.
		require.False(m.t, oneStep && o.party[0] != m.regular && m.servable(o), "request %s was passed over", o.id)
		positions[o] = got.Position
	}
	for o, position := range positions {
		require.True(m.t, !oneStep || position == m.position(o), "request %s is at %d, not %d", o.id, position, m.position(o))
	}
	return !slices.ContainsFunc(m.queue, m.servable)
}

// given returns the index of the choice that a served request got.
func (o *modelOrder) given(got railway.Order) int {
	return slices.IndexFunc(o.choices, func(c modelRide) bool {
		return c.departs().Equal(got.Tickets[0].Departs) && c.run.train == got.Tickets[0].Train
	})
}

func (m *modelGame) serve(o *modelOrder, got railway.Order) {
	at := o.given(got)
	tickets := o.ticketsFor(o.choices[at])
	clash, _ := m.clash(tickets, o.owner)
	require.False(m.t, clash || m.now.After(o.choices[at].lastWait()), "request %s should not have been served", o.id)
	if m.seen["served"]++; m.position(o) > 1 {
		m.seen["served past another"]++
	}
	// The load at that moment depends on who else was served in the same step.
	var prices []int
	for taken := range len(modelSeats) {
		prices = append(prices, min(m.priceAt(o.choices[at], taken), o.quoted[o.choices[at].run]))
	}
	require.Contains(m.t, prices, got.Tickets[0].Price)
	for _, t := range tickets {
		t.price = got.Tickets[0].Price
	}
	m.seat(got, o, tickets)
	m.leaveQueue(o)
	o.refunded = o.total - len(o.party)*tickets[0].price
}

// advance moves both clocks on, stopping whenever something is due.
func (m *modelGame) advance(by time.Duration) {
	for end := m.now.Add(by); m.now.Before(end); {
		next, before := end, m.now
		for _, o := range m.orders {
			if at, ends := m.due(o); ends && at.Before(next) {
				next = at
			}
		}
		for _, run := range m.runs {
			if run.keptUntil.After(before) && run.keptUntil.Before(next) {
				next = run.keptUntil
			}
		}
		m.now = next
		m.Clock.Set(next)
		m.expire(slices.ContainsFunc(m.runs, func(run *modelRun) bool { return run.keptUntil.Equal(next) }))
	}
}

func (m *modelGame) expire(quotaEnds bool) {
	expired := 0
	for _, o := range m.orders {
		if at, ends := m.due(o); ends && !at.After(m.now) {
			m.end(o, "expired")
			m.seen["expired"]++
			expired++
		}
	}
	// The program's own sweep would do this within a moment.
	require.NoError(m.t, m.App.Upkeep.Expire(m.t.Context(), func(int) bool { return true }))
	if expired > 1 || quotaEnds {
		m.Eventually("the waitlist is served", func() bool { return m.followQueue(false) })
	} else if expired == 1 {
		m.followQueue(true)
	}
}

// modelSummary is what the program and the model must agree on for an order.
type modelSummary struct {
	Status, Tickets       string
	Total, Fees, Refunded int
	Outbid                bool
}

// compareOrders compares the orders that the model has changed, or all of them.
func (m *modelGame) compareOrders(all bool) {
	for _, o := range m.orders {
		want := modelSummary{o.status, "", o.total, o.fees, o.refunded, o.outbid}
		for _, t := range o.tickets {
			want.Tickets += t.seat + " " + t.state + ";"
		}
		if !all && m.compared[o] == want {
			continue
		}
		order := m.Window.Order(o.id)
		got := modelSummary{order.Status, "", order.Total, order.Fees, order.Refunded(), order.Outbid}
		for _, t := range order.Tickets {
			got.Tickets += t.Seat + " " + t.Status + ";"
		}
		require.Equal(m.t, want, got, "order %s", o.id)
		if m.compared[o] = want; o.outbid {
			m.seen["outbid"]++
		}
	}
}

// compareSearch compares the counts of every train between a ride's stations on its date.
func (m *modelGame) compareSearch(ride modelRide, channel string) {
	date := ride.run.date
	answer := m.callers[channel].Get("/v1/availability", "date", date, "from", modelStations[ride.from], "to", modelStations[ride.to], "channel", channel)
	shown := map[string]railway.Class{}
	for _, offer := range railway.As[struct{ Trains []railway.Offer }](answer).Trains {
		shown[offer.Train] = offer.Classes[0]
	}
	for _, ride.run = range m.runs {
		got, open := shown[ride.run.train], len(m.open(ride, channel))
		switch {
		case ride.run.date != date:
		case !m.onSale(ride, channel):
			require.Zero(m.t, got.Remaining, "%s", answer)
		default:
			require.Equal(m.t, railway.Class{Class: "second", Price: m.price(ride), Remaining: open, HeldBack: len(m.free(ride)) - open}, got, "%s", answer)
			m.seen["held back"] += got.HeldBack
		}
	}
}
