package audit

import (
	"fmt"
	"slices"
)

func (o *order) disputedPayments() (ids []string) {
	for _, d := range o.disputes {
		ids = append(ids, d.payment)
	}
	for _, r := range o.refunds {
		if r.state == "withheld" || r.state == "charged_back" {
			ids = append(ids, r.payment)
		}
	}
	return ids
}

// checkDisputes holds each payment's disputes against its refunds, in its own order and in each change that its money went on to.
func checkDisputes(v *view, payments []string) (found []Finding, err error) {
	orders := map[string]*order{}
	var unread []string
	for _, id := range payments {
		unread = append(unread, orderOf(id))
	}
	for len(unread) > 0 && err == nil {
		filter := among("_id", unread)
		unread = nil
		err = v.eachOrder(filter, func(o *order) {
			orders[o.id] = o
			for _, t := range o.tickets {
				if change := orderOf(t.replacedBy); change != "" && orders[change] == nil {
					unread = append(unread, change)
				}
			}
		})
	}
	for _, id := range payments {
		// A change may outlive the order that took its money.
		if first := orders[orderOf(id)]; first != nil {
			if problem := disputeProblem(id, first, orders); problem != "" {
				found = append(found, Finding{Rule: Money, Collection: first.collection, Document: first.id, Problem: "payment " + id + problem})
			}
		}
	}
	return found, err
}

func disputeProblem(id string, first *order, orders map[string]*order) string {
	disputes, refunds := map[string]int64{}, map[string]int64{} // by state
	for _, d := range first.disputes {
		if d.payment == id {
			disputes[d.state] += d.amount
		}
	}
	for _, o := range orders {
		for _, r := range o.refunds {
			if r.payment == id {
				refunds[r.state] += r.amount
			}
		}
	}
	bank := disputes["open"] + disputes["lost"]
	switch {
	case len(disputes) > 0 && !slices.ContainsFunc(first.payments, func(p payment) bool { return p.id == id && p.state == "received" }):
		return " is disputed, but was never received"
	case refunds["charged_back"] > bank:
		return fmt.Sprintf(" has %d of refunds that count as paid by the bank, which took %d", refunds["charged_back"], bank)
	case refunds["withheld"] > 0 && disputes["open"] == 0:
		return fmt.Sprintf(" has %d of refunds withheld, and no open dispute", refunds["withheld"])
	case refunds["owed"] > 0 && (disputes["open"] > 0 || refunds["charged_back"] < bank):
		return fmt.Sprintf(" has %d owed at a window, which the bank has already taken back", refunds["owed"])
	}
	return ""
}
