package audit

import (
	"context"
	"fmt"
	"slices"

	"go.mongodb.org/mongo-driver/v2/bson"
)

// books is the sums of an order that are also written elsewhere. None of them ever falls.
type books struct {
	sums     [columns]int64
	recorded bool // the order has been read
}

// The columns of books. The ledger repeats all but the last, which the orders of changes repeat.
const (
	paidIn = iota
	paidOut
	kept
	carried
	columns
)

var (
	entryKinds  = []string{paidIn: "payment", paidOut: "refund", kept: "fee"}
	columnNames = [columns]string{"in payments", "in refunds paid", "in fees", "carried to changes"}
)

func (o *order) sums() (sums [columns]int64) {
	sums[kept] = o.fees
	for _, p := range o.payments {
		if p.state == "received" && p.from == "" {
			sums[paidIn] += p.amount
		}
		sums[carried] += p.carried
	}
	for _, r := range o.refunds {
		if r.state == "paid" {
			sums[paidOut] += r.amount
		}
	}
	return sums
}

// enter adds an order to the books, and reports whether it is new to them.
func (p *pass) enter(o *order) bool {
	b := p.books[o.id]
	if b.recorded {
		return false
	}
	for column, sum := range o.sums() {
		b.sums[column] += sum
	}
	b.recorded = true
	p.books[o.id] = b
	o.brought(func(from string, column int, amount int64) {
		b := p.books[from]
		b.sums[column] -= amount
		p.books[from] = b
	})
	return true
}

// posting is an amount that something other than an order's own document credits to it.
type posting func(order string, column int, amount int64)

func (o *order) brought(post posting) {
	for _, p := range o.payments {
		if p.from != "" {
			post(p.from, carried, p.amount)
		}
	}
}

func (v *view) eachEntry(filter bson.M, post posting) error {
	return v.each(ledgerCollection, filter, func(doc document) {
		if column := slices.Index(entryKinds, doc.get("kind").text()); column >= 0 {
			post(doc.get("order").text(), column, doc.get("amount").number())
		}
	})
}

// checkBooks takes the ledger off the books, and looks again at the orders that do not come to nothing.
func (p *pass) checkBooks(v *view) error {
	err := v.eachEntry(bson.M{}, func(order string, column int, amount int64) {
		// The ledger outlives the orders that have been erased.
		if b, known := p.books[order]; known {
			b.sums[column] -= amount
			p.books[order] = b
		}
	})
	if err != nil {
		return err
	}
	var suspects []string
	for order, b := range p.books {
		if b.sums != [columns]int64{} && p.has(order) {
			suspects = append(suspects, order)
		}
	}
	slices.Sort(suspects)
	for some := range slices.Chunk(suspects, 100_000) {
		// In one session, each read sees all that the one before it saw, on any shard.
		err := p.client.UseSession(v.ctx, func(ctx context.Context) error { return p.bracket(&view{store: p.store, ctx: ctx}, some) })
		if err != nil {
			return err
		}
	}
	return nil
}

// bracket checks books without a snapshot, which would not last a search of
// the whole ledger. Sums only grow, so what is written elsewhere must lie
// between what the order says before the search and after it.
func (p *pass) bracket(v *view, ids []string) error {
	before, elsewhere := map[string][columns]int64{}, map[string][columns]int64{}
	post := func(order string, column int, amount int64) {
		sums := elsewhere[order]
		sums[column] += amount
		elsewhere[order] = sums
	}
	if err := v.eachOrder(among("_id", ids), func(o *order) { before[o.id] = o.sums() }); err != nil {
		return err
	}
	if err := v.eachEntry(among("order", ids), post); err != nil {
		return err
	}
	changes := map[string]bool{}
	err := v.eachOrder(among("payments.from", ids), func(o *order) {
		if !changes[o.id] {
			changes[o.id] = true
			o.brought(post)
		}
	})
	if err != nil {
		return err
	}
	return v.eachOrder(among("_id", ids), func(o *order) { p.report.add(o.outside(before[o.id], elsewhere[o.id])...) })
}

// outside reports the sums written elsewhere that are below what the order said before, or above what it says now.
func (o *order) outside(before, elsewhere [columns]int64) (found []Finding) {
	if o.collection == archivedOrders {
		before[carried] = 0 // the change may have been erased first
	}
	for column, now := range o.sums() {
		if sum := elsewhere[column]; sum < before[column] || sum > now {
			rule, other := Ledger, "the ledger has"
			if column == carried {
				rule, other = Money, "the changes brought over"
			}
			found = append(found, Finding{
				Rule: rule, Collection: o.collection, Document: o.id, Problem: fmt.Sprintf("it has %d %s, but %s %d", now, columnNames[column], other, sum),
			})
		}
	}
	return found
}
