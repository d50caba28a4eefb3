package inventory

import (
	"math/bits"
	"slices"
	"time"

	"github.com/bits-and-blooms/bitset"

	"railpool/dictionary"
	"railpool/internal/rail/rules"
)

// Buyer is all that decides what someone may buy, besides the ride.
type Buyer struct {
	Channel rules.Channel
	Agency  string // its ID, if the buyer is one
	Now     time.Time
	Release time.Duration // how long before a ride leaves its accessible places go to anyone
}

// Status says why a ride can or cannot be bought.
type Status string

// The statuses of a ride.
const (
	OnSale       Status = "on_sale"
	NotYetOnSale Status = "not_yet_on_sale"
	SalesClosed  Status = "closed" // past the cut-off
	SalesStopped Status = "stopped"
	RunCancelled Status = "cancelled"
)

// Status returns whether rides from a call are on sale, and when they open.
// station is that call's, from the newest dictionary, and may be nil.
func (r *Run) Status(sale *rules.Sale, call int, station *dictionary.Station, buyer Buyer) (Status, time.Time) {
	departs := r.Departs(call)
	opens := sale.Opening(departs, station, buyer.Channel)
	switch {
	case r.State == Cancelled || r.State == Withdrawn:
		return RunCancelled, opens
	case buyer.Now.After(sale.Cutoff(departs, buyer.Channel)):
		return SalesClosed, opens
	case !r.Selling():
		return SalesStopped, opens
	case buyer.Now.Before(opens) && !r.Extra:
		return NotYetOnSale, opens
	}
	return OnSale, opens
}

// Quota keeps some places of a class for a channel, for long rides, or both.
// It names the places, so it needs no counter and a refund returns to it.
type Quota struct {
	Class   int
	Places  *bitset.BitSet
	Channel rules.Channel // empty for any
	Agency  string        // empty for any
	Cover   Ride          // the legs that a ride must include; empty for any ride
	Until   time.Time     // when the places fall back to everyone
}

// quotas returns, within one word of places, those kept for this buyer and those kept from them.
func (r *Run) quotas(class, word int, ride Ride, buyer Buyer) (own, others uint64) {
	for i := range r.Quotas {
		q := &r.Quotas[i]
		if q.Class != class || !buyer.Now.Before(q.Until) {
			continue
		}
		covers := q.Cover == Ride{} || ride.From <= q.Cover.From && ride.To >= q.Cover.To
		if covers && (q.Channel == "" || q.Channel == buyer.Channel) && (q.Agency == "" || q.Agency == buyer.Agency) {
			own |= wordOf(q.Places, word)
		} else {
			others |= wordOf(q.Places, word)
		}
	}
	return own, others
}

// KeepsAccessible reports whether a class has accessible places that a ride can have only by asking for them.
func (r *Run) KeepsAccessible(class int, ride Ride, buyer Buyer) bool {
	return r.Class(class).Accessible != nil && buyer.Now.Before(r.Departs(ride.From).Add(-buyer.Release))
}

// Accessible returns the accessible places of a class that are free for a ride and priced. No quota keeps one from those who ask.
func (r *Run) Accessible(class int, ride Ride) (places []int) {
	all := r.Class(class)
	if all.Accessible == nil {
		return nil
	}
	for i := range all.Accessible.EachSet() {
		if _, sold := r.Train.Price(ride.From, ride.To, class, all.Places[i].Level); sold && r.unusable(class, int(i/64), ride)&(1<<(i%64)) == 0 {
			places = append(places, int(i))
		}
	}
	return places
}

// Count returns how many free places of a class and level a buyer may have
// for a ride, and how many more are kept for others. It does not allocate.
// Whether the ride is on sale and has a price is the caller's question.
func (r *Run) Count(class, level int, ride Ride, buyer Buyer) (open, heldBack int) {
	keeps := r.KeepsAccessible(class, ride, buyer)
	for word, places := range r.Class(class).LevelPlaces[level].Words() {
		free := places &^ r.unusable(class, word, ride)
		_, others := r.quotas(class, word, ride, buyer)
		if keeps {
			others |= wordOf(r.Class(class).Accessible, word)
		}
		open += bits.OnesCount64(free &^ others)
		heldBack += bits.OnesCount64(free & others)
	}
	return open, heldBack
}

// Open returns the places of a class that are free for a ride, priced, and not kept from a buyer.
func (r *Run) Open(class int, ride Ride, buyer Buyer) *bitset.BitSet {
	open := r.Free(class, ride)
	for level, places := range r.Class(class).LevelPlaces {
		if _, sold := r.Train.Price(ride.From, ride.To, class, level); !sold {
			open.InPlaceDifference(places)
		}
	}
	for word := range open.Words() {
		_, others := r.quotas(class, word, ride, buyer)
		open.Words()[word] &^= others
	}
	if r.KeepsAccessible(class, ride, buyer) {
		open.InPlaceDifference(r.Class(class).Accessible)
	}
	return open
}

// KeptFor reports whether a quota keeps a place for this buyer and ride.
func (r *Run) KeptFor(class, place int, ride Ride, buyer Buyer) bool {
	own, _ := r.quotas(class, place/64, ride, buyer)
	return own&(1<<(place%64)) != 0
}

// Releases reports whether any places stopped being kept in (since, now]. Accessible ones are released some time before each call.
func (r *Run) Releases(since, now time.Time, before time.Duration) bool {
	during := func(at time.Time) bool { return at.After(since) && !at.After(now) }
	if slices.ContainsFunc(r.Train.Consist.Classes, func(c dictionary.Class) bool { return c.Accessible != nil }) {
		for call := range r.Legs() {
			if during(r.Departs(call).Add(-before)) {
				return true
			}
		}
	}
	return slices.ContainsFunc(r.Quotas, func(q Quota) bool { return during(q.Until) })
}
