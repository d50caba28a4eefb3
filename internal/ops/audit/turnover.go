package audit

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"
)

// checkTurnover holds the sums that reports read against the ledger, hour by hour. Both only
// grow, so the ledger must lie between the sums before it is read and after.
func (a *auditor) checkTurnover(ctx context.Context) error {
	const before, ledger, after = 0, 1, 2
	type heading struct {
		hour                           int64
		kind, currency, method, figure string
	}
	totals, zone := map[heading][3]int64{}, cmp.Or(a.Zone, time.UTC)
	count := func(read int, doc document) {
		at, entries := doc.get("period").number(), doc.get("entries").number()
		if read == ledger {
			at, entries = doc.get("at").number(), 1
		}
		_, offset := time.Unix(at, 0).In(zone).Zone()
		h := heading{hour: at - (at+int64(offset))%3600, kind: doc.get("kind").text(), currency: doc.get("currency").text(), method: doc.get("method").text()}
		for i, n := range []int64{doc.get("amount").number(), doc.get("tickets").number(), entries} {
			h.figure = []string{"amount", "tickets", "entries"}[i]
			total := totals[h]
			total[read] += n
			totals[h] = total
		}
	}
	// In one session, each read sees all that the one before it saw.
	err := a.client.UseSession(ctx, func(ctx context.Context) error {
		v := &view{store: a.store, ctx: ctx}
		for read, collection := range []string{before: turnoverCollection, ledger: ledgerCollection, after: turnoverCollection} {
			if err := v.each(collection, bson.M{}, func(doc document) { count(read, doc) }); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	var found []Finding
	for h, t := range totals {
		if t[ledger] < t[before] || t[ledger] > t[after] {
			found = append(found, Finding{
				Rule: Ledger, Collection: turnoverCollection, Document: fmt.Sprint(moment(h.hour), " ", h.kind, " ", h.currency, " ", h.method),
				Problem: fmt.Sprintf("its %s sums to %d, but the ledger's to %d", h.figure, t[after], t[ledger]), derived: Derived{Kind: OfTurnover},
			})
		}
	}
	slices.SortFunc(found, func(a, b Finding) int { return strings.Compare(a.String(), b.String()) })
	a.report.add(found...)
	return nil
}
