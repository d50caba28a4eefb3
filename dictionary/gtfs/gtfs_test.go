package gtfs_test

import (
	"maps"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"railpool/dictionary"
	dt "railpool/dictionary/dictionarytest"
	"railpool/dictionary/source"
	"railpool/internal/rail/money"
)

var feed = dt.Files{
	"agency.txt": "agency_id,agency_timezone\nX,America/New_York\n",
	"routes.txt": "route_id,agency_id,network_id\nmain,X,rail\nbus,X,\n",
	"stops.txt": `stop_id,stop_name,stop_lat,stop_lon,zone_id,parent_station,stop_timezone
A,Alder,40,-74,,,
A1,Alder track 1,40,-74,1,A,Asia/Tokyo
A2,Alder track 2,40,-74,1,A,
B,Birch,40.1,-74,2,,
B2,Birch,40.1001,-74,2,,
C,Cedar "Old Town",40.4,-74,3,,America/Chicago
D,Birch,45,-74,3,,
`,
	"calendar.txt": `service_id,monday,tuesday,wednesday,thursday,friday,saturday,sunday,start_date,end_date
week,1,1,1,1,1,0,0,20270101,20271231
`,
	"calendar_dates.txt": "service_id,date,exception_type\nweek,20270319,2\nfair,20270319,1\nfair,20271106,1\n",
	"trips.txt": `route_id,service_id,trip_id,trip_short_name
main,week,t1,7
main,fair,t2,7
bus,week,t3,7
bus,week,loop/1,
bus,week,dial,
`,
	"stop_times.txt": `trip_id,arrival_time,departure_time,stop_id,stop_sequence,pickup_type,drop_off_type,location_id
t1,09:00:00,09:00:00,C,30
t1,7:55:00,8:00:00,A1,1
t1,,,B,20,1,0
t2,25:00:00,25:00:00,A2,0
t2,100:00:00,100:00:00,C,1
t3,09:10:00,09:10:00,C,1
t3,11:00:00,11:00:00,D,2
loop/1,0:00:00,0:00:00,B2,1
loop/1,0:10:00,0:10:00,A1,2
loop/1,0:12:00,0:13:00,A2,3
loop/1,0:20:00,0:20:00,B,4
dial,,,,1,2,2,county
`,
	"frequencies.txt":     "trip_id,start_time,end_time,headway_secs\nloop/1,6:00:00,7:00:00,1800\n",
	"transfers.txt":       "from_stop_id,to_stop_id,transfer_type,min_transfer_time\nA1,A2,2,250\n",
	"fare_attributes.txt": "fare_id,price,currency_type\nnear,2.00,USD\nfar,9.00,USD\nvia,7.25,USD\n",
	"fare_rules.txt": `fare_id,route_id,origin_id,destination_id,contains_id
near,,1,2,
far,main,,,
via,,,,1
via,,,,2
via,,,,3
`,
}

func read(t *testing.T, files dt.Files) *dictionary.Dictionary {
	d, _, err := source.ReadBytes("feed.zip", files.Zip(t), source.Options{Zone: dt.Zone, Defaults: true})
	require.NoError(t, err)
	return d
}

func prices(train *dictionary.Train) (all []money.Amount) {
	for b := range train.Calls {
		for a := range b {
			price, _ := train.Price(a, b, 0, 0)
			all = append(all, price)
		}
	}
	return all
}

func TestTripsBecomeTrains(t *testing.T) {
	d := read(t, feed)
	var trains, stations []string
	for _, train := range d.Trains {
		trains = append(trains, train.Label())
	}
	for _, s := range d.Stations {
		stations = append(stations, s.Name)
	}
	require.Equal(t, []string{"7 (fair)", "7 (week)", "7_0910", "loop_1_0600", "loop_1_0630"}, trains)
	require.Equal(t, []string{"Alder", "Birch (B)", "Birch (D)", `Cedar "Old Town"`}, stations)
	require.Equal(t, 5*time.Minute, d.Station("a").Transfer)
	require.Equal(t, "fair", d.Train("7", dt.Date(t, "2027-03-19")).Variant)
	require.Nil(t, d.Train("7", dt.Date(t, "2027-03-20")))
	dt.RequireRoundTrip(t, d)
}

func TestTimes(t *testing.T) {
	d, day := read(t, feed), dt.Date(t, "2027-03-18")
	seven, loop := d.Train("7", day), d.Train("loop_1_0630", day)
	for want, got := range map[string]time.Time{
		"2027-03-18T08:00:00-04:00": seven.Departs(day, 0),
		"2027-03-18T08:15:00-04:00": seven.Arrives(day, 1), // a quarter of the way
		"2027-03-18T08:00:00-05:00": seven.Arrives(day, 2),
		"2027-03-18T06:40:00-04:00": loop.Arrives(day, 1),
		"2027-03-18T06:43:00-04:00": loop.Departs(day, 1),
		"2027-11-10T02:00:00-06:00": d.Trains[0].Arrives(dt.Date(t, "2027-11-06"), 1), // 100 h, over the end of summer time
	} {
		require.Equal(t, want, got.Format(time.RFC3339))
	}
	require.False(t, seven.Calls[1].Board)
	require.Equal(t, 44.5, seven.Calls[2].Km)
}

func TestZoneFares(t *testing.T) {
	d := read(t, feed)
	require.Equal(t, "USD", d.Currency)
	require.Equal(t, []money.Amount{900}, prices(d.Trains[0]), "it does not call in zone 2")
	require.Equal(t, []money.Amount{200, 725, 900}, prices(d.Trains[1]))
}

func TestLegFares(t *testing.T) {
	files := maps.Clone(feed)
	delete(files, "fare_attributes.txt")
	files["stop_areas.txt"] = "area_id,stop_id\ncity,A\nsuburb,B\n"
	files["rider_categories.txt"] = "rider_category_id,is_default_fare_category\nadult,1\nchild,0\n"
	files["fare_products.txt"] = "fare_product_id,amount,currency,rider_category_id\nlow,3,EUR,adult\nlow,1,EUR,child\nhigh,8,EUR,\nrest,2,EUR,\n"
	files["fare_leg_rules.txt"] = "network_id,from_area_id,to_area_id,fare_product_id\nrail,city,suburb,low\nrail,city,,high\nrail,,,rest\n"
	require.Equal(t, []money.Amount{300, 800, 200}, prices(read(t, files).Trains[1]))
	files["fare_leg_rules.txt"] = "from_area_id,to_area_id,fare_product_id,rule_priority\ncity,suburb,high,1\n,,low,\n"
	require.Equal(t, []money.Amount{800, 300, 300}, prices(read(t, files).Trains[1]))
}

func TestFaultsAreNamed(t *testing.T) {
	for _, c := range [][4]string{
		{"agency.txt", "America/New_York", "EST-ish", "agency.txt:2: agency_timezone"},
		{"trips.txt", "main,fair", "main,fare", `trips.txt:3: service_id "fare" is not in calendar.txt`},
		{"stop_times.txt", "D,2", "E,2", `stop_times.txt:8: stop_id "E" is not in stops.txt`},
		{"stop_times.txt", "D,2", "D,1", "stop_times.txt:8: trip t3 has stop_sequence 1 twice"},
		{"stop_times.txt", "11:00:00,11:00:00", ",", "stop_times.txt:8: the first and last stops of trip t3 need a time"},
		{"stop_times.txt", "11:00:00,11:00:00", "1:00:00,1:00:00", "stop_times.txt:8: the train reaches Birch (D) at 01:00, before it leaves"},
		{"frequencies.txt", "7:00:00,1800", "700:00:00,1", "frequencies.txt:2: the frequencies make more than"},
		{"fare_attributes.txt", "9.00,USD", "9.00,CAD", "fare_attributes.txt:3: this fare is in CAD"},
	} {
		require.Contains(t, feed[c[0]], c[1])
		problems := feed.With(c[0], strings.Replace(feed[c[0]], c[1], c[2], 1)).Problems(t)
		require.Len(t, problems, 1)
		require.Contains(t, problems[0], c[3])
	}
}

func FuzzFeed(f *testing.F) {
	for name, content := range feed {
		f.Add(name, content)
	}
	f.Fuzz(func(t *testing.T, name, content string) {
		if feed[name] == "" {
			t.Skip()
		}
		dt.RequireRefusalOrRoundTrip(t, feed.With(name, content))
	})
}
