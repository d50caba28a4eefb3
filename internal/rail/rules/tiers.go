package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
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

// At returns the percentage with some time left.
func (t Tiers) At(left time.Duration) int {
	for _, tier := range t {
		if left >= tier.Left {
			return tier.Percent
		}
	}
	return t[len(t)-1].Percent
}
