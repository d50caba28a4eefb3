package reseat_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"railpool/internal/rail/reseat"
)

func TestPromisesOnRandomTrains(t *testing.T) {
	for seed := range uint64(3000) {
		tr := randomTrain(rand.New(rand.NewPCG(seed, 1)))
		seats := tr.solve()
		require.NoError(t, tr.check(seats), "seed %d", seed)
		if seed%10 == 0 {
			require.Equal(t, seats, tr.solve(), "seed %d is not deterministic", seed)
		}
	}
}

// Trains of this size exhaust the search's steps, and so reach its fallback.
func TestPromisesOnFullTrains(t *testing.T) {
	for name, build := range fullTrains {
		tr := build()
		require.NoError(t, tr.check(tr.solve()), name)
	}
}

// randomTrain mixes owners, guests, riders aboard, waiting riders and riders whose class is gone.
func randomTrain(rng *rand.Rand) *train {
	t := &train{legs: 1 + rng.IntN(7)}
	for range 1 + rng.IntN(3) {
		t.classes = append(t.classes, layout(1+rng.IntN(8), 5))
	}
	t.sell(rng, 0.6+rng.Float64()/2, 4)
	underWay := rng.IntN(2) == 0
	for i, r := range t.riders {
		switch rng.IntN(12) {
		case 0, 1:
			r = t.owning(r, rng.IntN(len(t.classes)+1)-1)
		case 2:
			r.Seat, r.Waiting = reseat.None, true
		}
		r.Aboard = underWay && r.From == 0 && rng.IntN(4) > 0
		t.riders[i] = r
	}
	for class, places := range t.classes {
		from := rng.IntN(len(places))
		t.withdraw(class, from, min(from+rng.IntN(4), len(places)))
	}
	return t
}

// check judges a result by promises 1 to 3, sharing no logic with Solve.
func (t *train) check(seats []reseat.Seat) error {
	taken := map[[3]int]bool{}
	for i, r := range t.riders {
		seat := seats[i]
		if r.Aboard && r.Seat != reseat.None && seat != r.Seat {
			return fmt.Errorf("rider %d was moved while aboard", i)
		}
		if seat == reseat.None {
			continue
		}
		allowed := slices.Concat([]int{r.Own, r.Seat.Class}, r.Better, r.Worse)
		if !slices.Contains(allowed, seat.Class) || seat.Place < 0 || seat.Place >= len(t.classes[seat.Class]) {
			return fmt.Errorf("rider %d may not have %v", i, seat)
		}
		for leg := r.From; leg < r.To; leg++ {
			cell := [3]int{seat.Class, seat.Place, leg}
			if taken[cell] {
				return fmt.Errorf("rider %d shares %v on leg %d", i, seat, leg)
			}
			taken[cell] = true
		}
	}
	for i := range t.riders {
		if err := t.checkClass(seats, i); err != nil {
			return err
		}
	}
	return nil
}

// checkClass looks for a class that rider i would prefer and has a right to.
func (t *train) checkClass(seats []reseat.Seat, i int) error {
	r, got := t.riders[i], seats[i].Class
	if got >= 0 && (got == r.Own || got == r.Seat.Class) {
		return nil
	}
	preferred, harmed := []int{r.Own}, !slices.Contains(r.Better, got)
	if harmed {
		preferred = append(preferred, r.Better...)
	}
	if got < 0 {
		preferred = append(preferred, r.Worse...)
	}
	for _, class := range preferred {
		yields := func(j int) bool {
			other := &t.riders[j]
			switch {
			case other.Aboard && other.Seat != reseat.None:
				return false
			case r.Waiting || other.Waiting:
				return other.Waiting && (!r.Waiting || j > i)
			case other.Own != class && class == r.Own:
				return true
			}
			keptAsGuest := other.Own != class && other.Seat.Class == class
			return harmed && j > i && other.Own == r.Own && !keptAsGuest
		}
		if class >= 0 && t.hasRoom(seats, r, class, yields) {
			return fmt.Errorf("rider %d got class %d, but has a right to class %d", i, got, class)
		}
	}
	return nil
}

// hasRoom reports whether a class has room for r's ride once the riders who must yield are gone.
func (t *train) hasRoom(seats []reseat.Seat, r reseat.Rider, class int, yields func(int) bool) bool {
	load := make([]int, t.legs)
	for j, seat := range seats {
		if seat.Class == class && !yields(j) {
			for leg := t.riders[j].From; leg < t.riders[j].To; leg++ {
				load[leg]++
			}
		}
	}
	return slices.Max(load[r.From:r.To]) < len(t.classes[class])
}
