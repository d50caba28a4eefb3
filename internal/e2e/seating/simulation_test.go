// Package seating simulates the choice of seats, and times a release to a long waitlist.
package seating

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"railpool/dictionary"
	"railpool/internal/e2e/railway"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/rules"
	"railpool/internal/store/mongod/mongodtest"
	"railpool/remainpool"
	"railpool/seatpool/seatpooltest"
)

func TestMain(m *testing.M) { railway.Main(m) }

// A policy picks one person's place, or -1.
type policy func(*inventory.Run, inventory.Ride, *rand.Rand) int

func bestFit(run *inventory.Run, ride inventory.Ride, _ *rand.Rand) int {
	return seatpooltest.Choose(run, ride)
}

func firstFit(run *inventory.Run, ride inventory.Ride, _ *rand.Rand) int {
	for place := range run.Free(0, ride).EachSet() {
		return int(place)
	}
	return -1
}

func randomChoice(run *inventory.Run, ride inventory.Ride, random *rand.Rand) int {
	free := run.Free(0, ride)
	if free.None() {
		return -1
	}
	return int(free.Select(uint(random.IntN(int(free.Count())))))
}

const (
	simulatedSeats    = 500
	simulatedRequests = 1500 // enough to fill the middle legs
	simulatedRuns     = 20
)

type figures struct {
	refused  int // whole rides
	withRoom int // of those, the ones that had room on each leg
	legsSold int // at the end
}

// simulate asks for rides between random calls, and releases a random ticket after every fifth request.
func (f *figures) simulate(run *inventory.Run, seed uint64, choose policy, refusedWithRoom func(inventory.Ride)) {
	type ticket struct {
		place int
		ride  inventory.Ride
	}
	var sold []ticket
	demand, choice, aboard := rand.New(rand.NewPCG(seed, 1)), rand.New(rand.NewPCG(seed, 2)), make([]int, run.Legs())
	mark := func(t ticket, change int) {
		run.Mark(0, t.place, t.ride, change > 0)
		for leg := t.ride.From; leg < t.ride.To; leg++ {
			aboard[leg] += change
			f.legsSold += change
		}
	}
	for request := 1; request <= simulatedRequests; request++ {
		ride := seatpooltest.AnyRide(demand, run.Legs())
		if place := choose(run, ride, choice); place >= 0 {
			sold = append(sold, ticket{place, ride})
			mark(sold[len(sold)-1], +1)
		} else if f.refused++; slices.Max(aboard[ride.From:ride.To]) < simulatedSeats {
			f.withRoom++
			refusedWithRoom(ride)
		}
		if request%5 == 0 {
			at := int(demand.Float64() * float64(len(sold))) // one draw, so that every policy meets the same requests
			mark(sold[at], -1)
			sold = slices.Delete(sold, at, at+1)
		}
	}
}

// requireSplit fails unless a search offers the ride in sections that each have a free seat.
func requireSplit(t *testing.T, search *remainpool.Pool, run *inventory.Run, ride inventory.Ride) {
	published := *run
	published.Taken = [][]uint64{slices.Clone(run.Taken[0])}
	if shown := search.Run(run.ID); shown != nil {
		published.Version = shown.Version + 1
	}
	search.Publish(&published)
	var answer remainpool.Availability
	at, to := run.Train.Calls[ride.From].Station, run.Train.Calls[ride.To].Station
	require.NoError(t, search.Search(&remainpool.Query{From: at, To: to, Date: seatpooltest.Start, Buyer: seatpooltest.Buyer}, &answer))
	split := answer.Trains[0].Classes[0].Split
	require.NotNil(t, split, "no split for %v", ride)
	for _, section := range split.Sections {
		a, b, _ := run.Train.Ride(at, section.To)
		require.Equal(t, at, section.From)
		require.GreaterOrEqual(t, seatpooltest.Choose(run, inventory.Ride{From: a, To: b}), 0)
		at = section.To
	}
	require.Equal(t, to, at)
}

// TestSimulation logs its figures: go test ./internal/e2e/seating -run TestSimulation -v
func TestSimulation(t *testing.T) {
	for _, legs := range []int{8, 20} {
		t.Run(fmt.Sprint(legs, " legs"), func(t *testing.T) {
			d := seatpooltest.Line(legs, slices.Repeat([]string{"100,ABC-DF"}, simulatedSeats/100)...).Read(t)
			search := searchOf(t, d)
			var best, first, random figures
			for seed := range uint64(simulatedRuns) {
				run := seatpooltest.Run(d)
				best.simulate(run, seed, bestFit, func(ride inventory.Ride) { requireSplit(t, search, run, ride) })
				first.simulate(seatpooltest.Run(d), seed, firstFit, func(inventory.Ride) {})
				random.simulate(seatpooltest.Run(d), seed, randomChoice, func(inventory.Ride) {})
			}
			t.Logf("of %d requests: railpool %+v, first fit %+v, random choice %+v", simulatedRuns*simulatedRequests, best, first, random)
			require.Positive(t, best.withRoom, "no split was tried")
			require.Less(t, best.withRoom, min(first.withRoom, random.withRoom))
			// Most refusals of any policy are for a leg that is full, so their totals differ little.
			require.Greater(t, best.legsSold, max(first.legsSold, random.legsSold))
		})
	}
}

func searchOf(t *testing.T, d *dictionary.Dictionary) *remainpool.Pool {
	client, prefix := mongodtest.Client(t)
	defaults := rules.Default()
	pool, err := remainpool.Open(t.Context(), client, prefix, &defaults)
	require.NoError(t, err)
	pool.SetDictionary(d)
	return pool
}
