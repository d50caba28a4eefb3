package remainpool

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"github.com/bits-and-blooms/bitset"
	"github.com/stretchr/testify/require"

	"railpool/dictionary"
	"railpool/dictionary/source"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/rules"
	"railpool/internal/store/mongod/mongodtest"
)

func TestMain(m *testing.M) { mongodtest.Main(m) }

var (
	shanghai, _ = dictionary.LoadZone("Asia/Shanghai")
	day, _      = dictionary.ParseDate("2027-03-20")
	public      = inventory.Buyer{Channel: rules.Web, Now: (day - 5).At(12*time.Hour, shanghai)}
)

func read(t testing.TB, files map[string]string) *dictionary.Dictionary {
	t.Helper()
	fsys := fstest.MapFS{}
	for name, text := range files {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	d, _, err := source.ReadFS(fsys, source.Options{Zone: shanghai})
	require.NoError(t, err)
	return d
}

func memoryPool(d *dictionary.Dictionary) *Pool {
	p := newPool(new(rules.Default()))
	p.SetDictionary(d)
	return p
}

func newRun(train *dictionary.Train, start dictionary.Date) *inventory.Run {
	return &inventory.Run{ID: inventory.ID(start, train.Name), Start: start, Planned: train, Train: train, Version: 1, State: inventory.Selling}
}

// next returns the following version of a run, ready to be changed.
func next(run *inventory.Run) *inventory.Run {
	r := *run
	r.Version++
	r.Taken = nil
	for _, words := range run.Taken {
		r.Taken = append(r.Taken, slices.Clone(words))
	}
	return &r
}

func places(indexes ...uint) *bitset.BitSet {
	set := &bitset.BitSet{}
	for _, i := range indexes {
		set.Set(i)
	}
	return set
}

// A world is a small random railway with everything that makes search hard:
// rings, overnight trains, closed calls, changing numbers, unpriced levels,
// quotas, blocks, and runs that are altered, stopped or withdrawn.
type world struct {
	*rand.Rand
	pool *Pool
	dict *dictionary.Dictionary
	runs []*modelRun
}

// modelRun keeps a run's occupancy apart from its bitsets.
type modelRun struct {
	*inventory.Run
	taken map[[3]int]bool // class, place, leg
}

const worldStations = 10

func newWorld(t testing.TB, seed uint64) *world {
	w := &world{Rand: rand.New(rand.NewPCG(seed, 1))}
	w.dict = read(t, w.timetable())
	w.pool = memoryPool(w.dict)
	for _, train := range w.dict.Trains {
		for start := day - 3; start <= day+5; start++ {
			if train.RunsOn(start) {
				run := w.run(t, train, start)
				w.runs = append(w.runs, run)
				w.pool.Publish(run.Run)
			}
		}
	}
	return w
}

func (w *world) timetable() map[string]string {
	trains, stops := "train,consist,tariff,weekdays\n", "train,station,arrive,depart,km,number,board,alight\n"
	for n := range 14 {
		name := fmt.Sprintf("%c%d", "GK"[n%2], n+1)
		trains += fmt.Sprintf("%s,c%d,t,%s\n", name, n%2, []string{"daily", "daily", "mon wed sat"}[n%3])
		calls, station, minute, km, number := 3+w.IntN(5), w.IntN(worldStations), 5*w.IntN(288), 0, name
		for call := range calls {
			if call == 2 && n%4 == 0 {
				number = fmt.Sprint("D", 100+n)
			}
			inner := call > 0 && call < calls-1
			stops += fmt.Sprintf("%s,S%d,%s,%s,%d,%s,%t,%t\n", name, station, dictionary.Clock(int32(minute*60)),
				dictionary.Clock(int32(minute*60+300)), km, number, !inner || w.IntN(8) > 0, !inner || w.IntN(8) > 0)
			station, minute, km = (station+1+w.IntN(worldStations-1))%worldStations, minute+15*(1+w.IntN(24)), km+10+w.IntN(200)
		}
	}
	stations := "station,city,transfer_minutes\n"
	for s := range worldStations {
		stations += fmt.Sprintf("S%d,%s,%s\n", s, []string{"East", "East", "West", "West", "West", "", "", "", "Mid", "Mid"}[s], []string{"", "15", "180"}[s%3])
	}
	return map[string]string{
		"trains.csv": trains, "stops.csv": stops, "stations.csv": stations,
		"consists.csv": "consist,car,class,places,layout\nc0,1,first,3,AC-DF\nc0,2,second,70,ABC-DF\nc0,3,dining,2,\n" +
			"c1,1,seat,4,\nc1,1,standing,2,\nc1,2,sleeper,6,lower/middle/upper\n",
		"tariffs.csv": "tariff,class,level,base,per_km\nt,first,,0,0.7\nt,second,,3,0.4\nt,seat,,6,0.1\nt,standing,,6,0.1\n" +
			"t,sleeper,lower,50,0.2\nt,sleeper,upper,40,0.2\n",
	}
}

func (w *world) run(t testing.TB, train *dictionary.Train, start dictionary.Date) *modelRun {
	if w.IntN(6) == 0 {
		var times []dictionary.CallTime
		for _, call := range train.Calls {
			times = append(times, dictionary.CallTime{Arrive: call.Arrive + 4*3600, Depart: call.Depart + 4*3600})
		}
		var err error
		train, err = train.Retimed(times)
		require.NoError(t, err)
	}
	run := &modelRun{newRun(train, start), map[[3]int]bool{}}
	if n := w.IntN(24); n < 3 {
		run.State = []inventory.State{inventory.Stopped, inventory.Cancelled, inventory.Withdrawn}[n]
	}
	for class := range train.Consist.Classes {
		size := len(run.Class(class).Places)
		for place := range size {
			for leg := range run.Legs() {
				if w.IntN(size+1) > 1 {
					run.taken[[3]int{class, place, leg}] = true
					run.Mark(class, place, inventory.Ride{From: leg, To: leg + 1}, true)
				}
			}
		}
		if w.IntN(4) == 0 {
			require.NoError(t, run.Block(run.Class(class).Places[w.IntN(size)].ID, true))
		}
		if w.IntN(2) == 0 {
			quota := inventory.Quota{Class: class, Places: bitset.New(uint(size)).SetAll().Clear(uint(w.IntN(size))),
				Until: (day + dictionary.Date(w.IntN(4)-1)).At(0, shanghai)}
			if w.IntN(3) == 0 {
				quota.Channel = rules.Window
			} else {
				quota.Cover = inventory.Ride{From: w.IntN(2), To: run.Legs()}
			}
			run.Quotas = append(run.Quotas, quota)
		}
	}
	return run
}

// query returns a search by a buyer for whom the day is not yet on sale, on sale, or under way.
func (w *world) query() *Query {
	pick := func() string {
		for {
			if name := fmt.Sprint("S", w.IntN(worldStations)); w.dict.Station(name) != nil {
				return name
			}
		}
	}
	now := (day - []dictionary.Date{14, 3, 3, 0}[w.IntN(4)]).At(time.Duration(w.IntN(24))*time.Hour, shanghai)
	return &Query{From: pick(), To: pick(), City: w.IntN(2) == 0, Date: day,
		Buyer: inventory.Buyer{Channel: []rules.Channel{rules.Web, rules.Window}[w.IntN(2)], Now: now}}
}

func (w *world) covers(q *Query, place, station string) bool {
	city := w.dict.Station(place).City
	return place == station || q.City && city != "" && city == w.dict.Station(station).City
}

// rides returns every ride of a run that a ticket can name.
func (r *modelRun) rides() (rides []inventory.Ride) {
	for _, from := range r.Train.Calls {
		for _, to := range r.Train.Calls {
			a, b, ok := r.Train.Ride(from.Station, to.Station)
			if ride := (inventory.Ride{From: a, To: b}); ok && r.State != inventory.Withdrawn && !slices.Contains(rides, ride) {
				rides = append(rides, ride)
			}
		}
	}
	return rides
}

func (r *modelRun) free(class, place int, ride inventory.Ride) bool {
	for leg := ride.From; leg < ride.To; leg++ {
		if r.taken[[3]int{class, place, leg}] {
			return false
		}
	}
	return !slices.Contains(r.Blocked, r.Class(class).Places[place].ID)
}

func (r *modelRun) kept(class, place int, ride inventory.Ride, buyer inventory.Buyer) bool {
	return slices.ContainsFunc(r.Quotas, func(q inventory.Quota) bool {
		admits := q.Channel == buyer.Channel || q.Channel == "" && ride.From <= q.Cover.From && ride.To >= q.Cover.To
		return q.Class == class && q.Places.Test(uint(place)) && buyer.Now.Before(q.Until) && !admits
	})
}

// offer counts a ride place by place. It leaves out splits and longer tickets.
func (r *modelRun) offer(ride inventory.Ride, buyer inventory.Buyer) Offer {
	from, to := r.Train.Calls[ride.From], r.Train.Calls[ride.To]
	o := Offer{Run: r.ID, Train: from.Number, From: from.Station, To: to.Station, Departs: r.Departs(ride.From), Arrives: r.Arrives(ride.To)}
	if o.Status, o.OpensAt = r.Status(&new(rules.Default()).Sale, ride.From, nil, buyer); o.Status != inventory.NotYetOnSale {
		o.OpensAt = time.Time{}
	}
	for class, c := range r.Train.Consist.Classes {
		offer := ClassOffer{Class: c.Name}
		for level, name := range c.Levels {
			price, sold := r.Train.Price(ride.From, ride.To, class, level)
			if !sold {
				continue
			}
			before := offer.Remaining
			for n, place := range c.Places {
				switch {
				case place.Level != level || !r.free(class, n, ride) || !o.obtainable():
				case o.Status == inventory.OnSale && !r.kept(class, n, ride, buyer):
					offer.Remaining++
				default:
					offer.HeldBack++
				}
			}
			if offer.Price == 0 || price < offer.Price {
				offer.Price = price
			}
			if name != "" {
				offer.Levels = append(offer.Levels, LevelOffer{name, price, offer.Remaining - before})
			}
		}
		if offer.Price > 0 {
			o.Classes = append(o.Classes, offer)
		}
	}
	return o
}
