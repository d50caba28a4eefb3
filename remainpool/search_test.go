package remainpool

import (
	"errors"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"railpool/dictionary"
	"railpool/internal/kit/fault"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/rules"
)

const smallStops = `train,station,arrive,depart,km,number
G1,A,,08:00,0,
G1,B,09:00,09:05,100,G2
G1,C,10:00,,300,
D3,A,,07:00,0,
D3,C,11:00,,200,
K9,A,,22:00,0,
K9,B,00:40,00:47,100,
K9,C,08:00,,900,
`

func smallLine(t testing.TB, stops string) *dictionary.Dictionary {
	return read(t, map[string]string{
		"trains.csv":   "train,consist,tariff\nG1,day,t\nD3,day,t\nK9,night,t\n",
		"stops.csv":    stops,
		"stations.csv": "station,code,city,sale_time\nA,AAA,Alpha,09:30\n",
		"consists.csv": "consist,car,class,places,layout\nday,2,second,7,ABC-DF\nnight,1,sleeper,4,lower/upper\nnight,2,standing,3,\n",
		"tariffs.csv":  "tariff,class,level,base,per_km\nt,second,,0,1\nt,sleeper,lower,0,3\nt,sleeper,upper,0,2\nt,standing,,0,0.1\n",
	})
}

func openDay(p *Pool, d *dictionary.Dictionary, start dictionary.Date) {
	var runs []*inventory.Run
	for _, train := range d.Trains {
		if train.RunsOn(start) {
			runs = append(runs, newRun(train, start))
		}
	}
	p.Publish(runs...)
}

func smallPool(t testing.TB) *Pool {
	p := memoryPool(smallLine(t, smallStops))
	openDay(p, p.Dictionary(), day)
	return p
}

// sell returns the next version of a run, with places of its first class taken.
func sell(run *inventory.Run, from, to int, places ...int) *inventory.Run {
	run = next(run)
	for _, place := range places {
		run.Mark(0, place, inventory.Ride{From: from, To: to}, true)
	}
	return run
}

// search returns the trains from A.
func search(t testing.TB, p *Pool, to string, date dictionary.Date) []Offer {
	t.Helper()
	var a Availability
	require.NoError(t, p.Search(&Query{From: "A", To: to, Date: date, Buyer: public}, &a))
	return a.Trains
}

func numbers(offers []Offer) string {
	var trains []string
	for _, o := range offers {
		trains = append(trains, o.Train)
	}
	return strings.Join(trains, " ")
}

func TestFiltersAndOrders(t *testing.T) {
	p := smallPool(t)
	p.Publish(sell(p.Run("20270320-D3"), 0, 1, 0, 1, 2, 3, 4, 5, 6))
	at := func(hour int) *rules.TimeOfDay { return new(rules.TimeOfDay(time.Duration(hour) * time.Hour)) }
	for _, c := range []struct {
		query Query
		want  string
	}{
		{Query{}, "D3 G1 K9"},
		{Query{Sort: ByArrival}, "G1 D3 K9"},
		{Query{Sort: ByDuration}, "G1 D3 K9"},
		{Query{Sort: ByPrice}, "K9 D3 G1"},
		{Query{Kinds: []string{"g", "K9"}}, "G1 K9"},
		{Query{Class: "sleeper"}, "K9"},
		{Query{Available: true}, "G1 K9"},
		{Query{After: at(8)}, "G1 K9"},
		{Query{After: at(7), Before: at(8)}, "D3 G1"},
		{Query{After: at(21), Before: at(7)}, "D3 K9"},
	} {
		q, a := c.query, Availability{}
		q.From, q.To, q.Date, q.Buyer = "aaa", "C", day, public
		require.NoError(t, p.Search(&q, &a))
		require.Equal(t, c.want, numbers(a.Trains), "%+v", c.query)
	}
}

func TestRefusalsNameTheField(t *testing.T) {
	p := smallPool(t)
	for field, q := range map[string]Query{"from": {From: "Alpha", To: "C"}, "to": {From: "A", To: "Z"}, "sort": {From: "A", To: "C", Sort: "luck"}} {
		refusal, ok := errors.AsType[*fault.Error](p.Search(&q, &Availability{}))
		require.True(t, ok)
		require.Equal(t, field, refusal.Field)
	}
	require.True(t, fault.Is(memoryPool(nil).Search(&Query{From: "A", To: "C"}, &Availability{}), fault.Invalid))
}

func TestRunsThatAreNotOpen(t *testing.T) {
	p := smallPool(t)
	far := search(t, p, "B", day+20)[0]
	require.Equal(t, inventory.NotYetOnSale, far.Status)
	require.Equal(t, "2027-03-26T09:30:00+08:00", far.OpensAt.Format(time.RFC3339))
	require.Equal(t, []ClassOffer{{Class: "second", Price: 10000, HeldBack: 7}}, far.Classes)

	overdue := search(t, p, "B", day+1)[0]
	require.Equal(t, inventory.NotYetOnSale, overdue.Status)
	require.Zero(t, overdue.OpensAt)
	require.Zero(t, overdue.Classes[0].Remaining)

	days, err := p.Days(Query{From: "A", To: "B", Date: day, Class: "second", Buyer: public}, 2)
	require.NoError(t, err)
	require.Equal(t, []Day{{day, 1, 7, 0, 10000}, {day + 1, 1, 0, 7, 10000}}, days)
}

func TestOpenRunsKeepTheirDictionary(t *testing.T) {
	p := smallPool(t)
	p.SetDictionary(smallLine(t, strings.ReplaceAll(smallStops, ",B,", `,"B""2",`)))
	require.Equal(t, "G1 K9", numbers(search(t, p, "B", day)))
	require.Empty(t, search(t, p, `B"2`, day))
	require.Empty(t, search(t, p, "B", day+1))
	require.Equal(t, "D3 G1 K9", numbers(search(t, p, "C", day)))

	var a Availability
	require.NoError(t, p.Search(&Query{From: "A", To: `B"2`, Date: day + 1, Buyer: public}, &a))
	require.Len(t, a.Trains, 2)

	old := p.Run("20270320-G1")
	p.Forget(day)
	p.Publish(next(old))
	require.Empty(t, slices.Collect(p.All()))
	require.Empty(t, search(t, p, "C", day))
	require.NotContains(t, p.stops, "B")
	require.Len(t, search(t, p, "C", day+1), 3)
}

func TestHighestVersionWinsInMemory(t *testing.T) {
	p := smallPool(t)
	versions := []*inventory.Run{p.Run("20270320-G1")}
	for place := range 6 {
		versions = append(versions, sell(versions[place], 0, 2, place))
	}
	var group sync.WaitGroup
	for _, run := range slices.Backward(versions) {
		group.Go(func() { p.Publish(run) })
		group.Go(func() { _ = p.Search(&Query{From: "A", To: "C", Date: day, Buyer: public}, &Availability{}) })
	}
	group.Wait()
	p.Publish(versions[0])
	require.Equal(t, 1, search(t, p, "B", day)[0].Classes[0].Remaining)
}

func TestSplitFitsOneOrder(t *testing.T) {
	p := smallPool(t)
	p.Publish(sell(sell(p.Run("20270320-G1"), 0, 1, 0, 1, 2), 1, 2, 3, 4, 5, 6))
	require.Equal(t, &Split{30000, []Section{{"G1", "20270320-G1", day, "A", "B", "", 10000, 4}, {"G2", "20270320-G1", day, "B", "C", "", 20000, 3}}},
		search(t, p, "C", day)[1].Classes[0].Split)
	p.rules.Order.Tickets = 1
	require.Nil(t, search(t, p, "C", day)[1].Classes[0].Split)
}

func TestTimetable(t *testing.T) {
	p := smallPool(t)
	run, planned, err := p.Timetable("g2", "", day, "")
	require.NoError(t, err)
	require.Equal(t, []any{"G1", false}, []any{run.Train.Name, planned})
	run, planned, err = p.Timetable("K9", "", day, "B")
	require.NoError(t, err)
	require.Equal(t, []any{day - 1, true}, []any{run.Start, planned})
	require.Equal(t, "2027-03-20T00:47:00+08:00", run.Departs(1).Format(time.RFC3339))
	_, _, err = p.Timetable("Z1", "", day, "")
	require.True(t, fault.Is(err, fault.NotFound))
	_, err = p.Numbered("K9", day-1)
	require.True(t, fault.Is(err, fault.NotFound))
}

func TestOneRideCountsBlocksQuotasAndLevels(t *testing.T) {
	p := smallPool(t)
	run := sell(sell(p.Run("20270320-G1"), 0, 1, 0), 1, 2, 1, 5)
	require.NoError(t, run.Block(run.Class(0).Places[2].ID, true))
	run.Quotas = []inventory.Quota{{Places: places(3), Channel: rules.Window, Until: day.At(0, shanghai)}}
	p.Publish(run)

	ride, err := p.Ride("G2", "", &Query{From: "B", To: "C", Date: day, Buyer: public})
	require.NoError(t, err)
	require.Equal(t, []any{inventory.Ride{From: 1, To: 2}, 3, 1}, []any{ride.Legs, ride.Classes[0].Remaining, ride.Classes[0].HeldBack})

	ride, err = p.Ride("K9", "", &Query{From: "B", To: "C", Date: day + 1, Buyer: public})
	require.NoError(t, err)
	require.Equal(t, []LevelOffer{{"lower", 240000, 2}, {"upper", 160000, 2}}, ride.Classes[0].Levels)
}
