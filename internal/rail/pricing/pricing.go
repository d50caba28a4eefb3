// Package pricing works out what a ticket costs, and what the railway keeps when one is refunded
// or changed. Its functions are pure.
package pricing

import (
	"math/bits"

	"railpool/dictionary"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/money"
	"railpool/internal/rail/rules"
)

// minimumInYuan is China Railway's least refund fee, ¥2. Other currencies have none by default.
const minimumInYuan = 200

// Terms are the selling rules as they apply in one currency.
type Terms struct {
	rules         *rules.Rules
	step, minimum money.Amount
}

// In returns the terms for a timetable's currency and fare step.
func In(r *rules.Rules, currency string, step money.Amount) Terms {
	var minimum money.Amount
	if currency == "CNY" {
		minimum = minimumInYuan
	}
	return Terms{r, r.Fare.Step.Or(step), r.Refund.Minimum.Or(minimum)}
}

// On returns the terms for a train.
func On(r *rules.Rules, train *dictionary.Train) Terms {
	currency, step := train.Money()
	return In(r, currency, step)
}

// Place is a level of a class, on a ride of a train.
type Place struct {
	Train        *dictionary.Train
	Ride         inventory.Ride
	Class, Level int
}

// Price returns what a fare type pays for a place by the timetable alone, and whether the place is sold at all.
func (t Terms) Price(p Place, fare rules.FareType) (price money.Amount, sold bool) {
	full, sold := p.Train.Price(p.Ride.From, p.Ride.To, p.Class, p.Level)
	return t.Fare(full, fare, p.Train.Consist.Classes[p.Class].Name), sold
}

// Dearest is Price for the level of the place's class that costs the most.
func (t Terms) Dearest(p Place, fare rules.FareType) (most money.Amount, sold bool) {
	for p.Level = range p.Train.Consist.Classes[p.Class].Levels {
		if price, priced := t.Price(p, fare); priced {
			most, sold = max(most, price), true
		}
	}
	return most, sold
}

// Fare returns what a fare type pays of the full fare in a class. Only a lap child rides free.
func (t Terms) Fare(full money.Amount, fare rules.FareType, class string) money.Amount {
	switch fare {
	case rules.Adult:
		return full
	case rules.Lap:
		return 0
	}
	kind, _ := t.rules.Fare.Kind(fare)
	return t.scaled(full, kind.In(class))
}

// scaled returns percent of a price to the nearest step, halves up, and never nothing.
func (t Terms) scaled(price money.Amount, percent int) money.Amount {
	switch {
	case percent < 100:
		return max(t.share(price, percent), min(price, t.step))
	case percent > 100:
		return min(price+t.rounded(price, percent-100), max(price, maxPrice))
	}
	return price
}

// maxPrice keeps rules that multiply from overflowing a sum.
const maxPrice = 1_000_000_000_000

func (t Terms) rounded(amount money.Amount, percent int) money.Amount {
	return (amount*money.Amount(percent) + 50*t.step) / (100 * t.step) * t.step
}

// share returns percent of an amount to the nearest step, halves up, and never more than the amount.
func (t Terms) share(amount money.Amount, percent int) money.Amount {
	return min(amount, t.rounded(amount, percent))
}

// Capped lowers prices in proportion, if need be, so that they add up to no more than limit.
func Capped(prices []money.Amount, limit money.Amount) []money.Amount {
	var total money.Amount
	for _, price := range prices {
		total += price
	}
	if total <= limit {
		return prices
	}
	capped := make([]money.Amount, len(prices))
	for i, price := range prices {
		if price > 0 {
			capped[i] = proportion(price, limit, total)
			total, limit = total-price, limit-capped[i]
		}
	}
	return capped
}

// proportion returns amount × part / whole, rounded down and without overflow. part is at most whole.
func proportion(amount, part, whole money.Amount) money.Amount {
	high, low := bits.Mul64(uint64(amount), uint64(part))
	share, _ := bits.Div64(high, low, uint64(whole))
	return money.Amount(share)
}
