package running

import (
	"testing"

	"github.com/stretchr/testify/require"

	dt "railpool/dictionary/dictionarytest"
	rw "railpool/internal/e2e/railway"
)

// valley is a feed in which IC 1 goes from Zürich to Birch, where a train and a bus leave. A boat leaves from the pier nearby.
var valley = dt.Files{
	"agency.txt":         "agency_timezone\nAsia/Shanghai\n",
	"routes.txt":         "route_id,route_long_name,route_type\nv,Valley,2\nc,Coast,2\nb,Hills,3\nf,Lake,4\n",
	"stops.txt":          "stop_id,stop_name\nA,Zürich\nB,Birch\nC,Cedar\nD,Dogwood\nP,Pier\nI,Isle\n",
	"calendar_dates.txt": "service_id,date,exception_type\ns,20270320,1\ns,20270321,1\n",
	"trips.txt":          "route_id,service_id,trip_id,trip_short_name\nv,s,t1,IC 1\nc,s,t2,2\nb,s,t3,3\nf,s,t4,4\n",
	"stop_times.txt": `trip_id,stop_id,stop_sequence,arrival_time,departure_time
t1,A,1,,8:00:00
t1,B,2,9:00:00,
t2,B,1,,9:05:00
t2,C,2,10:00:00,
t3,B,1,,9:45:00
t3,D,2,11:00:00,
t4,P,1,,9:20:00
t4,I,2,10:00:00,
`,
	"fare_attributes.txt": "fare_id,price,currency_type,transfers,transfer_duration\nhour,30,CNY,0,3600\nday,70,CNY,0,\n",
}

func withTransfers(rows string) dt.Files {
	return valley.With("transfers.txt", "from_stop_id,to_stop_id,transfer_type,min_transfer_time,from_trip_id,to_trip_id,to_route_id\n"+rows+"\n")
}

// startValley sells a feed on D and on the day after.
func startValley(t *testing.T, feed dt.Files) *rw.Railway {
	r := rw.Start(t, rw.Options{NoTimetable: true})
	uploadFeed(t, r, feed)
	r.Rollover()
	return r
}

func uploadFeed(t *testing.T, r *rw.Railway, feed dt.Files) imported {
	t.Helper()
	return rw.As[imported](r.Operator.Post("/v1/dictionaries?defaults=true", feed.Zip(t)))
}

type journey struct {
	Wait       int  `json:"wait_minutes"`
	StayAboard bool `json:"stay_aboard"`
}

func journeysTo(r *rw.Railway, station string) []journey {
	return rw.As[struct{ Journeys []journey }](r.Anyone.Get("/v1/transfers", "date", rw.D, "from", "Zurich", "to", station)).Journeys
}

func TestSearchFollowsTheFeedsTransfers(t *testing.T) {
	t.Parallel()
	r := startValley(t, valley)
	for _, c := range []struct {
		rows string
		want map[string]journey
	}{
		{"", map[string]journey{"Dogwood": {Wait: 45}}},
		{"B,B,3", map[string]journey{}},
		{"B,B,3\nB,B,1,,,,c", map[string]journey{"Cedar": {Wait: 5}}},
		{"B,B,2,300\nB,B,2,3000,t1,t3", map[string]journey{"Cedar": {Wait: 5}}},
		{"B,P,2,1200", map[string]journey{"Dogwood": {Wait: 45}, "Isle": {Wait: 20}}},
		{"B,P,2,1260\nP,B,1", map[string]journey{"Dogwood": {Wait: 45}}},
		{",,4,,t1,t3\nB,B,3", map[string]journey{"Dogwood": {45, true}}},
	} {
		require.Zero(t, uploadFeed(t, r, withTransfers(c.rows)).Runs.Updated, "rules move no run")
		got := map[string]journey{}
		for _, station := range []string{"Cedar", "Dogwood", "Isle"} {
			if found := journeysTo(r, station); len(found) > 0 {
				got[station] = found[0]
			}
		}
		require.Equal(t, c.want, got, c.rows)
	}
}

type labelled struct{ Train, Mode, Route string }

func labelsOf(r *rw.Railway, date, from, to string) []labelled {
	return rw.As[struct{ Trains []labelled }](r.Anyone.Get("/v1/availability", "date", date, "from", from, "to", to)).Trains
}

func TestAThroughRideIsOneTicketForOneSeat(t *testing.T) {
	t.Parallel()
	r := startValley(t, withTransfers(",,4,,t1,t2"))
	require.Equal(t, []labelled{{"IC 1", "rail", "Valley"}}, labelsOf(r, rw.D, "zurich", "Cedar"))
	require.Equal(t, []labelled{{"2", "rail", "Coast"}}, labelsOf(r, rw.D, "Birch", "Cedar"))
	second := rw.Between("Birch", "Cedar").By("2")
	require.Equal(t, 7000, r.Window.Buy(rw.Between("Zurich", "Cedar").By("IC 1")).Total)
	require.Equal(t, 239, r.Left(second))
	require.Equal(t, 3000, r.Window.Buy(second).Total)

	table := rw.As[struct {
		Mode  string
		Calls []struct{ Number, Route string }
	}](r.Anyone.Get("/v1/trains/IC%201", "date", rw.D))
	require.Equal(t, "rail", table.Mode)
	require.Equal(t, []struct{ Number, Route string }{{"IC 1", "Valley"}, {"2", "Coast"}, {"2", "Coast"}}, table.Calls)
}

func TestASoldSeatIsNotSoldAgainWhenTripsAreJoinedOrParted(t *testing.T) {
	t.Parallel()
	joined, second := withTransfers(",,4,,t1,t2"), rw.Between("Birch", "Cedar").By("2")
	for name, feeds := range map[string][2]dt.Files{"joined": {valley, joined}, "parted": {joined, valley}} {
		t.Run(name, func(t *testing.T) {
			r := startValley(t, feeds[0])
			r.Window.Buy(second)
			require.Contains(t, uploadFeed(t, r, feeds[1]).Runs.KeptRuns, "20270320-IC_1")
			r.Rollover()
			var onSale []int
			for _, o := range r.Anyone.Search(rw.D, "Birch", "Cedar") {
				if o.Status == "on_sale" {
					onSale = append(onSale, o.Classes[0].Remaining)
					r.Window.Buy(o.Ride())
				}
			}
			require.Equal(t, []int{239}, onSale)
			require.Equal(t, name == "joined", len(labelsOf(r, rw.NextDay, "Zürich", "Cedar")) == 1, "the unsold day follows")
		})
	}
}

func TestModesAndRoutesReachRunsThatAreSold(t *testing.T) {
	t.Parallel()
	r := startValley(t, valley.With("routes.txt", "route_id\nv\nc\nb\nf\n"))
	r.Window.Buy(rw.Between("Birch", "Dogwood").By("3"))
	require.NotRegexp(t, "mode|route", string(r.Anyone.Get("/v1/availability", "date", rw.D, "from", "Birch", "to", "Dogwood").Is(200).Body))

	require.Equal(t, changes{KeptRuns: []string{}}, uploadFeed(t, r, valley).Runs)
	require.Equal(t, []labelled{{"3", "bus", "Hills"}}, labelsOf(r, rw.D, "Birch", "Dogwood"))

	type counted struct{ Modes map[string]int }
	only := rw.As[counted](r.Operator.Post("/v1/dictionaries?defaults=true&dry_run=true&modes=rail,ferry", valley.Zip(t)))
	require.Equal(t, map[string]int{"rail": 2, "ferry": 1}, only.Modes)
	require.Equal(t, only, printed[counted](t, r, "dictionary", "check", r.Folder(valley), "--modes", "rail,ferry"))
	require.Equal(t, "modes", r.Operator.Post("/v1/dictionaries?modes=rocket", valley.Zip(t)).Refused(422, "invalid").Field)
}

func TestStationsAreFoundAsPeopleTypeThem(t *testing.T) {
	t.Parallel()
	timetable := line.With("stations.csv", line["stations.csv"]+"宜春\n伊春\n").With("names.csv", "station,name,language\n虎门,Bocca Tigris,en\n")
	r := rw.Start(t, rw.Options{Timetable: timetable})
	for _, ends := range [][2]string{{"武汉站", "Shenzhen North"}, {"Wuhan Station", "SHEN ZHEN BEI"}} {
		require.Equal(t, r.Anyone.Search(rw.D, "武汉", "深圳北"), r.Anyone.Search(rw.D, ends[0], ends[1]))
		require.Equal(t, 53800, r.Window.Buy(rw.Between(ends[0], ends[1])).Total)
		require.Contains(t, string(r.Anyone.Get("/v1/stations", "q", ends[1]).Is(200).Body), "深圳北")
	}
	search := func(to, city string) *rw.Answer {
		return r.Anyone.Get("/v1/availability", "date", rw.D, "from", "wuhan", "to", to, "city", city)
	}
	require.Contains(t, string(search("Shenzhen", "true").Is(200).Body), "深圳北")
	require.Contains(t, search("Shenzhen", "false").Refused(422, "invalid").Detail, "is a city")
	require.Contains(t, search("Yichun", "false").Refused(422, "invalid").Detail, "伊春, 宜春")
	r.Operator.Post(g1011+"/retime", rw.JSON{"minutes": 5, "from": "Changsha South"}).Is(200)

	spellings := rw.As[struct{ Spellings map[string]string }](r.Anyone.Get("/v1/stations/spellings")).Spellings
	require.Subset(t, spellings, map[string]string{"武汉": "Wuhan", "深圳北": "Shenzhenbei", "虎门": "Bocca Tigris"})
	require.NotContains(t, spellings, "A")
}
