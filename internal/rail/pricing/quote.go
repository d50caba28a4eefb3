package pricing

import (
	"slices"

	"railpool/internal/rail/money"
	"railpool/internal/rail/rules"
)

// PartKind says why a price differs from the timetable's fare.
type PartKind string

// The kinds of part, in the order in which they are applied.
const (
	ByRule      PartKind = "rule"
	ByFare      PartKind = "fare"
	ByPromotion PartKind = "promotion"
	ByReturn    PartKind = "return"
	ByWaitlist  PartKind = "waitlist" // it costs no more than it did when it was asked for
	ByRailway   PartKind = "railway"  // a run was changed
	OnBoard     PartKind = "on_board"
)

// Part is one step from a fare to a price.
type Part struct {
	Kind   PartKind     `bson:"kind"`
	Name   string       `bson:"name,omitempty"` // of the rule, fare type or promotion
	Amount money.Amount `bson:"amount"`
}

// Quote is a price, and how it came about. Its parts are replaced, and never changed in place.
type Quote struct {
	Price money.Amount `bson:"price"`
	Base  money.Amount `bson:"base,omitempty"` // the timetable's fare, if there are any parts
	Parts []Part       `bson:"parts,omitempty"`
}

// MoveTo changes the price, and records why.
func (q *Quote) MoveTo(price money.Amount, kind PartKind, name string) {
	if price == q.Price {
		return
	}
	if len(q.Parts) == 0 {
		q.Base = q.Price
	}
	q.Parts, q.Price = append(slices.Clip(q.Parts), Part{kind, name, price - q.Price}), price
}

// Off returns how much the parts of one kind take off.
func (q *Quote) Off(kind PartKind) (off money.Amount) {
	for _, part := range q.Parts {
		if part.Kind == kind {
			off -= part.Amount
		}
	}
	return off
}

// Quote returns what a fare type pays for a place under the rules that apply to its sale, and whether the place is sold at all.
func (t Terms) Quote(p Place, applying []*Rule, fare rules.FareType) (q Quote, sold bool) {
	q.Price, sold = p.Train.Price(p.Ride.From, p.Ride.To, p.Class, p.Level)
	for _, rule := range applying {
		q.MoveTo(t.scaled(q.Price, rule.Percent), ByRule, rule.Name)
	}
	q.MoveTo(t.Fare(q.Price, fare, p.Train.Consist.Classes[p.Class].Name), ByFare, string(fare))
	return q, sold
}

// Full is Quote for an adult without the breakdown, which a search has no use for.
func (t Terms) Full(p Place, applying []*Rule) (money.Amount, bool) {
	price, sold := p.Train.Price(p.Ride.From, p.Ride.To, p.Class, p.Level)
	for _, rule := range applying {
		price = t.scaled(price, rule.Percent)
	}
	return price, sold
}

// Discount takes a percentage and then a sum off a price. A place always costs at least one step.
func (t Terms) Discount(q *Quote, percent int, sum money.Amount, kind PartKind, name string) {
	q.MoveTo(max(t.scaled(q.Price, 100-percent)-sum, min(q.Price, t.step)), kind, name)
}

// InProportion returns what is due for a cheaper place, by its share of the fare of the place for which a price was paid.
func (t Terms) InProportion(price, now, was money.Amount) money.Amount {
	if now >= was {
		return price
	} else if price == was {
		return now
	}
	return max(proportion(price, now, was)/t.step*t.step, min(price, t.step))
}
