package audit

import (
	"context"
	"fmt"

	"go.mongodb.org/mongo-driver/v2/bson"
)

func (a *auditor) checkShifts(ctx context.Context) error {
	found, err := compareShifts(&view{store: a.store, ctx: ctx}, bson.M{})
	if err != nil {
		return err
	}
	return a.judge(ctx, documentsOf(found), 20, func(v *view, ids []string) ([]Finding, error) { return compareShifts(v, among("_id", ids)) })
}

// compareShifts holds each shift's totals against the ledger entries that bear its stamp.
func compareShifts(v *view, filter bson.M) (found []Finding, err error) {
	type total struct{ currency, name string }
	type shift struct {
		id, till, stamp string
		excess          map[total]int64
	}
	var shifts []shift
	err = v.each(shiftsCollection, filter, func(doc document) {
		s := shift{doc.id(), doc.get("till").text(), fmt.Sprintf("%s-%06d", doc.get("till").text(), doc.get("number").number()), map[total]int64{}}
		for _, takings := range doc.get("takings").document().fields {
			for name, amount := range takings.document().fields {
				s.excess[total{takings.document().get("currency").text(), string(name)}] += amount.number()
			}
		}
		shifts = append(shifts, s)
	})
	for _, s := range shifts {
		if err != nil {
			break
		}
		err = v.each(ledgerCollection, bson.M{"till": s.till, "shift": s.stamp}, func(entry document) {
			take := func(name string, sign int64) {
				s.excess[total{entry.get("currency").text(), name}] -= sign * entry.get("amount").number()
			}
			switch kind, method := entry.get("kind").text(), entry.get("method").text(); {
			case kind == "fee":
				take("fees", +1)
			case kind == "payment":
				take("sales", +1)
				take(method, +1)
			case entry.get("reason").text() == "void":
				take("voids", +1)
				take(method, -1)
			default:
				take("refunds", +1)
				take(method, -1)
			}
		})
		for t, amount := range s.excess {
			if amount != 0 {
				found = append(found, Finding{
					Rule: Ledger, Collection: shiftsCollection, Document: s.id, derived: Derived{OfShift, s.id},
					Problem: fmt.Sprintf("its %s in %s differs from the ledger's by %+d", t.name, t.currency, amount),
				})
			}
		}
	}
	return found, err
}
