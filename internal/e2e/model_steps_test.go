package e2e

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"railpool/internal/e2e/railway"
)

var modelChannels = []string{"window", "agency", "web"}

// modelPick draws evenly, where rapid would favour the first of a list.
func modelPick[T any](t *rapid.T, label string, items ...T) (none T) {
	if len(items) == 0 {
		return none
	}
	return items[modelDie.Draw(t, label)*len(items)/1024]
}

var modelDie = rapid.Custom(func(t *rapid.T) (n int) {
	for range 10 {
		if n *= 2; rapid.Bool().Draw(t, "bit") {
			n++
		}
	}
	return n
})

// modelPickWhere draws one of the items that match, but now and then any, for the refusals.
func modelPickWhere[T any](t *rapid.T, label string, items []T, match func(T) bool) T {
	if modelPick(t, "any "+label, false, false, false, false, false, true) {
		return modelPick(t, label, items...)
	}
	return modelPick(t, label, slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !match(item) })...)
}

func (m *modelGame) anyRide(t *rapid.T) modelRide {
	calls := modelPick(t, "calls", [][2]int{{0, 3}, {0, 1}, {1, 2}, {2, 3}, {0, 2}, {1, 3}}...)
	return modelRide{modelPick(t, "run", m.runs...), calls[0], calls[1]}
}

// anyPlan draws one or two rides, each for one or two people, of whom some travel often or already have a hold.
func (m *modelGame) anyPlan(t *rapid.T) (tickets []*modelTicket, request []railway.Ride) {
	for range modelPick(t, "rides", 1, 1, 2) {
		ride, known := m.anyRide(t), m.regular
		held := slices.DeleteFunc(slices.Clone(m.tickets), func(t *modelTicket) bool { return t.state != "held" })
		if rival := modelPick(t, "rival", held...); rival != nil && modelPick(t, "bid against it", true, false) {
			ride, known = rival.modelRide, rival.person
		}
		for range modelPick(t, "party", 1, 1, 2) {
			person := modelPick(t, "person", railway.Adult(), railway.Adult(), known)
			tickets = append(tickets, &modelTicket{modelRide: ride, person: person, state: "held"})
			request = append(request, railway.Between(modelStations[ride.from], modelStations[ride.to]).By(ride.run.train).On(ride.run.date).For(person))
		}
	}
	return tickets, request
}

func (m *modelGame) anyPaidTicket(t *rapid.T) *modelTicket {
	paid := slices.DeleteFunc(slices.Clone(m.tickets), func(t *modelTicket) bool { return t.order.status != "paid" })
	return modelPickWhere(t, "ticket", paid, (*modelTicket).live)
}

func (m *modelGame) order(t *rapid.T) {
	channel := modelPick(t, "channel", modelChannels...)
	tickets, request := m.anyPlan(t)
	body, plan, code := railway.Tickets(request...), "main", m.refusal(tickets, channel)
	if modelPick(t, "has a backup", false, true) {
		var backup []*modelTicket
		if backup, body["backup"] = m.anyPlan(t); code == "sold_out" {
			tickets, plan, code = backup, "backup", m.refusal(backup, channel)
		}
	}
	hold, promoted := 45*time.Minute, modelPick(t, "promoted", false, false, false, true)
	if promoted {
		body["promotion"], code = "MODEL", cmp.Or(code, modelIf(m.usedUp(), "promotion_refused"))
	}
	if channel != "web" && modelPick(t, "group", false, false, true) {
		body["group"], hold = railway.JSON{"name": "Choir"}, 48*time.Hour
	}
	total := m.quote(tickets, promoted)
	wrong := modelExpect(t, body, "expected_total", total)
	if code = cmp.Or(code, wrong); code == "" {
		code = m.lastRefusal(tickets, channel, channel, fmt.Sprint(body))
	}
	answer := m.callers[channel].Post("/v1/orders", body)
	if !m.outcome("order "+plan, answer, code) {
		return
	}
	got := railway.As[railway.Order](answer)
	require.Equal(t, plan, got.Plan)
	m.oftenPay(t, m.place(got, &modelOrder{channel: channel, owner: channel, expires: m.holdUntil(tickets, channel, hold), total: total, promoted: promoted}, tickets))
}

// modelExpect often has a request name the sum that it expects, and now and then a wrong one. It returns the code for that.
func modelExpect(t *rapid.T, body railway.JSON, field string, sum int) string {
	off := modelPick(t, field, -1, -1, -1, -1, 0, 0, 0, 0, 0, 50)
	if off >= 0 {
		body[field] = sum + off
	}
	return modelIf(off > 0, "price_changed")
}

func (m *modelGame) oftenPay(t *rapid.T, o *modelOrder) {
	if o.status == "unpaid" && m.now.Before(o.expires) && modelPick(t, "pay at once", false, true, true) {
		m.callers[o.channel].Pay(o.id)
		m.pay(o)
	}
}

func (m *modelGame) payAtWindow(t *rapid.T) {
	o := modelPickWhere(t, "order", m.orders, func(o *modelOrder) bool { return o.status == "unpaid" })
	if o == nil {
		return
	}
	answer := m.Window.Post("/v1/orders/"+o.id+"/payments", railway.JSON{"method": "cash"})
	if m.outcome("pay", answer, modelIf(o.status != "unpaid", "order_closed")) {
		m.pay(o)
	}
}

func modelIf(refused bool, code string) string {
	if refused {
		return code
	}
	return ""
}

func (m *modelGame) cancel(t *rapid.T) {
	open := func(o *modelOrder) bool { return o.status == "unpaid" || slices.Contains(m.queue, o) }
	o := modelPickWhere(t, "order", m.orders, open)
	if o == nil {
		return
	}
	answer := m.callers[o.channel].Post("/v1/orders/"+o.id+"/cancel", nil)
	if m.outcome("cancel", answer, modelIf(!open(o) && o.status != "cancelled", "order_closed")) && open(o) {
		m.end(o, "cancelled")
	}
}

func (m *modelGame) refund(t *rapid.T) {
	ticket := m.anyPaidTicket(t)
	if ticket == nil {
		return
	}
	channel := modelPick(t, "channel", ticket.order.owner, "window")
	refused := m.stuck(ticket) || ticket.boarded || ticket.collected && channel != "window" || ticket.noRefund || m.band(ticket) == 4
	require.Equal(t, !refused, m.offers(channel, ticket, "refund"))
	body, fee := railway.JSON{}, m.refundFee(ticket, ticket.price)
	wrong := modelExpect(t, body, "expected_refund", ticket.price-fee)
	answer := m.callers[channel].Post("/v1/tickets/"+ticket.id+"/refund", body)
	if m.outcome("refund", answer, cmp.Or(modelIf(refused, "not_refundable"), wrong)) {
		require.Equal(t, railway.Terms{Fee: fee, Refunded: ticket.price - fee}, railway.As[railway.Terms](answer))
		ticket.state = "refunded"
		ticket.order.fees += fee
		ticket.order.refunded += ticket.price - fee
	}
}

// offers reports whether the server tells a caller that they can do something to a ticket.
func (m *modelGame) offers(channel string, ticket *modelTicket, action string) bool {
	return slices.Contains(m.callers[channel].Ticket(ticket.id).Actions, action)
}

func (m *modelGame) collect(t *rapid.T) {
	ticket := m.anyPaidTicket(t)
	if ticket == nil {
		return
	}
	answer := m.Kiosk.Post("/v1/kiosk/collect", ticket.person.Document(ticket.id))
	if m.outcome("collect", answer, cmp.Or(modelIf(m.stuck(ticket), "not_collectable"), modelIf(ticket.collected, "already_collected"))) {
		ticket.collected = true
	}
}

// board shows a ticket's code at the gate of its first call, mostly at a time when that is open.
func (m *modelGame) board(t *rapid.T) {
	// A code can be read only while its ticket is valid, so those of ended tickets are kept from earlier steps.
	for _, t := range m.tickets {
		if t.state == "issued" && t.code == "" {
			t.code = m.Window.Ticket(t.id).Code
		}
	}
	coded := slices.DeleteFunc(slices.Clone(m.tickets), func(t *modelTicket) bool { return t.code == "" })
	ticket := modelPickWhere(t, "ticket", coded, func(t *modelTicket) bool { return t.departs().Sub(m.now).Abs() <= 2*time.Hour })
	if ticket == nil {
		return
	}
	code := cmp.Or(
		modelIf(ticket.state == "refunded", "refunded"), modelIf(ticket.state == "changed" || ticket.run.cancelled, "not_valid"),
		modelIf(ticket.boarded, "already_boarded"), modelIf(ticket.departs().Sub(m.now) > 2*time.Hour, "too_early"), modelIf(m.band(ticket) == 4, "gone"),
	)
	body := railway.JSON{"station": modelStations[ticket.from], "code": ticket.code}
	if !m.outcome("board", m.Window.Post("/v1/boardings", body), code) {
		return
	}
	ticket.run.checked[ticket.from] = true
	// The passenger also boards each ticket on which they go on in another seat.
	for next := ticket; next != nil && !next.boarded; next = m.onward(next) {
		next.boarded = true
		for _, other := range m.tickets {
			if other.replaces == next && other.state == "held" {
				m.release(other.order, "cancelled")
			}
		}
	}
	require.True(t, m.followQueue(false), "a request that could be served is waiting")
}

func (m *modelGame) onward(t *modelTicket) *modelTicket {
	for _, next := range m.tickets {
		if next.person == t.person && next.run == t.run && next.from == t.to && next.state == "issued" {
			return next
		}
	}
	return nil
}

func (m *modelGame) change(t *rapid.T) {
	old := m.anyPaidTicket(t)
	if old == nil {
		return
	}
	channel, band := modelPick(t, "channel", old.order.owner, "window"), m.band(old)
	ride := modelRide{modelPick(t, "run", m.runs...), old.from, modelPick(t, "to", old.to, old.to, 3)}
	next := &modelTicket{modelRide: ride, person: old.person, state: "held", replaces: old, noRefund: band == 4, floor: min(band, 1) * 5}
	refused := m.stuck(old) || old.boarded || old.collected && channel != "window" || old.replaces != nil ||
		band == 4 && channel != "window" && !old.run.checked[old.from] || !m.now.Before(old.arrives())
	require.Equal(t, !refused, m.offers(channel, old, "change"))
	refused = refused || next.to != old.to && band > 1
	tickets := []*modelTicket{next}
	m.quote(tickets, false)
	next.changeFee = m.changeFee(old, next)
	body, due := railway.JSON{"train": ride.run.train, "date": ride.run.date, "to": modelStations[ride.to]}, next.price+next.changeFee-old.price
	wrong := cmp.Or(modelExpect(t, body, "expected_total", max(due, 0)), modelExpect(t, body, "expected_refund", max(-due, 0)))
	code := cmp.Or(modelIf(refused, "not_changeable"), m.refusal(tickets, channel), wrong)
	if code == "" {
		code = m.lastRefusal(tickets, channel, old.order.owner, fmt.Sprint(old.id, body))
	}
	answer := m.callers[channel].Post("/v1/tickets/"+old.id+"/change", body)
	if !m.outcome("change", answer, code) {
		return
	}
	o := &modelOrder{channel: channel, owner: old.order.owner, expires: m.holdUntil(tickets, channel, 45*time.Minute), total: max(due, 0)}
	if m.place(railway.As[railway.Order](answer), o, tickets); o.total == 0 {
		m.pay(o)
	}
	m.oftenPay(t, o)
}

func (m *modelGame) wait(t *rapid.T) {
	channel, first := modelPick(t, "channel", modelChannels...), m.anyRide(t)
	for tries := 0; tries < 4 && len(m.open(first, channel)) > 0; tries++ {
		first = m.anyRide(t) // mostly, people wait for what is sold out
	}
	o := &modelOrder{channel: channel, owner: channel, choices: []modelRide{first}, quoted: map[*modelRun]int{}}
	if second := modelPick(t, "second choice", first.run, first.run, first.run, m.runs[0], m.runs[1], m.runs[2]); second != first.run {
		o.choices = append(o.choices, modelRide{second, first.from, first.to})
	}
	for range modelPick(t, "party", 1, 1, 2) {
		o.party = append(o.party, railway.Adult())
	}
	o.party[0] = modelPick(t, "waiter", o.party[0], o.party[0], m.regular)
	if !m.now.Before(o.deadline()) {
		return
	}
	var choices []railway.JSON
	for _, c := range o.choices {
		choices = append(choices, railway.JSON{"train": c.run.train, "date": c.run.date, "class": "second"})
		o.quoted[c.run] = m.price(c)
		o.total = max(o.total, m.price(c)*len(o.party))
	}
	body := railway.JSON{"from": modelStations[first.from], "to": modelStations[first.to], "passengers": o.party, "choices": choices}
	answer := m.callers[channel].Post("/v1/waitlist", body)
	if m.outcome("wait", answer, m.waitRefusal(o, fmt.Sprint(body))) {
		o.expires = slices.MinFunc([]time.Time{m.now.Add(45 * time.Minute), o.deadline()}, time.Time.Compare)
		m.oftenPay(t, m.place(railway.As[railway.Order](answer), o, nil))
	}
}

// setQuota keeps the last seats that are free throughout, for a channel or for through rides.
func (m *modelGame) setQuota(t *rapid.T) {
	train, channel := modelPick(t, "train", "T1", "T2"), modelPick(t, "channel", "window", "agency", "web", "")
	places, hours := modelPick(t, "places", 1, 2), modelPick(t, "hours", 0, 2, 30)
	quota := railway.JSON{"class": "second", "places": places, "until_minutes": 60 * hours}
	if channel == "" {
		quota["from"], quota["to"] = "A", "D"
	} else {
		quota["channel"] = channel
	}
	m.Operator.Put("/v1/trains/"+train+"/quotas", railway.JSON{"quotas": []railway.JSON{quota}}).Is(http.StatusOK)
	for _, run := range m.runs {
		if free := m.free(modelRide{run, 0, 3}); run.train == train {
			run.kept, run.keptFor, run.keptUntil = free[max(0, len(free)-places):], channel, run.starts.Add(-time.Duration(hours)*time.Hour)
		}
	}
}

// seldomCancel cancels a run, though seldom, since it is the end of that run's part in the case.
func (m *modelGame) seldomCancel(t *rapid.T) {
	run := modelPick(t, "run", m.runs...)
	if modelPick(t, "cancel the run", true, false, false, false, false, false) {
		m.outcome("cancel run", m.Operator.Post("/v1/runs/"+run.date+"/"+run.train+"/cancel", nil), "")
		m.cancelRun(run)
		require.True(t, m.followQueue(false), "a request that could be served is waiting")
	}
}

func (m *modelGame) passTime(t *rapid.T) {
	ahead := max(20*time.Minute, m.runs[0].starts.Sub(m.now)/2)
	m.advance(modelPick(t, "time", 20*time.Minute, ahead.Truncate(time.Minute)))
}
