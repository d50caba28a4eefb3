package audit

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"go.mongodb.org/mongo-driver/v2/bson"
)

// standing is what a buyer has open.
type standing struct {
	unpaid        []string
	held, waiting int64
}

func (s standing) String() string {
	return fmt.Sprintf("unpaid orders %v, %d seats held and %d requests waiting", slices.Sorted(slices.Values(s.unpaid)), s.held, s.waiting)
}

func (a *auditor) checkBuyers(ctx context.Context) error {
	found, err := compareBuyers(&view{store: a.store, ctx: ctx}, bson.M{}, bson.M{"buyer": bson.M{"$exists": true}}, bson.M{})
	if err != nil {
		return err
	}
	return a.judge(ctx, documentsOf(found), 500, func(v *view, ids []string) ([]Finding, error) {
		// Only the owner has an index, and an order with a buyer belongs to them.
		return compareBuyers(v, among("_id", ids), among("owner", ids), among("agency", ids))
	})
}

func documentsOf(found []Finding) (ids []string) {
	for _, f := range found {
		ids = append(ids, f.Document)
	}
	return ids
}

func compareBuyers(v *view, buyers, orders, credits bson.M) (found []Finding, err error) {
	counted := map[string]standing{}
	orders["next.task"] = "deadline"
	err = v.each(liveOrders, orders, func(doc document) {
		if o := readOrder(liveOrders, doc); o.buyer != "" && o.open() {
			counted[o.buyer] = counted[o.buyer].with(o)
		}
	})
	if err != nil {
		return nil, err
	}
	spare := map[string]int64{} // an agency's document also counts these, which its lanes can hold again
	if err := v.each(creditsCollection, credits, func(doc document) { spare[doc.get("agency").text()] += doc.get("spare").number() }); err != nil {
		return nil, err
	}
	compare := func(id string, stored standing) {
		stored.held -= spare[id]
		if says, is := stored.String(), counted[id].String(); says != is {
			found = append(found, Finding{Rule: Buyers, Collection: buyersCollection, Document: id, Problem: "it has " + says + ", but its orders make " + is, derived: Derived{OfBuyer, id}})
		}
		delete(counted, id)
	}
	err = v.each(buyersCollection, buyers, func(doc document) {
		stored := standing{held: doc.get("held").number(), waiting: doc.get("waiting").number()}
		for _, id := range doc.get("unpaid").document().fields {
			stored.unpaid = append(stored.unpaid, id.text())
		}
		compare(doc.id(), stored)
	})
	for _, id := range slices.Sorted(maps.Keys(counted)) {
		compare(id, standing{})
	}
	return found, err
}

func (s standing) with(o *order) standing {
	if o.kind == "waitlist" {
		s.waiting++
	}
	if o.status == "unpaid" && o.channel == "agency" {
		s.held += int64(len(o.tickets))
	} else if o.status == "unpaid" {
		s.unpaid = append(s.unpaid, o.id)
	}
	return s
}
