package main

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"railpool/bench/rig"

	"github.com/stretchr/testify/require"
)

func parseOrder(format string, args ...any) order {
	return decode[order](reply{Reply: rig.Reply{Body: fmt.Appendf(nil, format, args...)}})
}

// outlet has sold A, which was refunded, and after a deposit B, which was changed for the cheaper C.
func outlet() (*agency, map[string]*record, shownAccount) {
	const reference = "outlet/P"
	began := time.Now().Add(-time.Minute)
	second := func(n int) time.Time { return began.Add(time.Duration(n) * time.Second) }
	placed := func(id, status string, price int, replaces, refunds string) order {
		return parseOrder(`{"id":%q,"status":%q,"total":%d,"reference":%q,"refunds":[%s],
			"tickets":[{"id":"%[1]s1","price":%[3]d,"replaces":%[6]q,"passenger":{"name":"P"}}]}`, id, status, price, reference, refunds, replaces)
	}
	deposit := statementLine{"deposit", "", "bank", funds{500, 0}}
	a := &agency{name: "outlet", credit: 1000, rate: 250, deposits: []movement{{deposit, second(3)}}}
	records := map[string]*record{
		"A": {placed: placed("A", "unpaid", 1000, "", ""), cash: "PA", charged: 1000, chargedAt: second(1), refunded: new(900), refundAsked: second(2)},
		"B": {placed: placed("B", "unpaid", 1400, "", ""), cash: "PB", charged: 1400, chargedAt: second(4)},
		"C": {placed: placed("C", "paid", 1210, "B1", `{"amount":190}`), asked: second(5)},
		"D": {placed: placed("D", "unpaid", 100, "", "")},
	}
	closing := funds{-810, 30}
	return a, records, shownAccount{
		funds: closing, Credit: 1000, Available: 190,
		totals: statementTotals{Closing: closing, Deposits: 500, Payments: 2400, Refunds: 1090, Earned: 30},
		lines: []statementLine{
			{"payment", "A", reference, funds{-1000, 0}}, {"commission", "A", reference, funds{0, 25}},
			{"refund", "A", reference, funds{900, 0}}, {"commission_back", "A", reference, funds{0, -25}},
			deposit,
			{"payment", "B", reference, funds{-1400, 0}}, {"commission", "B", reference, funds{0, 35}},
			{"commission_back", "B", reference, funds{0, -35}}, {"commission", "C", reference, funds{0, 30}},
			{"refund", "C", reference, funds{190, 0}},
		},
	}
}

func TestTheCheckSeesEachWrongAccount(t *testing.T) {
	a, records, shown := outlet()
	require.NoError(t, a.check(a.movements(records, nil), shown))

	for name, spoil := range map[string]func(*shownAccount){
		"a balance one fen out":    func(s *shownAccount) { s.Balance++ },
		"a commission one fen out": func(s *shownAccount) { s.Commission-- },
		"more to spend":            func(s *shownAccount) { s.Available++ },
		"a wrong total":            func(s *shownAccount) { s.totals.Refunds++ },
		"a line lost":              func(s *shownAccount) { s.lines = s.lines[1:] },
		"a deposit booked twice":   func(s *shownAccount) { s.lines = append(s.lines, a.deposits[0].statementLine) },
		"a line of another order":  func(s *shownAccount) { s.lines[0].Order = "D" },
	} {
		wrong := shown
		wrong.lines = slices.Clone(shown.lines)
		spoil(&wrong)
		require.Error(t, a.check(a.movements(records, nil), wrong), name)
	}
}

func TestTheCheckSeesAnOverdraftThatWasLaterMadeGood(t *testing.T) {
	a, records, shown := outlet()
	a.deposits[0].at = records["B"].chargedAt.Add(time.Millisecond)
	require.ErrorContains(t, a.check(a.movements(records, nil), shown), "order B took its balance to -1500")
}

func TestOnlyDoubtExcusesAPaymentThatWasNotAcknowledged(t *testing.T) {
	a, records, shown := outlet()
	records["B"] = &record{placed: records["B"].placed}
	stored := map[string]order{"B": {Status: "paid"}}
	require.Error(t, a.check(a.movements(records, stored), shown))
	records["B"].doubt = true
	require.NoError(t, a.check(a.movements(records, stored), shown))
}
