package reseat_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"railpool/internal/rail/reseat"
)

// fullTrains have 1,200 places in 16 cars, and 19 legs.
var fullTrains = map[string]func() *train{
	"new trainset":    func() *train { return soldTrain(1200, 19, 1, 10).swapped() },
	"car gone at 93":  func() *train { return soldTrain(1200, 19, 0.93, 10).shortened() },
	"car gone at 100": func() *train { return soldTrain(1200, 19, 1, 10).shortened() },
	"one waiting":     func() *train { return soldTrain(1200, 19, 0.99, 10).awaited() },
}

func BenchmarkFullTrain(b *testing.B) { benchmark(b, fullTrains) }

func BenchmarkLimit(b *testing.B) {
	benchmark(b, map[string]func() *train{
		"new trainset":    func() *train { return soldTrain(20_000, 126, 1, 126).swapped() },
		"car gone at 93":  func() *train { return soldTrain(20_000, 126, 0.93, 126).shortened() },
		"car gone at 100": func() *train { return soldTrain(20_000, 126, 1, 126).shortened() },
	})
}

func benchmark(b *testing.B, trains map[string]func() *train) {
	for _, name := range slices.Sorted(maps.Keys(trains)) {
		b.Run(name, func(b *testing.B) {
			t := trains[name]()
			var seats []reseat.Seat
			b.ReportAllocs()
			for b.Loop() {
				seats = t.solve()
			}
			all, extra := t.moves(seats)
			b.ReportMetric(float64(len(seats)), "riders")
			b.ReportMetric(float64(all), "moves")
			b.ReportMetric(float64(extra), "extra-moves")
		})
	}
}

// soldTrain has one class, which is the most work, as classes are seated one by one.
func soldTrain(places, legs int, share float64, longest int) *train {
	t := &train{legs: legs, classes: [][]reseat.Place{layout(places, places/16)}}
	t.sell(rand.New(rand.NewPCG(1, 2)), share, longest)
	return t
}

// swapped replaces every place, with cars of another size.
func (t *train) swapped() *train {
	places := len(t.classes[0])
	t.withdraw(0, 0, places)
	t.classes[0] = layout(places, 80)
	return t
}

// shortened withdraws one car.
func (t *train) shortened() *train {
	car := len(t.classes[0]) / 16
	t.withdraw(0, 5*car, 6*car)
	return t
}

// awaited adds a waiting rider for the whole run, whom no single gap takes.
func (t *train) awaited() *train {
	t.riders = append(t.riders, reseat.Rider{To: t.legs, Party: -1, Seat: reseat.None, Waiting: true})
	return t
}
