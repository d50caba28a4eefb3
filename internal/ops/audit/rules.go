package audit

import (
	"fmt"
	"slices"
)

// ticketStates is the states that the tickets of an order can have, by its status.
var ticketStates = map[string][]string{
	"unpaid":    {"held"},
	"paid":      {"issued", "refunded", "changed"},
	"cancelled": {"released", "refunded"}, // refunded if a window voided it
	"expired":   {"released"},
}

// problems returns what is wrong within the order's own document.
func (o *order) problems() (found []Finding) {
	report := func(rule Rule, format string, args ...any) {
		found = append(found, Finding{Rule: rule, Collection: o.collection, Document: o.id, Problem: fmt.Sprintf(format, args...)})
	}
	o.checkState(report)
	o.checkMoney(report)
	o.checkPrices(report)
	o.checkGroup(report)
	return found
}

type reporter func(rule Rule, format string, args ...any)

func (o *order) checkState(report reporter) {
	for i := range o.tickets {
		t := &o.tickets[i]
		if !slices.Contains(ticketStates[o.status], t.state) {
			report(Orders, "it is %s, but ticket %s is %s", o.status, t.id, t.state)
		}
		if (t.seat == "") != (t.fare == "lap" || t.displaced) {
			report(Orders, "ticket %s has the %s fare and the place %q", t.id, t.fare, t.seat)
		}
		if t.displaced && t.live() && (t.state != "issued" || t.right != "displaced" || o.task != "deadline") {
			report(Orders, "ticket %s is displaced, but lacks its right or the deadline that would refund it", t.id)
		}
	}
	if o.open() && (o.task != "deadline" || o.collection != liveOrders) {
		report(Orders, "it is open, but has no deadline that would end it")
	}
	if queued := slices.ContainsFunc(o.choices, func(c choice) bool { return c.turn != 0 }); queued != o.waiting() {
		report(Waitlist, "it must have a turn in some queue while it is waiting, and none otherwise")
	}
}

func (o *order) checkMoney(report reporter) {
	var received, carried, fares, changed, refunds int64
	for i := range o.tickets {
		switch t := &o.tickets[i]; t.state {
		case "issued":
			fares += t.price
		case "changed":
			changed += t.price
		}
	}
	for _, r := range o.refunds {
		if r.state != "failed" {
			refunds += r.amount
		}
		if r.amount <= 0 || !slices.ContainsFunc(o.payments, func(p payment) bool { return p.id == r.payment && p.state == "received" }) {
			report(Money, "refund %s of %d is no part of a payment that was received", r.id, r.amount)
		}
	}
	for _, p := range o.payments {
		if p.state != "received" {
			continue
		}
		received, carried = received+p.amount, carried+p.carried
		if gone := p.carried + o.refundsOf(p); gone > p.amount {
			report(Money, "payment %s brought %d, but %d of it has been refunded or carried on", p.id, p.amount, gone)
		}
	}
	if received != fares+o.fees-o.waived+o.prepaid+refunds+carried {
		report(Money, "it received %d, but accounts for fares %d + fees %d + prepaid %d + refunds %d + carried %d",
			received, fares, o.fees-o.waived, o.prepaid, refunds, carried)
	}
	if carried != changed {
		report(Money, "it carried %d to changes, but its changed tickets cost %d", carried, changed)
	}
	if o.waiting() && o.prepaid != o.total || !o.waiting() && o.prepaid != 0 {
		report(Money, "it holds %d prepaid, which must be its total while it is waiting, and nothing otherwise", o.prepaid)
	}
}

func (o *order) refundsOf(p payment) (sum int64) {
	for _, r := range o.refunds {
		if r.payment == p.id && r.state != "failed" {
			sum += r.amount
		}
	}
	return sum
}

func (o *order) checkPrices(report reporter) {
	for i := range o.tickets {
		t := &o.tickets[i]
		if (t.base != 0 || t.parts != 0) && t.base+t.parts != t.price {
			report(Prices, "ticket %s costs %d, but its fare of %d and its parts make %d", t.id, t.price, t.base, t.base+t.parts)
		}
		if t.promotion != "" && t.promotion != o.promotion && t.state != "released" {
			report(Prices, "ticket %s has a discount, but the order is no use of promotion %s", t.id, t.promotion)
		}
	}
}

func (o *order) checkGroup(report reporter) {
	const party, group = 9, 100
	if len(o.tickets) > group || o.group == "" && o.kind == "sale" && len(o.tickets) > party {
		report(Groups, "it has %d tickets", len(o.tickets))
	}
	for i := range o.tickets {
		if t := &o.tickets[i]; t.unnamed && t.live() && (o.group == "" || t.person != "" || o.task != "deadline") {
			report(Groups, "ticket %s is waiting for a name, but has one, is no group's, or lacks the deadline that would refund it", t.id)
		}
	}
}
