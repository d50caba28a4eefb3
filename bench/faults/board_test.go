package main

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestTheCheckSeesEachWrongBoarding(t *testing.T) {
	in, out := opening, opening.Add(time.Minute)
	line := func(status string, p passage) orderLine { return orderLine{ID: "T", Status: status, passage: p} }
	unused, boarded := line("issued", passage{}), line("issued", passage{Boarding: "boarded", BoardedAt: in})
	alighted, once := line("issued", passage{"alighted", in, out}), []orderLine{boarded}
	check := func(told record, stored orderLine) string {
		told.placed = order{Status: "paid", Tickets: []orderLine{unused}}
		told.doubt = true // which must excuse nothing about a scan
		return told.contradiction(order{Status: "paid", Tickets: []orderLine{stored}}, nil, false)
	}
	require.Empty(t, check(record{}, unused))
	require.Empty(t, check(record{admissions: once}, boarded))
	require.Empty(t, check(record{admissions: once, alighted: out}, alighted))

	for name, wrong := range map[string]string{
		"admitted twice":          check(record{admissions: []orderLine{boarded, boarded}}, boarded),
		"another ticket admitted": check(record{admissions: []orderLine{{ID: "U", passage: boarded.passage}}}, boarded),
		"the scan lost":           check(record{admissions: once}, unused),
		"the scan made again":     check(record{admissions: once}, line("issued", passage{Boarding: "boarded", BoardedAt: out})),
		"a scan never granted":    check(record{}, boarded),
		"boarded and refunded":    check(record{admissions: once}, line("refunded", boarded.passage)),
		"the exit lost":           check(record{admissions: once, alighted: out}, boarded),
		"an exit never granted":   check(record{admissions: once}, alighted),
	} {
		require.NotEmpty(t, wrong, name)
	}
}

func TestTheCheckSeesAScanLostInAReplan(t *testing.T) {
	on := func(train string, p passage) order {
		return order{Tickets: []orderLine{{Train: train, Status: "issued", passage: p}}}
	}
	scanned := passage{Boarding: "boarded", BoardedAt: opening}
	told := record{placed: on("G1", passage{}), admissions: on("G1", scanned).Tickets}
	require.Empty(t, told.replanContradiction(on("G1", scanned)))
	require.Empty(t, told.replanContradiction(on("G2", passage{})))
	require.NotEmpty(t, told.replanContradiction(on("G1", passage{})), "the scan lost")
	require.NotEmpty(t, told.replanContradiction(on("G2", scanned)), "boarded on the train to which it was rebooked")
}
