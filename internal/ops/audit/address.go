package audit

import (
	"context"
	"fmt"

	"go.mongodb.org/mongo-driver/v2/bson"
)

func (a *auditor) checkAddresses(ctx context.Context) error {
	found, err := compareAddresses(&view{store: a.store, ctx: ctx}, bson.M{}, bson.M{"address": bson.M{"$exists": true}})
	if err != nil {
		return err
	}
	return a.judge(ctx, documentsOf(found), 500, func(v *view, ids []string) ([]Finding, error) {
		return compareAddresses(v, among("_id", ids), among("address", ids))
	})
}

// compareAddresses holds the places that each address is said to hold against the unpaid orders that came from it.
func compareAddresses(v *view, addresses, orders bson.M) (found []Finding, err error) {
	type holding struct{ address, run, class string }
	excess := map[holding]int64{}
	orders["next.task"] = "deadline"
	err = v.each(liveOrders, orders, func(doc document) {
		o := readOrder(liveOrders, doc)
		for _, t := range o.tickets {
			if t.seat != "" {
				excess[holding{o.address, t.run, t.class}]--
			}
		}
	})
	if err != nil {
		return nil, err
	}
	err = v.each(addressesCollection, addresses, func(doc document) {
		for _, hold := range list(doc.get("holds"), func(d document) document { return d }) {
			excess[holding{doc.id(), hold.get("run").text(), hold.get("class").text()}] += hold.get("places").number()
		}
	})
	for h, places := range excess {
		if places != 0 {
			found = append(found, Finding{
				Rule: Buyers, Collection: addressesCollection, Document: h.address, derived: Derived{OfAddress, h.address},
				Problem: fmt.Sprintf("its count for %s of %s differs from its orders' by %+d", h.class, h.run, places),
			})
		}
	}
	return found, err
}
