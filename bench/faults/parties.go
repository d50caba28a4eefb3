package main

import (
	"context"
	"fmt"
	"sync"
	"time"
)

const (
	largestParty = 9
	fillers      = 4 // for each run
	// fullAfter is how many refusals tell a filler that the run is full enough.
	fullAfter = 4
)

// startParties fills some runs, and then has buyers order, pay, board and refund on them until they are sent home.
func (s *site) startParties(ctx context.Context, runs []*knownRun) {
	// Whoever takes a paid order from here is the only one to touch its record.
	paid := make(chan *record, len(runs)*s.timetable.seats)
	keep := func(r *record) {
		select {
		case paid <- r:
		default:
		}
	}
	var filling sync.WaitGroup
	for i := range fillers * len(runs) {
		random := s.trial.random(fmt.Sprint("filler", i))
		filling.Go(func() {
			for refusals := 0; refusals < fullAfter; {
				st := s.newStory(ctx, random)
				if r := st.orderParty(runs[i/fillers], largestParty); r == nil {
					refusals++
				} else if st.payCash(r) {
					keep(r)
				}
			}
		})
	}
	filling.Wait()
	for i := range either(s.trial, 12, 4) {
		random := s.trial.random(fmt.Sprint("buyer", i))
		s.crowd.buyers.Go(func() {
			for !s.crowd.leaving.Load() && pause(ctx, time.Duration(random.Int64N(int64(2*rest)))) {
				st := s.newStory(ctx, random)
				if st.chance(25) {
					st.refundAny(paid)
				} else if st.chance(20) {
					st.boardAny(paid)
				} else if r := st.orderParty(runs[random.IntN(len(runs))], 3); r != nil && st.chance(85) && st.pay(r) {
					keep(r)
				}
			}
		})
	}
}

// orderParty orders any ride on a run for the story's passenger and some companions.
func (st *story) orderParty(run *knownRun, most int) *record {
	from, to := drawRide(st.random)
	tickets := make([]object, 1+st.random.IntN(most))
	for i := range tickets {
		who := st
		if i > 0 {
			who = st.site.newStory(st.ctx, st.random)
		}
		tickets[i] = who.ticket(run.train, run.date, from, to)
	}
	return st.place("order", "/v1/orders", object{"tickets": tickets})
}

// refundAny refunds the first ticket of an earlier order, unless the railway has done so. It takes any terms, as a replan may alter them.
func (st *story) refundAny(paid <-chan *record) {
	select {
	case r := <-paid:
		r.noteRefund(st.on(r, "refund", "/v1/tickets/"+r.placed.Tickets[0].ID+"/refund", nil, "not_refundable"))
	default:
	}
}

// boardAny takes the first ticket of an earlier order to a gate, which refuses it if a replan has refunded or displaced it.
func (st *story) boardAny(paid <-chan *record) {
	select {
	case r := <-paid:
		ticket, holder := r.placed.Tickets[0], st.beside(0)
		holder.name = ticket.Passenger.Name
		if code := st.code(ticket.ID); code != "" {
			answer := holder.scan("board", "/v1/boardings", ticket.From, code, "refunded", "not_valid")
			r.admit(answer)
			r.scanInDoubt = answer.doubt && !answer.ok()
		}
	default:
	}
}
