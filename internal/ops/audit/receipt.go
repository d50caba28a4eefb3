package audit

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo/options"
)

func (a *auditor) checkReceipts(ctx context.Context) error {
	// In one session, each read sees all that the one before it saw.
	return a.client.UseSession(ctx, func(ctx context.Context) error {
		v := &view{store: a.store, ctx: ctx}
		return cmp.Or(a.checkNumbers(v), a.checkReceiptSums(v))
	})
}

// checkNumbers follows the receipts from 1 to the number that the counter had when it began.
func (a *auditor) checkNumbers(v *view) error {
	var last int64
	if err := v.each(countersCollection, bson.M{"_id": "receipts"}, func(doc document) { last = doc.get("last").number() }); err != nil {
		return err
	}
	next := int64(1)
	expect := func(page string, number int64) {
		if number != next {
			a.report.add(Finding{Rule: Receipts, Collection: receiptsCollection, Document: page, Problem: fmt.Sprintf("number %d follows number %d", number, next-1)})
		}
	}
	err := v.each(receiptsCollection, bson.M{"first": bson.M{"$gt": 0, "$lte": last}}, func(page document) {
		expect(page.id(), page.get("first").number())
		next = page.get("first").number()
		for range page.get("lines").document().fields {
			next++
		}
	}, options.Find().SetSort(bson.M{"first": 1}))
	if err == nil {
		expect("the next to be numbered", last+1)
	}
	return err
}

// checkReceiptSums holds the receipts against the ledger. Both only grow, so the ledger must lie between the receipts before it is read and after.
func (a *auditor) checkReceiptSums(v *view) error {
	const before, ledger, after = 0, 1, 2
	totals := map[string][3]int64{}
	count := func(read int, doc document) {
		heading := fmt.Sprint(doc.get("kind").text(), " ", doc.get("method").text(), " ", doc.get("currency").text())
		for figure, n := range map[string]int64{" amount": doc.get("amount").number(), " count": 1} {
			total := totals[heading+figure]
			total[read] += n
			totals[heading+figure] = total
		}
	}
	receipts := func(read int) error {
		return v.each(receiptsCollection, bson.M{}, func(page document) {
			for _, line := range page.get("lines").document().fields {
				count(read, line.document())
			}
		})
	}
	err := cmp.Or(receipts(before), v.each(ledgerCollection, bson.M{"receipt": true}, func(doc document) { count(ledger, doc) }), receipts(after))
	for _, heading := range slices.Sorted(maps.Keys(totals)) {
		if t := totals[heading]; err == nil && (t[ledger] < t[before] || t[ledger] > t[after]) {
			a.report.add(Finding{Rule: Receipts, Collection: receiptsCollection, Document: heading, Problem: fmt.Sprintf("the receipts have %d, but the ledger has %d", t[after], t[ledger])})
		}
	}
	return err
}
