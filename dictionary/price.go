package dictionary

import (
	"math"

	"railpool/internal/rail/money"
)

// AnyClass is the Class of a fare or rate that holds for every class without its own.
const AnyClass = "*"

// Tariff prices rides by distance.
type Tariff struct {
	Name  string `bson:"name"`
	Rates []Rate `bson:"rates"`
}

// Rate is a tariff's price for one class: Base + PerKm × km.
type Rate struct {
	Class string       `bson:"class"`
	Level string       `bson:"level,omitempty"` // empty for every level without its own
	Base  money.Amount `bson:"base"`
	PerKm money.Rate   `bson:"per_km"`
}

// FareTable is a train's fixed prices for one class.
type FareTable struct {
	Class  string
	Level  string         // empty for every level without its own
	Prices []money.Amount // by pair of calls; 0 where it names none
}

// Between returns the table's price from call a to a later call b, or 0.
func (f *FareTable) Between(a, b int) money.Amount { return f.Prices[pair(a, b)] }

// pair numbers the pairs of calls a < b. A train of n calls has pair(0, n) of them.
func pair(a, b int) int { return b*(b-1)/2 + a }

// pricing is where the prices of one class and level come from.
type pricing struct {
	fares []*FareTable // the most specific first
	rate  *Rate
}

func (t *Train) pricingOf(class, level string) pricing {
	var p pricing
	for _, want := range [...][2]string{{class, level}, {class, ""}, {AnyClass, level}, {AnyClass, ""}} {
		for i := range t.Fares {
			if f := &t.Fares[i]; want == [2]string{f.Class, f.Level} {
				p.fares = append(p.fares, f)
			}
		}
		for i := 0; t.Tariff != nil && p.rate == nil && i < len(t.Tariff.Rates); i++ {
			if r := &t.Tariff.Rates[i]; want == [2]string{r.Class, r.Level} {
				p.rate = r
			}
		}
	}
	return p
}

// Price returns the full fare from call a to call b. Class indexes
// Consist.Classes and level that class's Levels. A ride with no price is not sold.
func (t *Train) Price(a, b, class, level int) (money.Amount, bool) {
	if a >= b || t.barred.has(a, b) {
		return 0, false
	}
	return t.priceBy(&t.pricing[class][level], a, b)
}

// PriceOf is Price for a class and level that the train's consist need not have.
func (t *Train) PriceOf(a, b int, class, level string) (money.Amount, bool) {
	if a >= b {
		return 0, false
	}
	return t.priceBy(new(t.pricingOf(class, level)), a, b)
}

// PricedAs returns a copy of the train that sells each of its rides at another train's price, where that has one in the same currency.
func (t *Train) PricedAs(newer *Train) *Train {
	if newer.currency != t.currency {
		return t
	}
	rides, same := make([][2]int, pair(0, len(t.Calls))), t.SameCalls(newer)
	for b := range t.Calls {
		for a := range b {
			if rides[pair(a, b)] = [2]int{a, b}; !same {
				rides[pair(a, b)][0], rides[pair(a, b)][1], _ = newer.Ride(t.Calls[a].Station, t.Calls[b].Station)
			}
		}
	}
	altered := *t
	altered.Fares = nil
	for _, class := range t.Consist.Classes {
		for _, level := range class.Levels {
			table, from := FareTable{class.Name, level, make([]money.Amount, len(rides))}, newer.pricingOf(class.Name, level)
			for i, ride := range rides {
				if ride[0] < ride[1] {
					table.Prices[i], _ = newer.priceBy(&from, ride[0], ride[1])
				}
			}
			altered.Fares = append(altered.Fares, table)
		}
	}
	altered.Fares, altered.fareStep = append(altered.Fares, t.Fares...), newer.fareStep
	altered.compile()
	return &altered
}

func (t *Train) priceBy(p *pricing, a, b int) (money.Amount, bool) {
	for _, table := range p.fares {
		if price := table.Between(a, b); price > 0 {
			return price, true
		}
	}
	from, to := t.Calls[a].Km, t.Calls[b].Km
	if p.rate == nil || p.rate.PerKm > 0 && (from == NoKm || to == NoKm) {
		return 0, false
	}
	// Whole numbers throughout, so that a half rounds up on every machine.
	const unit = money.RateUnit * 1000
	metres := int64(math.Round((to - from) * 1000))
	exact := int64(p.rate.Base)*unit + int64(p.rate.PerKm)*metres
	step := int64(t.fareStep) * unit
	return money.Amount(max(1, (exact+step/2)/step)) * t.fareStep, true
}
