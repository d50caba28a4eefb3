package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"time"
)

// story is what one passenger does, from the order on.
type story struct {
	site    *site
	ctx     context.Context
	random  *rand.Rand
	name    string // and passport number
	token   string
	agency  *agency  // nil unless the order is paid on account
	through []string // the nodes to ask; nil for all
	turn    int      // chooses the node to ask first; 0 for any
	steps   int
}

func (s *site) newStory(ctx context.Context, random *rand.Rand) *story {
	return &story{site: s, ctx: ctx, random: random, name: fmt.Sprintf("P%07d", s.crowd.people.Add(1)), token: s.keys["window"]}
}

func (st *story) chance(percent int) bool { return st.random.IntN(100) < percent }

func (st *story) passenger() object {
	return object{"name": st.name, "id_type": "passport", "id_number": st.name}
}

func (st *story) ride(train, date int, from, to string) object {
	return object{"tickets": []object{st.ticket(train, date, from, to)}}
}

func (st *story) ticket(train, date int, from, to string) object {
	return object{"train": trainName(train), "date": day(date), "from": from, "to": to, "class": "second", "passenger": st.passenger()}
}

func drawRide(random *rand.Rand) (from, to string) {
	first := random.IntN(len(stations) - 1)
	return stations[first], stations[first+1+random.IntN(len(stations)-1-first)]
}

func (st *story) tell(trains int) {
	if st.chance(15) {
		st.token = st.site.keys["agency"]
	}
	from, to := drawRide(st.random)
	if st.chance(12) {
		st.wait(from, to)
		return
	}
	ride := st.ride(st.random.IntN(trains), st.random.IntN(2), from, to)
	request := ride
	if st.chance(25) {
		request = st.visitAgency(ride)
	}
	r := st.place("order", "/v1/orders", request)
	switch {
	case r != nil && st.chance(12):
		st.race(r, ride)
	case r == nil || st.chance(15): // it is left to expire
	case st.chance(20):
		st.cancel(r)
	case st.pay(r):
		st.use(r, trains)
	}
}

// do sends a request under a new key, and now and then repeats it once it has been granted.
// A refusal must have one of the expected codes.
func (st *story) do(operation, path string, body any, expected ...string) reply {
	st.steps++
	r := post(st.token, path, fmt.Sprint(st.name, "-", st.steps), body)
	answer := st.site.insistFrom(st.ctx, st.turn, r, st.through...)
	if !answer.ok() {
		if !slices.Contains(expected, answer.code()) {
			st.site.complain("%s %s for %s: %v", operation, path, st.name, answer)
		}
		return answer
	}
	st.site.crowd.update(func() { st.site.crowd.granted[operation]++ })
	if st.through == nil && st.chance(10) {
		type gist struct {
			ID            string
			Fee, Refunded int
		}
		if again := st.site.insist(st.ctx, r); !again.ok() || decode[gist](again) != decode[gist](answer) {
			st.site.complain("%s %s was answered %v, and its repeat %v", operation, path, answer, again)
		}
	}
	return answer
}

// place makes an order of any kind, and returns nil if it is refused.
func (st *story) place(operation, path string, body any) (r *record) {
	refusals := append([]string{"sold_out", "limit_reached"}, st.site.refusals...)
	answer, crowd := st.do(operation, path, body, refusals...), &st.site.crowd
	crowd.update(func() {
		if answer.ok() {
			r = &record{placed: decode[order](answer), asked: answer.asked}
			crowd.records[r.placed.ID] = r
		} else if answer.doubt {
			crowd.doubted[st.name] = true
		}
	})
	return r
}

// on is do for a request about a recorded order.
func (st *story) on(r *record, operation, path string, body any, expected ...string) reply {
	answer := st.do(operation, path, body, expected...)
	r.doubt = r.doubt || answer.doubt && !answer.ok()
	return answer
}

func (st *story) read(r *record) order {
	return decode[order](st.site.insist(st.ctx, get(st.token, "/v1/orders/"+r.placed.ID)))
}

func (st *story) cancel(r *record) {
	r.cancelled = st.on(r, "cancel", "/v1/orders/"+r.placed.ID+"/cancel", nil, "order_closed").ok()
}

func (st *story) payCash(r *record) bool { return st.payAtOnce(r, "pay cash", "cash").ok() }

// payAtOnce pays by a method that needs no gateway.
func (st *story) payAtOnce(r *record, operation, method string, expected ...string) reply {
	answer := st.on(r, operation, "/v1/orders/"+r.placed.ID+"/payments", object{"method": method}, append(expected, "order_closed")...)
	if answer.ok() {
		made := decode[payment](answer)
		r.cash, r.charged, r.chargedAt = made.ID, made.Amount, time.Now()
	}
	return answer
}

// pay reports whether the order is soon seen to be paid. One whose callback is dropped is not.
func (st *story) pay(r *record) bool {
	if st.agency != nil {
		return st.payOnAccount(r)
	}
	path := "/v1/orders/" + r.placed.ID + "/payments"
	if st.token == st.site.keys["window"] && st.chance(60) {
		return st.payCash(r)
	}
	gateway := st.site.gateways[0]
	if st.chance(30) { // the others' RSA is dear
		gateway = st.site.gateways[1+st.random.IntN(2)]
	}
	device := []string{"desktop", "mobile"}[st.random.IntN(2)]
	answer := st.on(r, "pay by "+gateway.Method, path, object{"method": gateway.Method, "device": device}, "order_closed")
	if !answer.ok() {
		return false
	}
	if st.chance(10) {
		st.cancel(r) // the money that follows is late, unless the gateway has closed the page by then
	}
	started := decode[payment](answer)
	if _, err := gateway.Pay(started.URL + started.QR); err != nil {
		return false
	}
	r.online = true
	status := "unpaid"
	for try := 0; status == "unpaid" && try < 3 && pause(st.ctx, 200*time.Millisecond); try++ {
		status = st.read(r).Status
	}
	return status == "paid"
}

// race has another buyer hold the same ride for the same passenger. Both then pay at once, and one must lose.
func (st *story) race(first *record, ride object) {
	rival := &story{site: st.site, ctx: st.ctx, random: rand.New(rand.NewPCG(st.random.Uint64(), 0)), name: st.name, token: st.site.keys["window"], steps: 100}
	if st.token == rival.token {
		rival.token = st.site.keys["agency"]
	}
	second := rival.place("rival order", "/v1/orders", ride)
	if second == nil {
		return
	}
	first.rival, second.rival = second, first
	var paying sync.WaitGroup
	paying.Go(func() { rival.pay(second) })
	st.pay(first)
	paying.Wait()
}

// use collects, boards with, refunds or changes a paid ticket, or keeps it.
func (st *story) use(r *record, trains int) {
	ticket := r.placed.Tickets[0].ID
	if st.token == st.site.keys["window"] && st.chance(30) {
		r.collected = st.on(r, "collect", "/v1/kiosk/collect", object{"id_type": "passport", "id_number": st.name, "ticket": ticket}).ok()
	}
	switch {
	case st.chance(35):
		st.travel(r)
	case st.chance(45):
		st.refund(r, ticket)
	case st.chance(50):
		r.change = st.place("change", "/v1/tickets/"+ticket+"/change", object{"train": trainName(st.random.IntN(trains)), "date": day(st.random.IntN(2))})
		if r.change != nil && r.change.placed.Status == "unpaid" && st.chance(80) {
			st.pay(r.change)
		}
	}
}

func (st *story) refund(r *record, ticket string) {
	quoted := decode[struct{ Refunded int }](st.site.insist(st.ctx, get(st.token, "/v1/tickets/"+ticket+"/refund")))
	r.noteRefund(st.on(r, "refund", "/v1/tickets/"+ticket+"/refund", object{"expected_refund": quoted.Refunded}))
}

// wait queues for first class, and then withdraws or, if served, frees the seat for the next in line.
func (st *story) wait(from, to string) {
	choices := []object{{"train": trainName(0), "date": day(0), "class": "first"}}
	r := st.place("wait", "/v1/waitlist", object{"from": from, "to": to, "passengers": []object{st.passenger()}, "choices": choices})
	if r == nil || !st.pay(r) || !pause(st.ctx, time.Duration(st.random.IntN(300))*time.Millisecond) {
		return
	}
	if st.cancel(r); !r.cancelled {
		if served := st.read(r); len(served.Tickets) == 1 {
			st.refund(r, served.Tickets[0].ID)
		} else {
			st.site.complain("order %s can be neither withdrawn nor used: %+v", r.placed.ID, served)
		}
	}
}
