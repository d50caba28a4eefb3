package main

import (
	"cmp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"railpool/bench/rig"
)

func edited[T any](text string, replacements ...string) T {
	return decode[T](reply{Reply: rig.Reply{Body: []byte(strings.NewReplacer(replacements...).Replace(text))}})
}

func TestTheCheckSeesEachWrongRun(t *testing.T) {
	const (
		ride  = `"status":"issued","class":"second","from":"A","to":"B","departs":"2027-03-13T08:15:00+08:00","arrives":"2027-03-13T09:10:00+08:00"`
		entry = `{"what":"retimed by +10 min"}`
		run   = `{"calls":[{"delay_minutes":10}],"actions":[` + entry + `]}`
	)
	seated, displaced := edited[orderLine](`{"seat":"02-01A",`+ride+`}`), edited[orderLine](`{"displaced":true,`+ride+`}`)
	check := func(spoil func(*runState)) error {
		s := runState{
			known: &knownRun{runPlan: runPlan{delay: 10}, log: []string{"retimed"}}, shown: edited[shownRun](run),
			places: map[string]string{"02-01A": "second"}, tickets: []orderLine{seated, displaced},
		}
		spoil(&s)
		return cmp.Or(s.checkTickets(), s.checkPlaces(), s.checkPlan())
	}
	require.NoError(t, check(func(*runState) {}))
	for _, c := range []struct {
		complaint string
		spoil     func(*runState)
	}{
		{"the log has", func(s *runState) { s.shown = edited[shownRun](run, entry, entry+","+entry) }},
		{"the log has", func(s *runState) { s.shown.Actions = nil }},
		{"its plan should be", func(s *runState) { s.shown.Withdrawn = []int{2} }},
		{"cancelled run", func(s *runState) { s.known.cancelled = true }},
		{"closed call", func(s *runState) { s.known.closed = []string{"B"} }},
		{"delay", func(s *runState) { s.known.delay = 45 }},
		{"no such place", func(s *runState) { s.places = nil }},
		{"shared", func(s *runState) { s.tickets[1] = seated }},
		{"there is room", func(s *runState) { s.places["01-01A"] = "first" }},
	} {
		require.ErrorContains(t, check(c.spoil), c.complaint)
	}
}

func TestTheCheckSeesMoneyLostInAReplan(t *testing.T) {
	const (
		refund    = `{"amount":100}`
		cancelled = `{"status":"paid","tickets":[{"id":"T","price":100,"status":"refunded","reason":"train_cancelled"}],` +
			`"payments":[{"id":"P1","status":"received","amount":100}],"refunds":[` + refund + `]}`
	)
	told := record{placed: edited[order](cancelled), cash: "P1"}
	require.Empty(t, told.replanContradiction(edited[order](cancelled)))
	for name, wrong := range map[string]order{
		"not refunded":         edited[order](cancelled, refund, ""),
		"refunded twice":       edited[order](cancelled, refund, refund+","+refund),
		"refunded and valid":   edited[order](cancelled, `"refunded"`, `"issued"`),
		"refunded for nothing": edited[order](cancelled, "train_cancelled", "refund"),
		"dearer":               edited[order](cancelled, `"price":100`, `"price":101`),
	} {
		require.NotEmpty(t, told.replanContradiction(wrong), name)
	}
}
