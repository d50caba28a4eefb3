package audit

import "fmt"

// issuedFacts yields what a line of an order says of its document in the pickup pool.
func (t *ticket) issuedFacts(collection string, yield func(fact)) {
	yield(wasIssued(collection, t))
	railways := t.reason == "train_cancelled" || t.reason == "disrupted" || t.state == "changed" && t.right != ""
	if t.state != "issued" && t.fare != "lap" && !railways {
		yield(wasUnused(collection, t.id))
	}
}

func wasUnused(collection, ticket string) fact {
	return fact{rule: Boarding, location: location{collection, ticket}, order: orderOf(ticket)}
}

// scanProblems returns what is wrong with the scans of a document of the pickup pool.
func scanProblems(collection string, doc document) []Finding {
	standing, stage := map[string]int{}, ""
	for _, item := range doc.get("scans").document().fields {
		if scan := item.document(); scan.get("undone_by").text()+scan.get("conflict").text() == "" {
			standing[scan.get("kind").text()]++
		}
	}
	if standing["exit"] > 0 {
		stage = "alighted"
	} else if len(standing) > 0 {
		stage = "boarded"
	}
	stored := doc.get("stage").text()
	if stored == stage && max(standing["entry"], standing["check"], standing["exit"]) <= 1 {
		return nil
	}
	problem := fmt.Sprintf("its stage is %q after %d entries, %d checks and %d exits", stored, standing["entry"], standing["check"], standing["exit"])
	return []Finding{{Rule: Boarding, Collection: collection, Document: doc.id(), Problem: problem}}
}
