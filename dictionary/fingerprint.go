package dictionary

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"math"
)

// Fingerprint is equal for two trains exactly when their calls, zones, places
// and prices are. The calendar, mode, routes and groups are no part of it.
func (t *Train) Fingerprint() string { return t.fingerprint }

// SameButForFares reports whether two trains differ at most in what their rides cost, and not in which they sell.
func (t *Train) SameButForFares(other *Train) bool { return t.shape == other.shape }

// compile derives a train's unexported fields from its exported ones.
func (t *Train) compile() {
	t.pricing, t.priced = nil, nil
	if t.Consist != nil {
		t.priced = make([]bool, len(t.Consist.Classes))
		t.pricing = make([][]pricing, len(t.Consist.Classes))
		for c := range t.Consist.Classes {
			class := &t.Consist.Classes[c]
			for _, level := range class.Levels {
				t.pricing[c] = append(t.pricing[c], t.pricingOf(class.Name, level))
			}
		}
	}

	shape := make(digest, 0, 2048).text(t.Zone.String()).text(t.currency).number(int64(len(t.Calls)))
	fares := make(digest, 0, 2048).number(int64(t.fareStep))
	for i := range t.Calls {
		c := &t.Calls[i]
		shape = shape.text(c.Station).text(c.Number).text(c.Zone.String()).flag(c.Board).flag(c.Alight).number(int64(c.Arrive)).number(int64(c.Depart))
		fares = fares.number(int64(math.Round(c.Km * 1000)))
	}
	if t.Consist != nil {
		shape = shape.text(t.Consist.fingerprint)
	}
	for class := range t.pricing {
		for level := range t.pricing[class] {
			for b := range t.Calls {
				for a := range b {
					price, sold := t.Price(a, b, class, level)
					t.priced[class] = t.priced[class] || sold
					shape, fares = shape.flag(sold), fares.number(int64(price))
				}
			}
		}
	}
	t.shape = shape.sum()
	t.fingerprint = fares.text(t.shape).sum()
}

// digest gathers values unambiguously for hashing.
type digest []byte

func (d digest) number(n int64) digest { return binary.AppendVarint(d, n) }

func (d digest) text(s string) digest { return append(d.number(int64(len(s))), s...) }

func (d digest) flag(set bool) digest {
	if set {
		return append(d, 1)
	}
	return append(d, 0)
}

func (d digest) sum() string {
	sum := sha256.Sum256(d)
	return hex.EncodeToString(sum[:16])
}
