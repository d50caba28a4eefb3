// Package seatpooltest makes runs in memory, on which to try the choice of seats.
package seatpooltest

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"railpool/dictionary"
	"railpool/dictionary/dictionarytest"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/rules"
	"railpool/seatpool"
)

var (
	// Start is the date of a Run.
	Start = dictionary.DateOf(time.Date(2027, time.March, 20, 0, 0, 0, 0, time.UTC))
	// Buyer buys online while the run is on sale.
	Buyer = inventory.Buyer{Channel: rules.Web, Now: (Start - 5).At(0, time.UTC)}
)

// Line returns a timetable whose one train, G1, calls at S0, S1 and so on. Each car is "places,layout".
func Line(legs int, cars ...string) dictionarytest.Files {
	var stops, consist strings.Builder
	for call := range legs + 1 {
		fmt.Fprintf(&stops, "G1,S%d,08:%02d,08:%02[2]d,%d\n", call, 2*call, 50*call)
	}
	for i, car := range cars {
		fmt.Fprintf(&consist, "set,%d,second,%s\n", i+1, car)
	}
	return dictionarytest.Files{
		"trains.csv":   "train,consist,tariff\nG1,set,flat\n",
		"stops.csv":    "train,station,arrive,depart,km\n" + stops.String(),
		"consists.csv": "consist,car,class,places,layout\n" + consist.String(),
		"tariffs.csv":  "tariff,class,base,per_km\nflat,*,0,1\n",
	}
}

// Run returns an unsold run of a Line.
func Run(d *dictionary.Dictionary) *inventory.Run {
	train := d.Train("G1", Start)
	return &inventory.Run{ID: inventory.ID(Start, "G1"), Start: Start, Planned: train, Train: train, Currency: d.Currency, State: inventory.Selling}
}

// AnyRide draws evenly from all pairs of calls.
func AnyRide(random *rand.Rand, legs int) inventory.Ride {
	a, b := random.IntN(legs+1), random.IntN(legs)
	if b >= a {
		return inventory.Ride{From: a, To: b + 1}
	}
	return inventory.Ride{From: b, To: a}
}

// Choose returns the place that one person with no wish would get, or -1.
func Choose(run *inventory.Run, ride inventory.Ride) int {
	party := &seatpool.Party{Run: run, Ride: ride, Wishes: make([]seatpool.Wish, 1)}
	if seatpool.Choose([]*seatpool.Party{party}, Buyer) != nil {
		return -1
	}
	return party.Places[0]
}
