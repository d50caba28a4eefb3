package reseat_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"railpool/internal/rail/reseat"
)

func TestMovesAgainstBruteForce(t *testing.T) {
	type total struct{ solve, least int }
	var all, forcing, extras total
	const cases = 4000
	forced := 0
	for seed := range uint64(cases) {
		tr := smallTrain(rand.New(rand.NewPCG(seed, 3)))
		seats := tr.solve()
		moved, extra := tr.moves(seats)
		leastExtra := tr.leastExtra(seats)
		require.GreaterOrEqual(t, extra, leastExtra, "seed %d", seed)
		least := moved - extra + leastExtra
		all = total{all.solve + moved, all.least + least}
		extras = total{extras.solve + extra, extras.least + leastExtra}
		if leastExtra > 0 {
			forced++
			forcing = total{forcing.solve + moved, forcing.least + least}
		}
	}
	t.Logf("%d of %d cases force extra moves", forced, cases)
	assert.Greater(t, forced, cases/5)
	judge := func(name string, n total) {
		over := 100 * float64(n.solve-n.least) / float64(n.least)
		t.Logf("%s: Solve moves %d, brute force %d (+%.2f%%)", name, n.solve, n.least, over)
		assert.LessOrEqual(t, over, 10.0, name)
	}
	judge("all cases", all)
	judge("cases that force extra moves", forcing)
	judge("extra moves alone", extras)
}

// smallTrain sells random rides in random free places, and then withdraws one or two places.
func smallTrain(rng *rand.Rand) *train {
	places, gone := 3+rng.IntN(4), 1+rng.IntN(2)
	t := &train{legs: 3 + rng.IntN(5), classes: [][]reseat.Place{layout(places, 5)}}
	// Most trains are sold only as far as the remaining places can carry, so that gaps must be joined.
	limit := places - gone*min(1, rng.IntN(4))
	underWay := rng.IntN(4) == 0
	load, busy := make([]int, t.legs), make([]uint, places)
	for sale := 0; sale < 80 && len(t.riders) < 14; sale++ {
		from, place := rng.IntN(t.legs), rng.IntN(places)
		r := reseat.Rider{From: from, To: min(from+1+rng.IntN(4), t.legs), Party: sale, Seat: reseat.Seat{Place: place}}
		if busy[place]&mask(r) != 0 || slices.Max(load[r.From:r.To]) == limit {
			continue
		}
		busy[place] |= mask(r)
		for leg := r.From; leg < r.To; leg++ {
			load[leg]++
		}
		r.Aboard = underWay && from == 0
		t.riders = append(t.riders, r)
	}
	t.withdraw(0, 0, gone)
	return t
}

func mask(r reseat.Rider) uint { return 1<<r.To - 1<<r.From }

// leastExtra tries every way to seat the riders whom Solve seated, and returns the fewest extra moves.
func (t *train) leastExtra(seats []reseat.Seat) int {
	var riders []reseat.Rider
	for i, r := range t.riders {
		if seats[i] != reseat.None {
			riders = append(riders, r)
		}
	}
	slices.SortStableFunc(riders, func(a, b reseat.Rider) int { return a.From - b.From })
	busy := make([]uint, len(t.classes[0]))
	var seatable func(i, moves int) bool
	seatable = func(i, moves int) bool {
		if i == len(riders) {
			return true
		}
		r := &riders[i]
		for place := range busy {
			left := moves
			if r.Seat != reseat.None && r.Seat.Place != place {
				left--
			}
			if left < 0 || left < moves && r.Aboard || busy[place]&mask(*r) != 0 {
				continue
			}
			busy[place] ^= mask(*r)
			found := seatable(i+1, left)
			busy[place] ^= mask(*r)
			if found {
				return true
			}
		}
		return false
	}
	moves := 0
	for moves <= len(riders) && !seatable(0, moves) {
		moves++
	}
	return moves
}
