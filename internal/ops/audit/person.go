package audit

import (
	"cmp"
	"fmt"
	"slices"
)

type journey struct {
	ticket           string
	departs, arrives int64
}

func readJourney(doc document) journey {
	return journey{doc.get("ticket").text(), doc.get("departs").number(), doc.get("arrives").number()}
}

// overlaps returns the pairs of a person's tickets whose times overlap.
func overlaps(person document) (pairs [][2]string) {
	journeys, issuers := list(person.get("journeys"), readJourney), map[string]string{}
	for _, j := range person.get("journeys").document().fields {
		if issuer := j.document().get("issuer").text(); issuer != "" {
			issuers[j.document().get("ticket").text()] = issuer
		}
	}
	slices.SortFunc(journeys, func(a, b journey) int {
		return cmp.Or(cmp.Compare(a.departs, b.departs), cmp.Compare(a.arrives, b.arrives))
	})
	for i, first := range journeys {
		for _, second := range journeys[i+1:] {
			if second.departs >= first.arrives {
				break
			}
			if a, b := issuers[first.ticket], issuers[second.ticket]; a == "" || b == "" || a == b {
				pairs = append(pairs, [2]string{first.ticket, second.ticket})
			}
		}
	}
	return pairs
}

// checkPersons reports the overlaps that nothing explains: not a change, a retimed train, or a hold against another buyer.
func checkPersons(v *view, persons []string) (found []Finding, err error) {
	pairs, orders := map[string][][2]string{}, []string{}
	err = v.each(journeysCollection, among("_id", persons), func(doc document) {
		pairs[doc.id()] = overlaps(doc)
		for _, pair := range pairs[doc.id()] {
			orders = append(orders, orderOf(pair[0]), orderOf(pair[1]))
		}
	})
	if err != nil {
		return nil, err
	}
	tickets, owners := map[string]ticket{}, map[string]string{}
	slices.Sort(orders)
	err = v.eachOrder(among("_id", slices.Compact(orders)), func(o *order) {
		for _, t := range o.tickets {
			tickets[t.id], owners[t.id] = t, o.owner
		}
	})
	for _, person := range persons {
		for _, pair := range pairs[person] {
			a, b := tickets[pair[0]], tickets[pair[1]]
			bidding := (a.state == "held" || b.state == "held") && owners[a.id] != owners[b.id]
			if !bidding && !a.retimed && !b.retimed && a.replaces != pair[1] && b.replaces != pair[0] {
				found = append(found, Finding{
					Rule: RealName, Collection: journeysCollection, Document: person,
					Problem: fmt.Sprintf("tickets %s and %s overlap in time", pair[0], pair[1]),
				})
			}
		}
	}
	return found, err
}
