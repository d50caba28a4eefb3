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
	waived
	cameBack
	taken
	wonBack
	carried
	columns
)

var (
	entryKinds = []string{
		paidIn: "payment", paidOut: "refund", kept: "fee", waived: "waiver", cameBack: "refund_failed", taken: "dispute", wonBack: "dispute_won",
	}
	columnNames = [columns]string{
		"in payments", "in refunds paid", "in fees", "in fees given back", "in refunds that came back", "in disputes", "in disputes won",
		"carried to changes",
	}
)

func (o *order) sums() (sums [columns]int64) {
	sums[kept], sums[waived] = o.fees, o.waived
	for _, p := range o.payments {
		if p.state == "received" && p.from == "" {
			sums[paidIn] += p.amount
		}
		sums[carried] += p.carried
	}
	for _, r := range o.refunds {
		if r.state == "paid" || r.wasPaid {
			sums[paidOut] += r.amount
		}
		if r.state == "failed" && r.wasPaid {
			sums[cameBack] += r.amount
		}
	}
	for _, d := range o.disputes {
		if sums[taken] += d.amount; d.state == "won" {
			sums[wonBack] += d.amount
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

// brought posts what a change took over to the order that it came from.
func (o *order) brought(post func(from string, column int, amount int64)) {
	for _, p := range o.payments {
		if p.from != "" {
			post(p.from, carried, p.amount)
		}
	}
}

func (v *view) eachEntry(filter bson.M, post func(order string, column int, amount, at int64)) error {
	return v.each(ledgerCollection, filter, func(doc document) {
		if column := slices.Index(entryKinds, doc.get("kind").text()); column >= 0 {
			post(doc.get("order").text(), column, doc.get("amount").number(), doc.get("at").number())
		}
	})
}

// checkBooks takes the ledger off the books, and looks again at the orders that do not come to nothing.
func (p *pass) checkBooks(v *view) error {
	err := v.eachEntry(bson.M{}, func(order string, column int, amount, _ int64) {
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
	seen := map[string]*evidence{}
	if err := v.eachOrder(among("_id", ids), func(o *order) { seen[o.id] = &evidence{created: o.created, before: o.sums()} }); err != nil {
		return err
	}
	post := func(order string, column int, amount, at int64) {
		if e := seen[order]; e != nil {
			if e.elsewhere[column] += amount; at < e.created {
				e.older[column] += amount
			}
		}
	}
	if err := v.eachEntry(among("order", ids), post); err != nil {
		return err
	}
	changes := map[string]bool{}
	err := v.eachOrder(among("payments.from", ids), func(o *order) {
		if !changes[o.id] {
			changes[o.id] = true
			o.brought(func(from string, column int, amount int64) { post(from, column, amount, o.created) })
		}
	})
	if err != nil {
		return err
	}
	return v.eachOrder(among("_id", ids), func(o *order) {
		if e := seen[o.id]; e != nil {
			p.report.add(o.outside(e)...)
		}
	})
}

// evidence is what bracket learns of one order.
type evidence struct {
	created           int64
	before, elsewhere [columns]int64
	// older is the part of elsewhere that predates the order. It may be that of an
	// erased order with the same idempotency key, or come from a node whose clock is slow.
	older [columns]int64
}

// outside reports the sums written elsewhere that are below what the order said before, or above what it says now.
func (o *order) outside(e *evidence) (found []Finding) {
	if o.collection == archivedOrders {
		e.before[carried] = 0 // the change may have been erased first
	}
	for column, now := range o.sums() {
		if sum := e.elsewhere[column]; sum < e.before[column] || sum-e.older[column] > now {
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
