package main

import (
	"math/rand/v2"
	"sync"
	"time"
)

const (
	// boardingOpens lets a ticket for any day of the timetable through the gates at once.
	boardingOpens = "2400h"
	// refundLead is the most by which a refund sets out before the scans that it races. With none it would hardly ever win.
	refundLead = 10 * time.Millisecond
)

// passage is what a ticket says of its passenger's way through the gates.
type passage struct {
	Boarding   string
	BoardedAt  time.Time `json:"boarded_at"`
	AlightedAt time.Time `json:"alighted_at"`
}

func (p passage) equal(other passage) bool {
	return p.Boarding == other.Boarding && p.BoardedAt.Equal(other.BoardedAt) && p.AlightedAt.Equal(other.AlightedAt)
}

// travel takes a paid ticket through a gate, alone or in a race, and sometimes out again.
func (st *story) travel(r *record) {
	ticket := r.placed.Tickets[0]
	code := st.code(ticket.ID)
	if st.chance(40) {
		st.crush(r, code)
	} else {
		r.admit(st.beside(1).scan("board", "/v1/boardings", ticket.From, code))
	}
	if len(r.admissions) > 0 && st.chance(40) {
		if answer := st.beside(0).scan("alight", "/v1/exits", ticket.To, code); answer.ok() {
			r.alighted = decode[passage](answer).AlightedAt
		}
	}
}

func (st *story) code(ticket string) string {
	return decode[struct{ Code string }](st.site.insist(st.ctx, get(st.token, "/v1/tickets/"+ticket))).Code
}

// beside returns the nth of some stories about the same passenger that can be told at once, each with keys of its own.
func (st *story) beside(n int) *story {
	other := *st
	other.random, other.steps = rand.New(rand.NewPCG(st.random.Uint64(), 0)), 200+10*n
	return &other
}

// scan shows a gate either the ticket's code or the passenger's passport.
func (st *story) scan(operation, path, station, code string, expected ...string) reply {
	st.token = st.site.keys["gate"]
	if st.chance(50) {
		return st.do(operation+" by code", path, object{"station": station, "code": code}, expected...)
	}
	return st.do(operation+" by ID", path, object{"station": station, "id_type": "passport", "id_number": st.name}, expected...)
}

func (r *record) admit(answer reply) {
	if answer.ok() {
		r.admissions = append(r.admissions, decode[orderLine](answer))
	}
}

// crush sends several scans, and half the time a refund, to different nodes at once. One of them must win.
// A refusal leaves no doubt here, as an earlier try that is still on its way can only meet the same winner.
func (st *story) crush(r *record, code string) {
	ticket, scans := r.placed.Tickets[0], make([]reply, 2+st.random.IntN(3))
	first := 1 + st.random.IntN(len(st.site.addresses))
	lead := time.Duration(st.random.Int64N(int64(refundLead)))
	var racing sync.WaitGroup
	for i := range scans {
		gate := st.beside(1 + i)
		gate.turn = first + 1 + i
		racing.Go(func() {
			pause(st.ctx, lead)
			scans[i] = gate.scan("race to board", "/v1/boardings", ticket.From, code, "already_boarded", "refunded")
		})
	}
	if st.chance(50) {
		buyer := st.beside(1 + len(scans))
		buyer.turn = first
		r.noteRefund(buyer.do("race to refund", "/v1/tickets/"+ticket.ID+"/refund", nil, "not_refundable"))
	}
	racing.Wait()
	for _, answer := range scans {
		r.admit(answer)
	}
	if len(r.admissions) == 0 && r.refunded == nil {
		st.site.complain("nothing won the race for ticket %s: %v", ticket.ID, scans)
	}
}

// wrongPassage says how a ticket as it stands differs from what the gates were told, or returns "".
func (r *record) wrongPassage(t orderLine) string {
	var told passage
	if len(r.admissions) > 0 {
		told = passage{"boarded", r.admissions[0].BoardedAt, r.alighted}
	}
	if !r.alighted.IsZero() {
		told.Boarding = "alighted"
	}
	switch {
	case len(r.admissions) > 1:
		return "a ticket was admitted twice"
	case len(r.admissions) == 1 && r.admissions[0].ID != t.ID:
		return "a gate admitted another ticket"
	case t.Boarding != "" && t.Status != "issued":
		return "a ticket has both boarded and been given up"
	case !t.equal(told):
		return "a scan is lost, or was granted to nobody"
	}
	return ""
}

// wrongReplannedPassage is wrongPassage for a ticket that the railway may have moved. One that it rebooks must board again.
func (r *record) wrongReplannedPassage(t orderLine) string {
	var told passage
	if len(r.admissions) > 0 && r.admissions[0].Train == t.Train && r.admissions[0].Date == t.Date {
		told = r.admissions[0].passage
	}
	if t.Status == "issued" && !r.scanInDoubt && !t.equal(told) {
		return "a scan is lost, or was granted to nobody"
	}
	return ""
}
