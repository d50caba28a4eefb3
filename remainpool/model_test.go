package remainpool

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"railpool/dictionary"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/money"
)

func appendJSON(b []byte, a *Availability) []byte {
	text, _ := json.Marshal(a)
	return append(b, text...)
}

func TestSearchAgreesWithANaiveCount(t *testing.T) {
	var answer Availability
	var splits, longers int
	for seed := range uint64(8) {
		w := newWorld(t, seed)
		for range 60 {
			q := w.query()
			require.NoError(t, w.pool.Search(q, &answer))
			require.True(t, slices.IsSortedFunc(answer.Trains, func(a, b Offer) int { return a.Departs.Compare(b.Departs) }))

			wanted := w.find(q, func(run *modelRun, ride inventory.Ride) bool {
				return w.covers(q, q.From, run.Train.Calls[ride.From].Station) && w.covers(q, q.To, run.Train.Calls[ride.To].Station) &&
					dictionary.DateOf(run.Departs(ride.From)) == q.Date
			})
			require.Len(t, answer.Trains, len(wanted), "seed %d: %+v", seed, q)
			for _, want := range wanted {
				at := slices.IndexFunc(answer.Trains, func(o Offer) bool { return describe(&o) == describe(&want.Offer) })
				require.GreaterOrEqual(t, at, 0, "seed %d: %s is missing", seed, describe(&want.Offer))
				got := answer.Trains[at]
				for i := range got.Classes {
					class := &got.Classes[i]
					checkAlternatives(t, want, class, q.Buyer)
					if class.Split != nil {
						splits++
					}
					if class.Longer != nil {
						longers++
					}
					class.Split, class.Longer = nil, nil
				}
				got.lowest = 0
				require.Equal(t, want.Offer, got, "seed %d", seed)
			}
		}
	}
	require.Greater(t, splits, 20)
	require.Greater(t, longers, 20)
}

func TestRecentAnswersAreNeverStale(t *testing.T) {
	w := newWorld(t, 3)
	queries := []*Query{w.query(), w.query(), w.query(), w.query(), w.query(), w.query()}
	now, reused := (day-15).At(0, shanghai), 0
	last := map[*Query]*byte{}
	for ; now.Before((day + 2).At(0, shanghai)); now = now.Add(time.Duration(w.IntN(4)) * 15 * time.Minute) {
		old := w.pool.Runs(day - dictionary.Date(w.IntN(2)))
		switch run := old[w.IntN(len(old))]; w.IntN(40) {
		case 0:
			other := w.run(t, w.dict.Train(run.Train.Name, run.Start), run.Start)
			other.Version = run.Version + 1
			w.pool.Publish(other.Run)
		case 1, 2, 3:
			run = next(run)
			run.Mark(0, w.IntN(3), inventory.Ride{To: run.Legs()}, w.IntN(2) == 0)
			w.pool.Publish(run)
		}
		for _, q := range queries {
			q.Buyer.Now = now
			var fresh Availability
			require.NoError(t, w.pool.Search(q, &fresh))
			text, err := w.pool.Encoded(q, appendJSON)
			require.NoError(t, err)
			require.Equal(t, string(appendJSON(nil, &fresh)), string(text))
			if last[q] == &text[0] {
				reused++
			}
			last[q] = &text[0]
		}
	}
	require.Greater(t, reused, 1000)
}

type modelTrip struct {
	Offer
	run  *modelRun
	ride inventory.Ride
}

func (w *world) find(q *Query, match func(*modelRun, inventory.Ride) bool) (trips []modelTrip) {
	for _, run := range w.runs {
		for _, ride := range run.rides() {
			if match(run, ride) {
				trips = append(trips, modelTrip{run.offer(ride, q.Buyer), run, ride})
			}
		}
	}
	return trips
}

func describe(o *Offer) string {
	return fmt.Sprint(o.Train, " ", o.From, "-", o.To, " ", o.Departs.Format(time.DateTime))
}

// checkAlternatives compares a class's split and longer ticket with every one that exists.
func checkAlternatives(t *testing.T, trip modelTrip, got *ClassOffer, buyer inventory.Buyer) {
	t.Helper()
	if got.Remaining > 0 || trip.Status != inventory.OnSale {
		require.Nil(t, got.Split)
		require.Nil(t, got.Longer)
		return
	}
	tickets := map[inventory.Ride]Section{}
	for _, ride := range trip.run.rides() {
		o := trip.run.offer(ride, buyer)
		class := o.Classes[slices.IndexFunc(o.Classes, func(c ClassOffer) bool { return c.Class == got.Class })]
		if class.Levels == nil {
			class.Levels = []LevelOffer{{"", class.Price, class.Remaining}}
		}
		for _, level := range class.Levels {
			if old, found := tickets[ride]; level.Remaining > 0 && (!found || level.Price < old.Price) {
				tickets[ride] = Section{o.Train, o.Run, dictionary.DateOf(o.Departs), o.From, o.To, level.Level, level.Price, level.Remaining}
			}
		}
	}
	var splits []Split
	var longers []Longer
	var extend func(call int, sofar Split)
	extend = func(call int, sofar Split) {
		if call == trip.ride.To {
			splits = append(splits, sofar)
		}
		for ride, section := range tickets {
			if ride.From == call && ride.To <= trip.ride.To {
				extend(ride.To, Split{sofar.Price + section.Price, append(slices.Clone(sofar.Sections), section)})
			}
		}
	}
	extend(trip.ride.From, Split{})
	for ride, section := range tickets {
		if ride.From <= trip.ride.From && ride.To >= trip.ride.To {
			longers = append(longers, Longer{section, section.Price - got.Price})
		}
	}
	requireBest(t, splits, got.Split, func(a, b Split) int {
		return cmp.Or(len(a.Sections)-len(b.Sections), cmp.Compare(a.Price, b.Price))
	})
	requireBest(t, longers, got.Longer, func(a, b Longer) int { return cmp.Compare(a.Price, b.Price) })
}

func requireBest[T any](t *testing.T, all []T, got *T, compare func(a, b T) int) {
	t.Helper()
	if len(all) == 0 {
		require.Nil(t, got)
		return
	}
	require.NotNil(t, got, "want one of %+v", all)
	require.Contains(t, all, *got)
	require.Zero(t, compare(*got, slices.MinFunc(all, compare)))
}

func TestTransfersAgreeWithBruteForce(t *testing.T) {
	compared := 0
	for seed := range uint64(6) {
		w := newWorld(t, seed)
		for range 20 {
			q := w.query()
			q.Sort = []Sort{ByDuration, ByArrival, ByDeparture, ByPrice}[w.IntN(4)]
			q.Available = w.IntN(3) == 0
			limit := []int{1, 5, MaxJourneys}[w.IntN(3)]
			compared += w.checkTransfers(t, q, limit)
		}
	}
	require.Greater(t, compared, 300)
}

func (w *world) checkTransfers(t *testing.T, q *Query, limit int) int {
	answer, err := w.pool.Transfers(q, "", limit)
	require.NoError(t, err)
	var got []string
	for _, j := range answer.Journeys {
		got = append(got, fmt.Sprint(describe(&j.Rides[0]), describe(&j.Rides[1]), j.Price))
	}
	want := w.journeys(q)
	require.Equal(t, want[:min(limit, len(want))], got, "%+v", q)
	return len(got)
}

// journeys tries every ride from the origin with every ride to the destination.
func (w *world) journeys(q *Query) (described []string) {
	atEnd := func(station string) bool { return w.covers(q, q.From, station) || w.covers(q, q.To, station) }
	firsts := w.find(q, func(run *modelRun, ride inventory.Ride) bool {
		return w.covers(q, q.From, run.Train.Calls[ride.From].Station) && !atEnd(run.Train.Calls[ride.To].Station) &&
			dictionary.DateOf(run.Departs(ride.From)) == q.Date
	})
	seconds := w.find(q, func(run *modelRun, ride inventory.Ride) bool {
		return w.covers(q, q.To, run.Train.Calls[ride.To].Station) && !atEnd(run.Train.Calls[ride.From].Station)
	})
	type journey struct {
		first, second *modelTrip
		price         money.Amount
		order         []int64
	}
	var all []journey
	for i := range firsts {
		for k := range seconds {
			a, b := &firsts[i], &seconds[k]
			if a.run == b.run || !w.connects(a, b) || a.price(q) == 0 || b.price(q) == 0 {
				continue
			}
			price, departs, arrives := a.price(q)+b.price(q), a.Departs.Unix(), b.Arrives.Unix()
			key := map[Sort]int64{ByDeparture: departs, ByArrival: arrives, ByDuration: arrives - departs, ByPrice: int64(price)}[q.Sort]
			all = append(all, journey{a, b, price, []int64{key, arrives, arrives - departs, int64(price)}})
		}
	}
	tie := func(a, b *modelTrip) int {
		return cmp.Or(a.Departs.Compare(b.Departs), a.Arrives.Compare(b.Arrives), cmp.Compare(a.run.Train.Name, b.run.Train.Name), a.ride.From-b.ride.From)
	}
	slices.SortFunc(all, func(a, b journey) int {
		return cmp.Or(slices.Compare(a.order, b.order), tie(a.first, b.first), tie(a.second, b.second))
	})
	seen := map[[2]*modelRun]bool{}
	for _, j := range all {
		if runs := [2]*modelRun{j.first.run, j.second.run}; !seen[runs] {
			seen[runs] = true
			described = append(described, fmt.Sprint(describe(&j.first.Offer), describe(&j.second.Offer), j.price))
		}
	}
	return described
}

func (w *world) connects(a, b *modelTrip) bool {
	wait := b.Departs.Sub(a.Arrives)
	if wait < 0 || wait > 24*time.Hour {
		return false
	}
	station := w.dict.Station(a.To)
	if a.To == b.From {
		return wait >= cmp.Or(station.Transfer, 30*time.Minute)
	}
	return wait >= 2*time.Hour && station.City != "" && station.City == w.dict.Station(b.From).City
}

// price returns the lowest fare that a query accepts, or 0.
func (m *modelTrip) price(q *Query) (lowest money.Amount) {
	for _, class := range m.Classes {
		if m.obtainable() && (class.Remaining > 0 || !q.Available) && (lowest == 0 || class.Price < lowest) {
			lowest = class.Price
		}
	}
	return lowest
}
