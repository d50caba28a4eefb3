// Package timetable makes the timetables that benchmarks run on: an invented
// one of national size, and seeded parts of any other.
package timetable

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"

	"railpool/dictionary"
)

const (
	nationalTrains = 11_000
	maxScale       = 10
	// Calls per train are log-normal, which gives China's mean of 9.3.
	medianCalls, callsSpread, mostCalls = 7.7, 0.65, 49
)

// A kind is a sort of train.
type kind struct {
	letter, consist, tariff string
	line                    int
	share, kmh              float64
	cars                    []cars
}

// cars are some cars that are alike.
type cars struct {
	count, places int
	class, layout string
}

var kinds = []kind{
	{"D", "short", "express", fast, 0.56, 190, []cars{
		{1, 12, "business", "AC-F"}, {1, 52, "first", "AC-DF"}, {6, 85, "second", "ABC-DF"},
	}},
	{"G", "long", "express", fast, 0.29, 260, []cars{
		{1, 24, "business", "AC-F"}, {2, 64, "first", "AC-DF"}, {13, 80, "second", "ABC-DF"},
	}},
	{"K", "night", "ordinary", slow, 0.15, 80, []cars{
		{7, 118, "hard_seat", ""}, {1, 36, "soft_sleeper", "lower/upper"}, {8, 66, "hard_sleeper", "lower/middle/upper"},
	}},
}

const tariffs = `tariff,class,base,per_km
express,second,0,0.45
express,first,0,0.72
express,business,0,1.40
ordinary,hard_seat,5,0.13
ordinary,hard_sleeper,50,0.19
ordinary,soft_sleeper,75,0.30
`

// Generate writes an invented dictionary folder of daily trains, where there
// is nothing yet. Scale 1 is a country with 11,000 of them.
func Generate(dir string, scale float64, seed uint64) error {
	trains := int(scale * nationalTrains)
	if trains < 1 || scale > maxScale {
		return fmt.Errorf("scale %g must give at least one train and be at most %d", scale, maxScale)
	}
	if entries, _ := os.ReadDir(dir); len(entries) > 0 {
		return fmt.Errorf("%s is not empty", dir)
	}
	if err := os.MkdirAll(dir, 0o750); err != nil {
		return err
	}
	random := rand.New(rand.NewPCG(seed, 0))
	network := newNetwork(scale, random)
	trainRows, stopRows := network.trains(trains, random)
	for name, rows := range map[string][]byte{
		"trains.csv": trainRows, "stops.csv": stopRows, "stations.csv": network.stations(),
		"consists.csv": consists(), "tariffs.csv": []byte(tariffs),
	} {
		if err := os.WriteFile(filepath.Join(dir, name), rows, 0o600); err != nil {
			return err
		}
	}
	return nil
}

func (n *network) trains(count int, random *rand.Rand) (trains, stops []byte) {
	const hour, dwell = 3600, 180
	trains, stops = []byte("train,consist,tariff\n"), []byte("train,station,arrive,depart,day,km\n")
	for number := 1; number <= count; number++ {
		k := weighted(kinds, func(k kind) float64 { return k.share }, random)
		name := fmt.Sprint(k.letter, number)
		trains = fmt.Appendf(trains, "%s,%s,%s\n", name, k.consist, k.tariff)

		calls := min(max(2, math.Round(medianCalls*math.Exp(callsSpread*random.NormFloat64()))), mostCalls)
		route := n.route(k.line, int(calls), random)
		start := 6*hour + 60*random.Int32N(14*60)
		for i, s := range route {
			km := s.km - route[0].km
			at := start + 60*int32(km/k.kmh*60) + int32(i)*dwell
			arrive, depart := dictionary.Clock(at), dictionary.Clock(at+dwell)
			switch i {
			case 0:
				arrive = ""
			case len(route) - 1:
				depart = ""
			}
			stops = fmt.Appendf(stops, "%s,%s,%s,%s,%d,%.0f\n", name, s.station, arrive, depart, at/(24*hour), km)
		}
	}
	return trains, stops
}

func (n *network) stations() []byte {
	rows := bytes.NewBufferString("station,city,sale_time\n")
	write := func(c city, stations int) {
		for _, line := range suffixes {
			for _, suffix := range line[:stations] {
				fmt.Fprintf(rows, "%s%s,%s,%02d:00\n", c.name, suffix, c.name, c.saleHour)
			}
		}
	}
	for _, h := range n.hubs {
		write(h.city, 1)
	}
	for _, c := range n.cities {
		write(c, stationsPerCity)
	}
	return rows.Bytes()
}

func consists() []byte {
	rows := []byte("consist,car,class,places,layout\n")
	for _, k := range kinds {
		number := 0
		for _, c := range k.cars {
			for range c.count {
				number++
				rows = fmt.Appendf(rows, "%s,%d,%s,%d,%s\n", k.consist, number, c.class, c.places, c.layout)
			}
		}
	}
	return rows
}
