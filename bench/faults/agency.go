package main

import (
	"context"
	"fmt"
	"net/http"

	"railpool/bench/rig"
)

// onAccount is the method by which an agency pays from its deposit and credit.
const onAccount = "account"

// agency pays for all its orders on account.
type agency struct {
	name, key string
	credit    int
	rate      int        // of commission, in hundredths of a percent
	deposits  []movement // under the crowd's lock
}

// openAgencies gives each agency a credit of a fare or two, so that its buyers are always near the end of it.
func (s *site) openAgencies(ctx context.Context) {
	for _, a := range []*agency{{name: "outlet", credit: 100_00, rate: 250}, {name: "reseller", credit: 300_00, rate: 333}} {
		var err error
		if a.key, err = s.railpool().AddKey(ctx, "agency", a.name); err != nil {
			s.complain("add the agency %s: %w", a.name, err)
			continue
		}
		terms := object{"credit": a.credit, "commission_percent": float64(a.rate) / 100}
		set := rig.Request{Method: http.MethodPatch, Path: a.path(), Token: s.keys["operator"], Body: terms}
		if answer := s.insist(ctx, set); !answer.ok() {
			s.complain("set the terms of %s: %v", a.name, answer)
		}
		s.crowd.agencies = append(s.crowd.agencies, a)
	}
}

func (a *agency) path() string { return "/v1/agencies/" + a.name }

// reference is what an agency calls a passenger's order. A change inherits it.
func (a *agency) reference(passenger string) string { return a.name + "/" + passenger }

// visitAgency has the passenger buy through one of the agencies, and returns their order's body.
func (st *story) visitAgency(ride object) object {
	agencies := st.site.crowd.agencies
	if len(agencies) == 0 {
		return ride
	}
	st.agency = agencies[st.random.IntN(len(agencies))]
	st.token = st.agency.key
	return object{"tickets": ride["tickets"], "reference": st.agency.reference(st.name)}
}

// payOnAccount reports whether the order is paid. An agency that is refused may make a deposit and try again,
// while its other buyers go on spending.
func (st *story) payOnAccount(r *record) bool {
	for range 2 {
		answer := st.payAtOnce(r, "pay on account", onAccount, "no_credit")
		if answer.code() != "no_credit" {
			break
		}
		if st.site.crowd.update(func() { st.site.crowd.noCredit++ }); st.chance(40) {
			break
		}
		st.deposit(100_00 + st.random.IntN(300_00))
	}
	return r.cash != ""
}

// deposit has the operator book money that the story's agency has paid in.
func (st *story) deposit(amount int) {
	a, reference := st.agency, fmt.Sprint("bank-", st.name, "-", st.steps)
	st.token = st.site.keys["operator"]
	answer := st.do("deposit", a.path()+"/transfers", object{"kind": "deposit", "amount": amount, "reference": reference})
	if st.token = a.key; answer.ok() {
		line := statementLine{Kind: "deposit", Reference: reference, funds: funds{Balance: amount}}
		st.site.crowd.update(func() { a.deposits = append(a.deposits, movement{line, answer.asked}) })
	}
}
