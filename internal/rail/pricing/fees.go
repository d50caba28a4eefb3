package pricing

import (
	"time"

	"railpool/dictionary"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/money"
	"railpool/internal/rail/rules"
)

// RefundFee returns the fee for refunding fare with left to go before
// departure. floor is the least percentage, which an earlier change may have set.
func (t Terms) RefundFee(fare money.Amount, left time.Duration, floor int) money.Amount {
	percent := max(t.rules.Refund.Fees.At(left), floor)
	if percent == 0 {
		return 0
	}
	return min(fare, max(t.share(fare, percent), t.minimum))
}

// Trip is what the price of a change depends on.
type Trip struct {
	Fare    money.Amount
	Departs time.Time // with the boarding station's offset
}

// ChangeFee returns all that the railway keeps when from is changed for to:
// the fee for a later date, and the refund fee on a fare that falls. After
// departure nothing is refunded, so a change to a short ride gives nothing back.
func (t Terms) ChangeFee(from, to Trip, now time.Time) money.Amount {
	left, fall := from.Departs.Sub(now), max(from.Fare-to.Fare, 0)
	fee, percent := t.RefundFee(fall, left, 0), t.rules.Change.Fees.At(left)
	if left < 0 {
		fee, percent = fall, t.rules.Change.DepartedFee
	}
	if dictionary.DateOf(to.Departs) <= dictionary.DateOf(from.Departs) {
		return fee
	}
	return fee + t.share(min(from.Fare, to.Fare), percent)
}

// FloorAfterChange returns the least refund fee, in percent, of a ticket that
// was changed with left to go. It stops a change to a far date from dodging the fee.
func (t Terms) FloorAfterChange(left time.Duration) int {
	if t.rules.Refund.Fees.At(left) == 0 {
		return 0
	}
	return t.rules.Change.RefundFloor
}

// Travelled returns what is due for part of a ride that cost a price: its share by fare or, if either has none, by time.
func (t Terms) Travelled(price money.Amount, whole Place, part inventory.Ride, fare rules.FareType) money.Amount {
	some := whole
	some.Ride = part
	all, soldAll := t.Price(whole, fare)
	ridden, soldPart := t.Price(some, fare)
	if !soldAll || !soldPart {
		calls := whole.Train.Calls
		all = money.Amount(calls[whole.Ride.To].Arrive - calls[whole.Ride.From].Depart)
		ridden = money.Amount(calls[part.To].Arrive - calls[part.From].Depart)
	}
	if ridden >= all {
		return price
	}
	return proportion(price, ridden, all) / t.step * t.step
}

// InPlaceOf returns what a new ticket costs in place of one that the railway has spoilt. covered
// is the price up to which it costs no more than the old one; it pays only what is above that.
func InPlaceOf(old, price, covered money.Amount) money.Amount {
	return min(price, old) + max(0, price-max(old, covered))
}
