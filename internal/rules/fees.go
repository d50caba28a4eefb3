package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"railpool/dictionary"
	"railpool/internal/money"
)

// Tier is the fee, in percent, with at least Left to go before departure.
type Tier struct {
	Left    time.Duration
	Percent int
}

// Tiers is a fee table, longest notice first, written "48h:5 24h:10 0h:20".
type Tiers []Tier

// UnmarshalText reads a fee table, which must end at 0h.
func (t *Tiers) UnmarshalText(text []byte) error {
	var tiers Tiers
	for field := range strings.FieldsSeq(strings.ReplaceAll(string(text), ",", " ")) {
		notice, fee, _ := strings.Cut(field, ":")
		left, err1 := time.ParseDuration(notice)
		percent, err2 := strconv.Atoi(strings.TrimSuffix(fee, "%"))
		if err1 != nil || err2 != nil || left < 0 || percent < 0 || percent > 100 {
			return fmt.Errorf("%q is not a time left and a percentage, such as 48h:5", field)
		}
		if slices.ContainsFunc(tiers, func(t Tier) bool { return t.Left == left }) {
			return fmt.Errorf("%q gives two fees for %s", text, notice)
		}
		tiers = append(tiers, Tier{left, percent})
	}
	slices.SortFunc(tiers, func(a, b Tier) int { return cmp.Compare(b.Left, a.Left) })
	if len(tiers) == 0 || tiers[len(tiers)-1].Left != 0 {
		return fmt.Errorf("%q needs a fee for 0h", text)
	}
	*t = tiers
	return nil
}

// MarshalText writes the form that UnmarshalText reads.
func (t Tiers) MarshalText() ([]byte, error) {
	var text []byte
	for _, tier := range t {
		text = fmt.Appendf(text, " %gh:%d", tier.Left.Hours(), tier.Percent)
	}
	return text[min(1, len(text)):], nil
}

func (t Tiers) at(left time.Duration) int {
	for _, tier := range t {
		if left >= tier.Left {
			return tier.Percent
		}
	}
	return t[len(t)-1].Percent
}

// share returns percent of an amount to the nearest step, halves up, and never more than the amount.
func (f *Fare) share(amount money.Amount, percent int) money.Amount {
	return min(amount, (amount*money.Amount(percent)+50*f.Step)/(100*f.Step)*f.Step)
}

// RefundFee returns the fee for refunding fare with left to go before
// departure. floor is the least percentage, which an earlier change may have set.
func (r *Rules) RefundFee(fare money.Amount, left time.Duration, floor int) money.Amount {
	percent := max(r.Refund.Fees.at(left), floor)
	if percent == 0 {
		return 0
	}
	return min(fare, max(r.Fare.share(fare, percent), r.Refund.Minimum))
}

// Trip is what the price of a change depends on.
type Trip struct {
	Fare    money.Amount
	Departs time.Time // in the boarding station's zone
}

// ChangeFee returns all that the railway keeps when from is changed for to:
// the fee for a later date, and the refund fee on a fare that falls. After
// departure nothing is refunded, so a change to a short ride gives nothing back.
func (r *Rules) ChangeFee(from, to Trip, now time.Time) money.Amount {
	left, fall := from.Departs.Sub(now), max(from.Fare-to.Fare, 0)
	fee, percent := r.RefundFee(fall, left, 0), r.Change.Fees.at(left)
	if left < 0 {
		fee, percent = fall, r.Change.DepartedFee
	}
	if dictionary.DateOf(to.Departs) <= dictionary.DateOf(from.Departs) {
		return fee
	}
	return fee + r.Fare.share(min(from.Fare, to.Fare), percent)
}

// FloorAfterChange returns the least refund fee, in percent, of a ticket that
// was changed with left to go. It stops a change to a far date from dodging the fee.
func (r *Rules) FloorAfterChange(left time.Duration) int {
	if r.Refund.Fees.at(left) == 0 {
		return 0
	}
	return r.Change.RefundFloor
}

// ChangeDeadline returns the end of the day of departure, after which a ticket cannot be changed.
func ChangeDeadline(departs time.Time) time.Time {
	return (dictionary.DateOf(departs) + 1).At(0, departs.Location())
}
