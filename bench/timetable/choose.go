package timetable

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"railpool/dictionary"
	"railpool/dictionary/folder"
)

const (
	maxCalls  = 64 // the baseline keeps a train's legs in 64 bits
	pairDraws = 4000
)

// Ride is the calls at which a passenger boards and alights.
type Ride struct{ From, To uint8 }

// Rides lists what a train sells in a class to those who board on the day it
// starts. The baseline sells no others.
func Rides(t *dictionary.Train, class int) []Ride {
	const day = 24 * 60 * 60
	var rides []Ride
	for a, from := range t.Calls {
		for b := a + 1; b < len(t.Calls) && from.Depart < day; b++ {
			soldFrom, soldTo, sold := t.Ride(from.Station, t.Calls[b].Station)
			_, priced := t.Price(a, b, class, 0)
			if sold && priced && soldFrom == a && soldTo == b && from.Station != t.Calls[b].Station {
				rides = append(rides, Ride{uint8(a), uint8(b)})
			}
		}
	}
	return rides
}

// MainClass returns the index of a train's largest class.
func MainClass(t *dictionary.Train) int {
	main := 0
	for i, class := range t.Consist.Classes {
		if len(class.Places) > len(t.Consist.Classes[main].Places) {
			main = i
		}
	}
	return main
}

// Running returns, in a seeded order, the trains that both products can sell on all the dates.
func Running(d *dictionary.Dictionary, dates []dictionary.Date, seed uint64) []*dictionary.Train {
	trains := slices.DeleteFunc(slices.Clone(d.Trains), func(t *dictionary.Train) bool {
		return len(t.Calls) > maxCalls || len(Rides(t, MainClass(t))) == 0 ||
			slices.ContainsFunc(dates, func(date dictionary.Date) bool { return !t.RunsOn(date) })
	})
	rand.New(rand.NewPCG(seed, 1)).Shuffle(len(trains), func(i, j int) { trains[i], trains[j] = trains[j], trains[i] })
	return trains
}

// Pair is two stations and every train between them.
type Pair struct {
	From, To string
	Trains   []*dictionary.Train
}

// Pairs draws station pairs as travellers would: any ride of any train, so
// that a busy pair is likelier. They are spaced evenly from the quietest of
// many draws to the busiest, so that even a few have the true mean of trains.
func Pairs(trains []*dictionary.Train, count int, seed uint64) []Pair {
	random := rand.New(rand.NewPCG(seed, 2))
	stations := func(t *dictionary.Train, r Ride) [2]string {
		return [2]string{t.Calls[r.From].Station, t.Calls[r.To].Station}
	}
	drawn := make([][2]string, max(count, pairDraws))
	serving := map[[2]string][]*dictionary.Train{}
	for i := range drawn {
		t := trains[random.IntN(len(trains))]
		rides := Rides(t, MainClass(t))
		drawn[i] = stations(t, rides[random.IntN(len(rides))])
		serving[drawn[i]] = nil
	}
	for _, t := range trains {
		for _, ride := range Rides(t, MainClass(t)) {
			pair := stations(t, ride)
			if known, wanted := serving[pair]; wanted {
				serving[pair] = append(known, t)
			}
		}
	}
	slices.SortStableFunc(drawn, func(a, b [2]string) int { return cmp.Compare(len(serving[a]), len(serving[b])) })
	pairs := make([]Pair, count)
	for i := range pairs {
		pair := drawn[(2*i+1)*len(drawn)/(2*count)]
		pairs[i] = Pair{pair[0], pair[1], serving[pair]}
	}
	return pairs
}

// Serving returns each train of the pairs once.
func Serving(pairs []Pair) []*dictionary.Train {
	var trains []*dictionary.Train
	seen := map[*dictionary.Train]bool{}
	for _, pair := range pairs {
		for _, t := range pair.Trains {
			if !seen[t] {
				trains, seen[t] = append(trains, t), true
			}
		}
	}
	return trains
}

// WriteSubset writes a folder in which some of d's trains start daily from first to last.
func WriteSubset(dir string, d *dictionary.Dictionary, trains []*dictionary.Train, first, last dictionary.Date) error {
	subset := &dictionary.Dictionary{
		Currency: d.Currency, FareStep: d.FareStep, Zone: d.Zone, OwnZone: d.OwnZone,
		Stations: d.Stations, Consists: d.Consists, Tariffs: d.Tariffs,
	}
	for _, t := range trains {
		subset.Trains = append(subset.Trains, &dictionary.Train{
			Name: t.Name, Calls: t.Calls, Zone: t.Zone, Consist: t.Consist, Tariff: t.Tariff, Fares: t.Fares,
			Calendar: dictionary.Calendar{First: first, Last: last, Weekdays: dictionary.Daily},
		})
	}
	return folder.Export(subset, dir)
}
