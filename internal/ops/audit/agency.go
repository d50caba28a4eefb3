package audit

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"go.mongodb.org/mongo-driver/v2/bson"
)

func (a *auditor) checkAgencies(ctx context.Context) error {
	found, err := compareAgencies(&view{store: a.store, ctx: ctx}, bson.M{"$gt": ""})
	if err != nil {
		return err
	}
	err = a.judge(ctx, documentsOf(found), 1, func(v *view, ids []string) ([]Finding, error) { return compareAgencies(v, bson.M{"$in": ids}) })
	if err != nil {
		return err
	}
	return (&view{store: a.store, ctx: ctx}).each(ledgerCollection, bson.M{"method": "account", "kind": bson.M{"$in": bson.A{"payment", "refund"}}, "agency": nil}, func(doc document) {
		a.report.add(Finding{Rule: Agencies, Collection: ledgerCollection, Document: doc.get("order").text(), Problem: "money moved on account, but no agency's"})
	})
}

// agencySigns gives what an entry of each kind adds to a balance and to a commission.
var agencySigns = map[string][2]int64{
	"payment": {-1, 0}, "refund": {+1, 0}, "deposit": {+1, 0}, "withdrawal": {-1, 0},
	"commission": {0, +1}, "commission_back": {0, -1}, "commission_paid": {+1, -1},
}

// compareAgencies holds some agencies' funds, with the credits that they have still to gather, against the ledger.
func compareAgencies(v *view, ids bson.M) (found []Finding, err error) {
	type account struct {
		stored, ledger [2]int64
		credit         int64
	}
	accounts := map[string]account{}
	count := func(id string, doc document) {
		a := accounts[id]
		a.stored[0], a.stored[1] = a.stored[0]+doc.get("balance").number(), a.stored[1]+doc.get("commission").number()
		a.credit += doc.get("credit").number()
		accounts[id] = a
	}
	err = cmp.Or(
		v.each(agenciesCollection, bson.M{"_id": ids}, func(doc document) { count(doc.id(), doc) }),
		v.each(creditsCollection, bson.M{"agency": ids}, func(doc document) { count(doc.get("agency").text(), doc) }),
		v.each(ledgerCollection, bson.M{"agency": ids}, func(doc document) {
			id := doc.get("agency").text()
			a := accounts[id]
			for i, sign := range agencySigns[doc.get("kind").text()] {
				a.ledger[i] += sign * doc.get("amount").number()
			}
			accounts[id] = a
		}),
	)
	for _, id := range slices.Sorted(maps.Keys(accounts)) {
		a, f := accounts[id], Finding{Rule: Agencies, Collection: agenciesCollection, Document: id}
		if a.ledger[0] < -a.credit {
			f.Problem = fmt.Sprintf("its balance of %d overdraws its credit of %d", a.ledger[0], a.credit)
			found = append(found, f)
		}
		if a.stored != a.ledger {
			f.Problem, f.derived = fmt.Sprintf("its balance and commission are %d, but the ledger's are %d", a.stored, a.ledger), Derived{OfAgency, id}
			found = append(found, f)
		}
	}
	return found, err
}
