package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"
)

// funds is what the railway owes an agency, or a change in that.
type funds struct{ Balance, Commission int }

type statementLine struct {
	Kind, Order, Reference string
	funds
}

// statementTotals is a statement without its lines.
type statementTotals struct {
	Opening, Closing                         funds
	Deposits, Withdrawals, Payments, Refunds int
	Earned                                   int `json:"commission_earned"`
	PaidOut                                  int `json:"commission_paid"`
}

// shownAccount is all that the railway says of an agency's money.
type shownAccount struct {
	funds
	Credit, Available int
	totals            statementTotals
	lines             []statementLine
}

// movement is a line that an agency's statement must have. Money that comes in is dated when it was first asked for,
// and money that goes out when that was acknowledged, so the true balance was never above the one that they add up to.
type movement struct {
	statementLine
	at time.Time
}

// checkAgencies judges each agency's account by what its buyers were told.
func (s *site) checkAgencies(ctx context.Context, orders map[string]order) error {
	for _, a := range s.crowd.agencies {
		shown, err := s.readAccount(ctx, a)
		if err == nil {
			err = a.check(a.movements(s.crowd.records, orders), shown)
		}
		if err != nil {
			return fmt.Errorf("the agency %s: %w", a.name, err)
		}
	}
	return nil
}

func (s *site) readAccount(ctx context.Context, a *agency) (shownAccount, error) {
	shown := decode[shownAccount](s.insist(ctx, get(a.key, "/v1/agency")))
	err := s.eachPage(ctx, a.key, "/v1/agency/statement", func(page reply) {
		shown.totals = decode[statementTotals](page)
		shown.lines = append(shown.lines, decode[struct{ Lines []statementLine }](page).Lines...)
	})
	return shown, err
}

// purchases returns the agency's paid orders, by their tickets. The stored orders are asked only about
// a payment or a change that was refused while an earlier try of it might still be applied.
func (a *agency) purchases(records map[string]*record, stored map[string]order) map[string]record {
	paid := map[string]record{}
	keep := func(r record) {
		if r.placed.Reference == a.reference(r.placed.passenger()) {
			paid[r.placed.Tickets[0].ID] = r
		}
	}
	for id, r := range records {
		if r.cash != "" || r.placed.Status == "paid" {
			keep(*r)
		} else if r.doubt && stored[id].Status == "paid" {
			keep(record{placed: r.placed, charged: r.placed.Total, chargedAt: time.Now()})
		}
	}
	for id, o := range stored {
		if records[id] == nil && o.Status == "paid" {
			keep(record{placed: o})
		}
	}
	return paid
}

// movements returns all that the agency's deposits and orders must have done to its account.
func (a *agency) movements(records map[string]*record, stored map[string]order) []movement {
	all, paid := slices.Clone(a.deposits), a.purchases(records, stored)
	add := func(kind string, o order, moved funds, at time.Time) {
		if moved != (funds{}) {
			all = append(all, movement{statementLine{kind, o.ID, o.Reference, moved}, at})
		}
	}
	commission := func(o order) int { return o.Tickets[0].Price * a.rate / 100_00 }
	takeBack := func(o order) { add("commission_back", o, funds{Commission: -commission(o)}, time.Time{}) }
	for _, r := range paid {
		o := r.placed
		add("payment", o, funds{Balance: -r.charged}, r.chargedAt)
		add("commission", o, funds{Commission: commission(o)}, time.Time{})
		if old, changed := paid[o.Tickets[0].Replaces]; changed {
			takeBack(old.placed)
		}
		for _, difference := range o.Refunds {
			add("refund", o, funds{Balance: difference.Amount}, r.asked)
		}
		if r.refunded != nil {
			add("refund", o, funds{Balance: *r.refunded}, r.refundAsked)
			takeBack(o)
		}
	}
	return all
}

// check fails if the agency was ever overdrawn, or if its account differs from its movements by a fen.
func (a *agency) check(movements []movement, shown shownAccount) error {
	slices.SortFunc(movements, func(x, y movement) int { return cmp.Or(x.at.Compare(y.at), y.Balance-x.Balance) })
	var sum funds
	lines, byKind := make([]statementLine, len(movements)), map[string]int{}
	for i, m := range movements {
		lines[i], sum = m.statementLine, funds{sum.Balance + m.Balance, sum.Commission + m.Commission}
		if byKind[m.Kind] += m.Balance; sum.Balance < -a.credit {
			return fmt.Errorf("order %s took its balance to %d, with a credit of %d", m.Order, sum.Balance, a.credit)
		}
	}
	if err := sameEntries("its statement", shown.lines, lines); err != nil {
		return err
	}
	totals := statementTotals{
		Closing: sum, Deposits: byKind["deposit"], Payments: -byKind["payment"], Refunds: byKind["refund"], Earned: sum.Commission,
	}
	if shown.totals != totals {
		return fmt.Errorf("its statement comes to %+v, and its buyers were told %+v", shown.totals, totals)
	}
	if shown.funds != sum || shown.Credit != a.credit || shown.Available != sum.Balance+a.credit {
		return fmt.Errorf("it has %+v and %d to spend, and should have %+v with a credit of %d", shown.funds, shown.Available, sum, a.credit)
	}
	return nil
}
