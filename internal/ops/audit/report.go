package audit

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// MaxFindings is the most findings that a report lists.
const MaxFindings = 200

// Rule names something that must hold.
type Rule string

// The rules. The first five are the invariants; the rest keep the pools in step.
const (
	Seats     Rule = "seats"     // each place has a document, occupied by exactly the live holds and tickets
	RunIndex  Rule = "run"       // a run document equals a recount of its seats
	Remaining Rule = "remaining" // so does a remaining document of the same version
	RealName  Rule = "real_name" // nobody holds overlapping journeys
	Money     Rule = "money"     // an order accounts for all that it received

	Orders   Rule = "order"    // an order's status, tickets and timer agree
	Ledger   Rule = "ledger"   // the ledger adds up to each order's payments, refunds and fees, and to the turnover and the shifts
	Pickup   Rule = "pickup"   // each ticket that was issued is in the pickup pool, as its order has it
	Journeys Rule = "journeys" // a person's journeys are their live holds and tickets
	Buyers   Rule = "buyer"    // a buyer's counts, and an address's, are those of their open orders
	Waitlist Rule = "waitlist" // the queues hold the waiting orders, and each run counts its own
	Replans  Rule = "replan"   // each run lists exactly the tickets that are displaced from it
	Boarding Rule = "boarding" // a ticket is let in and out once, and a used one ends only through the railway's fault
	Agencies Rule = "agency"   // an agency's funds are the sum of its ledger entries, and its credit is not overdrawn
	Receipts Rule = "receipt"  // receipts are numbered without gaps, and add up to the ledger
	Prices   Rule = "price"    // a ticket's breakdown adds up to its price, and a promotion counts its uses within its limit
	Groups   Rule = "group"    // only a group has unnamed tickets, and each has a deadline
	Outbox   Rule = "outbox"   // a refund that is on its way has a task to carry it
)

// Finding is one broken rule. It holds no personal data.
type Finding struct {
	Rule       Rule   `json:"rule"`
	Collection string `json:"collection"` // with its database, less the prefix
	Document   string `json:"document"`
	Problem    string `json:"problem"`

	derived Derived // what is wrong, if that is derived; for a seat, its run
}

// Derived names something that can be rebuilt from other documents.
type Derived struct {
	Kind string `json:"kind"`
	ID   string `json:"id,omitempty"`
}

// The kinds of Derived.
const (
	OfRun       = "run"
	OfTurnover  = "turnover"
	OfBuyer     = "buyer"
	OfAddress   = "address"
	OfShift     = "shift"
	OfPromotion = "promotion"
	OfAgency    = "agency"
)

func (d Derived) String() string { return strings.TrimSpace(d.Kind + " " + d.ID) }

func (f Finding) String() string {
	return fmt.Sprintf("%s: %s %s: %s", f.Rule, f.Collection, f.Document, f.Problem)
}

// Report is what an audit read and found.
type Report struct {
	Runs   int `json:"runs"`
	Seats  int `json:"seats"`
	Orders int `json:"orders"`

	Findings []Finding `json:"findings"`
	Omitted  int       `json:"omitted"` // findings beyond MaxFindings
	// Repairable is the runs whose run or remaining document is wrong while their
	// seats are right. Rebuilding from wrong seats could put a sold seat on sale.
	Repairable []string `json:"repairable"`
	// Derived is all that can be rebuilt: those runs, and each wrong sum.
	Derived []Derived `json:"derived"`

	rebuild, unsound map[Derived]bool
}

func newReport() *Report {
	return &Report{Findings: []Finding{}, Repairable: []string{}, Derived: []Derived{}, rebuild: map[Derived]bool{}, unsound: map[Derived]bool{}}
}

func (r *Report) add(findings ...Finding) {
	for _, f := range findings {
		if f.Rule == Seats {
			r.unsound[f.derived] = true
		} else if f.derived != (Derived{}) {
			r.rebuild[f.derived] = true
		}
		if len(r.Findings) < MaxFindings {
			r.Findings = append(r.Findings, f)
		} else {
			r.Omitted++
		}
	}
}

func (r *Report) finish() {
	for _, d := range slices.SortedFunc(maps.Keys(r.rebuild), func(a, b Derived) int { return strings.Compare(a.String(), b.String()) }) {
		if r.unsound[d] {
			continue
		}
		if r.Derived = append(r.Derived, d); d.Kind == OfRun {
			r.Repairable = append(r.Repairable, d.ID)
		}
	}
}

// Err returns nil if the invariants hold, and otherwise an error with the first finding.
func (r Report) Err() error {
	if len(r.Findings) == 0 {
		return nil
	}
	return fmt.Errorf("the audit has %d findings; the first is %s", len(r.Findings)+r.Omitted, r.Findings[0])
}
