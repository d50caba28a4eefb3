package remainpool

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"time"

	"railpool/dictionary"
	"railpool/internal/kit/fault"
	"railpool/internal/rail/money"
)

// MaxJourneys is the most journeys that Transfers returns.
const MaxJourneys = 100

// Transfers is the answer to a search for journeys with one change of train.
type Transfers struct {
	Currency string
	Journeys []Journey
}

// Journey is two rides that can be ordered together.
type Journey struct {
	Rides      [2]Offer
	Price      money.Amount // in the cheapest class of each train that passes the filters
	StayAboard bool         // the two trains are one vehicle
}

// Transfers returns the first limit journeys with one change of train, by
// duration unless the query says otherwise; then by arrival, duration and
// price. Two runs make one journey at most, the first in that order. Both rides
// are on sale or will be, and pass the query's filters; the time of departure
// applies to the first. via, unless empty, is where to change.
func (p *Pool) Transfers(q *Query, via string, limit int) (*Transfers, error) {
	if err := q.Sort.check(); err != nil {
		return nil, err
	}
	if limit < 1 || limit > MaxJourneys {
		return nil, fault.Field("limit", "must be from 1 to %d", MaxJourneys)
	}
	hubs, newest, err := p.hubs(q, via)
	if err != nil {
		return nil, err
	}
	r := ranking{counter: counter{query: *q, rules: p.rules, newest: newest, prices: p.Prices()}, by: cmp.Or(q.Sort, ByDuration), limit: limit, bound: math.MaxInt64}
	for _, h := range hubs {
		r.connect(h)
	}
	r.reset()
	answer := &Transfers{Currency: r.currency(), Journeys: make([]Journey, len(r.best))}
	for i, c := range r.best {
		journey := &answer.Journeys[i]
		r.offer(&c.first.trip, &journey.Rides[0], true)
		r.offer(&c.second.trip, &journey.Rides[1], true)
		journey.Price, journey.StayAboard = c.price(), c.aboard
	}
	return answer, nil
}

// connection is a journey before it is described.
type connection struct {
	first, second *half
	key           int64
	aboard        bool
}

func (c connection) price() money.Amount { return c.first.price + c.second.price }

func compareConnections(a, b connection) int {
	if c := cmp.Or(cmp.Compare(a.key, b.key), cmp.Compare(a.second.arrives, b.second.arrives),
		cmp.Compare(b.first.departs, a.first.departs), cmp.Compare(a.price(), b.price())); c != 0 {
		return c
	}
	return cmp.Or(compareTrips(&a.first.trip, &b.first.trip), compareTrips(&a.second.trip, &b.second.trip))
}

func sameRun(a, b *half) bool { return a.route.line == b.route.line && a.Start == b.Start }

// ranking keeps the best connections seen so far.
type ranking struct {
	counter
	by    Sort
	limit int
	best  []connection
	bound int64 // no connection with a greater key can be among them
}

// connect considers every connection at a hub. It counts a ride's places only
// once a connection that uses it might be among the best.
func (r *ranking) connect(h *hub) {
	slices.SortFunc(h.out, func(a, b *half) int { return cmp.Compare(a.departs, b.departs) })
	across, longest := seconds(r.rules.Transfer.City), seconds(r.rules.Transfer.Longest)
	for _, first := range h.in {
		earliest := first.arrives
		if !first.change.ruled {
			earliest += min(r.within(first.change), across)
		}
		for _, second := range h.out[sort.Search(len(h.out), func(i int) bool { return h.out[i].departs >= earliest }):] {
			// No later departure arrives before this one leaves.
			if second.departs-first.arrives > longest || r.by.key(first.departs, second.departs, first.price) > r.bound || first.unusable {
				break
			}
			if second.unusable || r.key(first, second) > r.bound || sameRun(first, second) {
				continue
			}
			if possible, aboard := r.possible(first, second); possible && r.usable(first) && r.usable(second) {
				r.consider(connection{first, second, r.key(first, second), aboard})
			}
		}
	}
}

// within returns the least seconds to change trains within a station.
func (r *ranking) within(c *change) int64 {
	return seconds(cmp.Or(c.transfer, r.rules.Transfer.Station))
}

// possible reports whether a passenger can change from one ride to another, and whether by staying aboard.
func (r *ranking) possible(first, second *half) (possible, aboard bool) {
	// After a longer wait, the second train is that of another day, and so another vehicle.
	const longestAboard = 20 * time.Hour
	wait := second.departs - first.arrives
	switch rule := r.rule(first, second); {
	case rule == nil && first.change == second.change:
		return wait >= r.within(first.change), false
	case rule == nil:
		return first.change.hub == second.change.hub && wait >= seconds(r.rules.Transfer.City), false
	case rule.Kind == dictionary.Forbidden:
		return false, false
	case rule.Least == dictionary.UsualWait:
		return wait >= r.within(first.change), false
	default:
		return wait >= seconds(rule.Least), rule.Kind == dictionary.StayAboard && wait < seconds(longestAboard)
	}
}

// rule returns the dictionary's rule for a change, or nil.
func (r *ranking) rule(first, second *half) *dictionary.Transfer {
	if !first.change.ruled {
		return nil
	}
	if first.groups == nil {
		first.groups = first.details(r.newest).GroupsAt(first.ride.To)
	}
	if second.groups == nil {
		second.groups = second.details(r.newest).GroupsAt(second.ride.From)
	}
	return r.newest.Transfer(first.to().Station, first.groups, second.from().Station, second.groups)
}

func seconds(d time.Duration) int64 { return int64(d / time.Second) }

// key is exact once both halves have been counted, and until then no greater.
func (r *ranking) key(first, second *half) int64 {
	return r.by.key(first.departs, second.arrives, first.price+second.price)
}

func (r *ranking) usable(h *half) bool {
	if h.price == 0 && !h.unusable {
		var offer Offer
		r.reset()
		h.unusable = !r.offer(&h.trip, &offer, false) || !offer.obtainable()
		h.price = offer.lowest
	}
	return !h.unusable
}

func (r *ranking) consider(c connection) {
	if len(r.best) == r.limit && compareConnections(c, r.best[r.limit-1]) >= 0 {
		return
	}
	if i := slices.IndexFunc(r.best, func(o connection) bool { return sameRun(o.first, c.first) && sameRun(o.second, c.second) }); i >= 0 {
		if compareConnections(c, r.best[i]) >= 0 {
			return
		}
		r.best = slices.Delete(r.best, i, i+1)
	}
	at, _ := slices.BinarySearchFunc(r.best, c, compareConnections)
	if r.best = slices.Insert(r.best, at, c); len(r.best) >= r.limit {
		r.best = r.best[:r.limit]
		r.bound = r.best[r.limit-1].key
	}
}
