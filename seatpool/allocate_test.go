package seatpool_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/bits-and-blooms/bitset"
	"github.com/stretchr/testify/require"

	"railpool/dictionary"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/rules"
	"railpool/seatpool"
	"railpool/seatpool/seatpooltest"
)

// seats returns where Choose puts one party.
func seats(run *inventory.Run, ride inventory.Ride, wishes ...seatpool.Wish) (ids []dictionary.SeatID) {
	party := &seatpool.Party{Run: run, Ride: ride, Wishes: wishes}
	seatpool.Choose([]*seatpool.Party{party}, seatpooltest.Buyer)
	for _, place := range party.Places {
		ids = append(ids, run.Class(0).Places[place].ID)
	}
	return ids
}

func TestChooseLeavesTheFewestGaps(t *testing.T) {
	run, ride := seatpooltest.Run(seatpooltest.Line(8, "200,ABC-DF").Read(t)), inventory.Ride{From: 3, To: 5}
	// Each place suits the ride better than all before it.
	for _, c := range []struct {
		place int
		sold  []inventory.Ride
	}{
		{0, nil},
		{150, []inventory.Ride{{From: 0, To: 3}, {From: 7, To: 8}}},
		{70, []inventory.Ride{{From: 0, To: 3}, {From: 6, To: 8}}},
		{3, []inventory.Ride{{From: 1, To: 3}}},
		{199, []inventory.Ride{{From: 2, To: 3}, {From: 5, To: 6}}},
	} {
		for _, sold := range c.sold {
			run.Mark(0, c.place, sold, true)
		}
		want := []dictionary.SeatID{run.Class(0).Places[c.place].ID}
		require.Equal(t, want, seats(run, ride, seatpool.Wish{}))
		require.Equal(t, want, seats(run, ride, seatpool.Wish{Letter: "Z"}), "with a wish that no place meets")
	}
}

func TestChooseSeatsAPartySideBySide(t *testing.T) {
	run, ride := seatpooltest.Run(seatpooltest.Line(1, "10,ABC-DF").Read(t)), inventory.Ride{To: 1}
	require.Equal(t, []dictionary.SeatID{"01-01A", "01-01B", "01-01C"}, seats(run, ride, make([]seatpool.Wish, 3)...))
	require.Equal(t, []dictionary.SeatID{"01-01F", "01-01A"}, seats(run, ride, seatpool.Wish{Side: "window", Required: true}, seatpool.Wish{Letter: "A"}))
}

// puzzle is a small run and an order, with its own record of what is sold.
type puzzle struct {
	run     *inventory.Run
	sold    map[[2]int]bool // by place and leg
	barred  map[int]bool    // blocked, or kept for another channel
	kept    map[int]bool    // for this buyer
	parties []*seatpool.Party
}

func newPuzzle(random *rand.Rand, d *dictionary.Dictionary, parties int) *puzzle {
	p := &puzzle{run: seatpooltest.Run(d), sold: map[[2]int]bool{}, barred: map[int]bool{}, kept: map[int]bool{}}
	places, density := p.run.Class(0).Places, random.Float64()*0.6
	for place := range places {
		for leg := range p.run.Legs() {
			if p.sold[[2]int{place, leg}] = random.Float64() < density; p.sold[[2]int{place, leg}] {
				p.run.Mark(0, place, inventory.Ride{From: leg, To: leg + 1}, true)
			}
		}
		quota := inventory.Quota{Places: bitset.New(0).Set(uint(place)), Channel: rules.Window, Until: seatpooltest.Buyer.Now.Add(time.Second)}
		switch random.IntN(30) {
		case 0:
			p.barred[place] = p.run.Block(places[place].ID, true) == nil
			continue
		case 1:
			p.barred[place] = true
		case 2:
			p.kept[place], quota.Channel = true, rules.Web
		case 3:
			quota.Until = seatpooltest.Buyer.Now
		default:
			continue
		}
		p.run.Quotas = append(p.run.Quotas, quota)
	}
	for range parties {
		party := &seatpool.Party{Run: p.run, Ride: seatpooltest.AnyRide(random, p.run.Legs())}
		for range 1 + random.IntN(max(2, 4/parties)) {
			like := places[random.IntN(len(places))]
			wish := []seatpool.Wish{{}, {}, {}, {Side: "window"}, {Side: "aisle"}, {Letter: like.Letter}, {Seat: like.ID}}[random.IntN(7)]
			wish.Required = wish.Seat != "" || wish != seatpool.Wish{} && random.IntN(2) == 0
			party.Wishes = append(party.Wishes, wish)
		}
		p.parties = append(p.parties, party)
	}
	return p
}

func meets(w seatpool.Wish, place dictionary.Place) bool {
	return w == seatpool.Wish{} || w.Seat == place.ID || w.Letter == place.Letter || w.Side == "window" && place.Window || w.Side == "aisle" && place.Aisle
}

// eachSeating visits every lawful way to seat everyone, as each party's places in turn.
func (p *puzzle) eachSeating(visit func(places []int)) {
	type person struct {
		wish seatpool.Wish
		ride inventory.Ride
	}
	var people []person
	for _, party := range p.parties {
		for _, wish := range party.Wishes {
			people = append(people, person{wish, party.Ride})
		}
	}
	var extend func(chosen []int)
	extend = func(chosen []int) {
		if len(chosen) == len(people) {
			visit(chosen)
			return
		}
		next := people[len(chosen)]
		for index, place := range p.run.Class(0).Places {
			free := !p.barred[index] && (!next.wish.Required || meets(next.wish, place))
			for leg := next.ride.From; leg < next.ride.To && free; leg++ {
				free = !p.sold[[2]int{index, leg}]
				for i, other := range chosen {
					free = free && (other != index || leg < people[i].ride.From || leg >= people[i].ride.To)
				}
			}
			if free {
				extend(append(chosen, index))
			}
		}
	}
	extend(nil)
}

// faults ranks a seating of the first party, worst fault first.
func (p *puzzle) faults(seating []int) []int {
	var apart, missed, twoRows, public int
	places := p.run.Class(0).Places
	for person, index := range seating {
		first, place := places[seating[0]], places[index]
		if place.Car != first.Car {
			apart = 1
		}
		if place.Car != first.Car || place.Row != first.Row {
			twoRows = 1
		}
		if !meets(p.parties[0].Wishes[person], place) {
			missed++
		}
		if !p.kept[index] {
			public++
		}
	}
	return []int{apart, missed, twoRows, public}
}

func TestChooseAgreesWithBruteForce(t *testing.T) {
	// In the second car A is at both a window and the aisle, so wishes overlap in every way.
	d := seatpooltest.Line(3, "6,AC-F", "4,A-DF").Read(t)
	random, outcomes := rand.New(rand.NewPCG(7, 7)), map[bool]int{}
	for i := range 3000 {
		p := newPuzzle(random, d, 1+i%3)
		before := fmt.Sprint(p.run.Free(0, inventory.Ride{To: 1}), p.run.Free(0, inventory.Ride{From: 1, To: 2}), p.run.Free(0, inventory.Ride{From: 2, To: 3}))
		seated := seatpool.Choose(p.parties, seatpooltest.Buyer) == nil
		var chosen, best []int
		for _, party := range p.parties {
			chosen = append(chosen, party.Places...)
		}
		possible, lawful := false, false
		p.eachSeating(func(seating []int) {
			possible, lawful = true, lawful || slices.Equal(seating, chosen)
			if len(p.parties) == 1 && (best == nil || slices.Compare(p.faults(seating), best) < 0) {
				best = p.faults(seating)
			}
		})
		require.Equal(t, possible, seated, "puzzle %d", i)
		require.Equal(t, seated, seated && lawful, "puzzle %d: %v is no lawful seating", i, chosen)
		if best != nil {
			require.Equal(t, best, p.faults(chosen), "puzzle %d", i)
		}
		after := fmt.Sprint(p.run.Free(0, inventory.Ride{To: 1}), p.run.Free(0, inventory.Ride{From: 1, To: 2}), p.run.Free(0, inventory.Ride{From: 2, To: 3}))
		require.Equal(t, before, after, "puzzle %d changed the run", i)
		outcomes[seated]++
	}
	require.Greater(t, min(outcomes[true], outcomes[false]), 500, "both outcomes must be common")
}

func TestWishForAClass(t *testing.T) {
	berths, chairs := seatpooltest.Run(seatpooltest.Line(1, "6,lower/middle/upper").Read(t)), seatpooltest.Run(seatpooltest.Line(1, "5,ABC-DF").Read(t))
	wish, err := seatpool.Wish{Level: "Upper", Required: true}.For(berths.Class(0))
	require.NoError(t, err)
	require.Equal(t, []dictionary.SeatID{"01-01U", "01-02U"}, slices.Sorted(slices.Values(seats(berths, inventory.Ride{To: 1}, wish, wish))))
	require.Empty(t, seats(berths, inventory.Ride{To: 1}, wish, wish, wish))

	wish, err = seatpool.Wish{Seat: "01-01f"}.For(chairs.Class(0))
	require.NoError(t, err)
	require.Equal(t, seatpool.Wish{Seat: "01-01F", Required: true}, wish)
	for _, impossible := range []seatpool.Wish{{Letter: "E"}, {Side: "roof"}, {Level: "lower"}, {Letter: "B", Side: "window"}, {Seat: "09-01A"}} {
		_, err := impossible.For(chairs.Class(0))
		require.Error(t, err, "%+v", impossible)
	}
}

// BenchmarkChoose seats people on 1,000 places and 20 legs, of which about half are sold.
func BenchmarkChoose(b *testing.B) {
	run, random := seatpooltest.Run(seatpooltest.Line(20, slices.Repeat([]string{"100,ABC-DF"}, 10)...).Read(b)), rand.New(rand.NewPCG(1, 1))
	for range 1400 {
		ride := seatpooltest.AnyRide(random, run.Legs())
		if place := seatpooltest.Choose(run, ride); place >= 0 {
			run.Mark(0, place, ride, true)
		}
	}
	for _, c := range []struct {
		name   string
		wishes []seatpool.Wish
	}{{"one", make([]seatpool.Wish, 1)}, {"window", []seatpool.Wish{{Side: "window"}}}, {"three", make([]seatpool.Wish, 3)}, {"nine", make([]seatpool.Wish, 9)}} {
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			parties := []*seatpool.Party{{Run: run, Wishes: c.wishes}}
			for b.Loop() {
				parties[0].Ride = seatpooltest.AnyRide(random, run.Legs())
				seatpool.Choose(parties, seatpooltest.Buyer)
			}
		})
	}
}
