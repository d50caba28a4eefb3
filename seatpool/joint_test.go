package seatpool_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"railpool/internal/rail/inventory"
	"railpool/seatpool"
	"railpool/seatpool/seatpooltest"
)

// oneTooMany is an order in which all but one ride the whole way, on a run with a place for all but one.
func oneTooMany(t testing.TB, people int) []*seatpool.Party {
	run := seatpooltest.Run(seatpooltest.Line(4, fmt.Sprint(people-1, ",ABC-DF")).Read(t))
	return []*seatpool.Party{
		{Run: run, Ride: inventory.Ride{To: 4}, Wishes: make([]seatpool.Wish, people-1)},
		{Run: run, Ride: inventory.Ride{From: 1, To: 4}, Wishes: make([]seatpool.Wish, 1)},
	}
}

// Trying every seating of these would never end.
func TestChooseRefusesAGroupThatIsOneTooMany(t *testing.T) {
	require.NotNil(t, seatpool.Choose(oneTooMany(t, 100), seatpooltest.Buyer))
}

// planted returns an order of many rides that fits exactly: the run is full but for one seating of it.
func planted(t testing.TB, random *rand.Rand, places int) (parties []*seatpool.Party) {
	run := seatpooltest.Run(seatpooltest.Line(19, slices.Repeat([]string{"100,ABC-DF"}, 12)...).Read(t))
	for place := range run.Class(0).Places {
		run.Mark(0, place, inventory.Ride{To: run.Legs()}, true)
	}
	for _, place := range random.Perm(1200)[:places] {
		whole := seatpooltest.AnyRide(random, run.Legs())
		run.Mark(0, place, whole, false)
		cut := whole.From + random.IntN(whole.To-whole.From)
		for _, ride := range []inventory.Ride{{From: whole.From, To: cut}, {From: cut, To: whole.To}} {
			if ride.From < ride.To {
				parties = append(parties, &seatpool.Party{Run: run, Ride: ride, Wishes: make([]seatpool.Wish, 1)})
			}
		}
	}
	return parties
}

func TestChooseFindsTheOnlyWayToSeatManyRides(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for i := range 200 {
		parties := planted(t, random, 2+i%4)
		require.Nil(t, seatpool.Choose(parties, seatpooltest.Buyer), "puzzle %d", i)
		for _, p := range parties {
			require.True(t, p.Run.Free(0, p.Ride).Test(uint(p.Places[0])), "puzzle %d", i)
			p.Run.Mark(0, p.Places[0], p.Ride, true)
		}
	}
}

func BenchmarkChooseAtItsWorst(b *testing.B) {
	roomy := seatpooltest.Run(seatpooltest.Line(19, slices.Repeat([]string{"100,ABC-DF"}, 12)...).Read(b))
	for name, parties := range map[string][]*seatpool.Party{
		"9, one too many":    oneTooMany(b, 9),
		"100, one too many":  oneTooMany(b, 100),
		"100 on one ride":    {{Run: roomy, Ride: inventory.Ride{From: 2, To: 9}, Wishes: make([]seatpool.Wish, 100)}},
		"100 on tight rides": planted(b, rand.New(rand.NewPCG(1, 1)), 60),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				seatpool.Choose(parties, seatpooltest.Buyer)
			}
		})
	}
}
