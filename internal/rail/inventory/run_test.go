package inventory_test

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/bits-and-blooms/bitset"
	"github.com/stretchr/testify/require"

	"railpool/dictionary/dictionarytest"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/rules"
)

const (
	berths = 150 // more than two words
	legs   = 3
)

// sleeper returns a run that leaves A at 08:00. Its upper berths have a price only from A to D.
func sleeper(t *testing.T) *inventory.Run {
	start := dictionarytest.Date(t, "2027-03-20")
	train := dictionarytest.Files{
		"trains.csv":   "train,consist,tariff\nZ1-A,set,km\n",
		"stops.csv":    "train,station,arrive,depart,km\nZ1-A,A,,08:00,0\nZ1-A,B,09:00,09:00,50\nZ1-A,C,10:00,10:00,100\nZ1-A,D,11:00,,150\n",
		"consists.csv": "consist,car,class,places,layout\nset,1,sleeper,150,lower/upper\n",
		"tariffs.csv":  "tariff,class,level,base,per_km\nkm,sleeper,lower,0,1\n",
		"fares.csv":    "train,from,to,class,level,price\nZ1-A,A,D,sleeper,upper,99\n",
	}.Read(t).Train("Z1-A", start)
	return &inventory.Run{ID: inventory.ID(start, train.Name), Start: start, Planned: train, Train: train, State: inventory.Selling}
}

func TestRunIDKeepsAHyphenatedTrain(t *testing.T) {
	run := sleeper(t)
	start, err := run.ID.Start()
	require.NoError(t, err)
	require.Equal(t, []any{"Z1-A", run.Start}, []any{run.ID.Train(), start})
}

func TestCountsAgreeWithATable(t *testing.T) {
	run, random := sleeper(t), rand.New(rand.NewPCG(1, 1))
	until := run.Departs(0).Add(-time.Hour)
	require.NoError(t, run.Block(run.Class(0).Places[64].ID, true))
	run.Quotas = []inventory.Quota{
		{Places: bitset.New(0).FlipRange(60, 70), Channel: rules.Window, Until: until},
		{Places: bitset.New(0).FlipRange(140, 150), Cover: inventory.Ride{From: 1, To: 3}, Until: until},
	}
	anyRide := func() inventory.Ride {
		from := random.IntN(legs)
		return inventory.Ride{From: from, To: from + 1 + random.IntN(legs-from)}
	}
	var taken [berths][legs]bool
	for range 2000 {
		place, ride, take := random.IntN(berths), anyRide(), random.IntN(2) == 0
		run.Mark(0, place, ride, take)
		for leg := ride.From; leg < ride.To; leg++ {
			taken[place][leg] = take
		}

		ride = anyRide()
		buyer := inventory.Buyer{Channel: []rules.Channel{rules.Web, rules.Window}[random.IntN(2)], Now: until.Add(-time.Duration(random.IntN(4)))}
		var free, forSale []uint
		var open, heldBack [2]int
		for place := range berths {
			if place == 64 || slices.Contains(taken[place][ride.From:ride.To], true) {
				continue
			}
			free = append(free, uint(place))
			forWindows, forLongRides := place >= 60 && place < 70, place >= 140
			if buyer.Now.Before(until) && (forWindows && buyer.Channel != rules.Window || forLongRides && (ride.From > 1 || ride.To < 3)) {
				heldBack[place%2]++
			} else if open[place%2]++; place%2 == 0 || ride.To-ride.From == legs {
				forSale = append(forSale, uint(place))
			}
		}
		require.Equal(t, free, slices.Collect(run.Free(0, ride).EachSet()))
		require.Equal(t, forSale, slices.Collect(run.Open(0, ride, buyer).EachSet()))
		for level := range 2 {
			gotOpen, gotHeldBack := run.Count(0, level, ride, buyer)
			require.Equal(t, []int{open[level], heldBack[level]}, []int{gotOpen, gotHeldBack})
		}
	}

	require.False(t, run.Unsold())
	for place := range berths {
		run.Mark(0, place, inventory.Ride{To: legs}, false)
	}
	require.True(t, run.Unsold())
}

func TestStatus(t *testing.T) {
	sale := rules.Default().Sale
	departs := sleeper(t).Departs(0)
	opens := departs.AddDate(0, 0, -14)
	for _, c := range []struct {
		state   inventory.State
		extra   bool
		call    int
		channel rules.Channel
		now     time.Time
		want    inventory.Status
	}{
		{inventory.Selling, false, 0, rules.Web, opens.Add(-time.Second), inventory.NotYetOnSale},
		{inventory.Selling, true, 0, rules.Web, opens.Add(-time.Second), inventory.OnSale},
		{inventory.Selling, false, 0, rules.Web, opens, inventory.OnSale},
		{inventory.Selling, false, 0, rules.Web, departs.Add(-30 * time.Minute), inventory.OnSale},
		{inventory.Selling, false, 0, rules.Web, departs.Add(-29 * time.Minute), inventory.SalesClosed},
		{inventory.Selling, false, 0, rules.Window, departs.Add(-5 * time.Minute), inventory.OnSale},
		{inventory.Selling, false, 1, rules.Web, departs.Add(time.Minute), inventory.OnSale},
		{inventory.Stopped, false, 0, rules.Web, opens, inventory.SalesStopped},
		{inventory.Cancelled, false, 0, rules.Web, opens, inventory.RunCancelled},
		{inventory.Withdrawn, false, 0, rules.Web, opens, inventory.RunCancelled},
	} {
		run := sleeper(t)
		run.State, run.Extra = c.state, c.extra
		got, _ := run.Status(&sale, c.call, nil, inventory.Buyer{Channel: c.channel, Now: c.now})
		require.Equal(t, c.want, got, "%+v", c)
	}
}
