package feed_test

import (
	"io/fs"
	"maps"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"railpool/dictionary"
	dt "railpool/dictionary/dictionarytest"
	"railpool/dictionary/feed"
	"railpool/dictionary/gtfs"
	"railpool/dictionary/source"
	"railpool/internal/kit/fault"
)

func TestWhatPlannersAreTold(t *testing.T) {
	built := build(t, dt.Detailed.Read(t))
	require.Equal(t, built, build(t, dt.Detailed.Read(t)), "every node must give the same ETag")
	require.Len(t, built.Notes, 1)
	require.Contains(t, built.Notes[0], "lat and lon for $x, New York, St. Louis and 5 more")

	p := dt.NewPlanner(t, built.Zip)
	require.Equal(t, []string{"Rail, Road & Co|https://rail.example|Asia/Shanghai"}, p.Rows("agency.txt", "agency_name", "agency_url", "agency_timezone"))
	require.Equal(t, []string{"zh|20270129|20280430"}, p.Rows("feed_info.txt", "feed_lang", "feed_start_date", "feed_end_date"))
	require.Subset(t, p.Rows("stops.txt", "stop_name", "stop_lat", "stop_lon", "stop_timezone"),
		[]string{"Chicago|41.8786|-87.64|America/Chicago", "New York|||America/New_York", "武汉|||"})
	require.Equal(t, []string{"G1|2", "K9|2", "N1|2", "Ring|3"}, p.Rows("routes.txt", "route_short_name", "route_type"))
	require.Equal(t, []string{"en|Wuhan Central|WUH"}, p.Rows("translations.txt", "language", "translation", "record_id"))
	// New York's 00:30 is 13:30 in Shanghai in winter, and 12:30 in summer.
	require.Subset(t, p.Rows("stop_times.txt", "trip_id", "departure_time", "pickup_type", "drop_off_type", "stop_headsign"), []string{
		"N1@0+46800|13:30:00|0|1|", "N1@0+43200|12:30:00|0|1|", "K9|24:47:00|1|0|", "K9|32:15:00|0|1|", "G1:work|09:35:00|0|0|深圳北 (G4)",
	})
}

var junction = dt.Files{
	"trains.csv": "train,consist,tariff,route\nT1,emu,fast,Main\nT2,emu,fast,\nT3,emu,fast,Main\n",
	"stops.csv": "train,station,arrive,depart,km\nT1,A,,08:00,0\nT1,M,08:30,08:31,50\nT1,B,09:00,,100\nT2,B,,09:05,0\nT2,C,10:00,,100\n" +
		"T3,A,,10:00,0\nT3,M,10:30,10:31,50\nT3,B,11:00,11:05,100\nT3,C,12:00,,200\n",
	"stations.csv": "station,code,city,transfer_minutes\nA,A,Town,\nM,M,Town,\nB,B,,10\nC,C,,\n",
	"consists.csv": dt.Railway["consists.csv"],
	"tariffs.csv":  "tariff,class,base,per_km\nfast,first,0,2\nfast,second,0,1\n",
	"fares.csv":    "train,from,to,class,price\nT3,A,B,second,90\n",
	"transfers.csv": "from,to,from_train,to_train,kind,minutes\nB,B,T1,T2,stay_aboard,\nB,B,T1,,forbidden,\nB,B,,T3,allowed,2\n" +
		"C,A,,,allowed,45\nC,A,T2,,forbidden,\n",
}

func TestFaresAndTransfers(t *testing.T) {
	p := dt.NewPlanner(t, build(t, junction.Read(t)).Zip)
	require.ElementsMatch(t, []string{
		"rail:Main|A|M|50.00", "rail:Main|M|B|50.00", "rail:T2|B|C|100.00", // the trains of Main disagree from A to B
		"rail:Main|A|C|200.00", "rail:Main|M|C|150.00", "rail:Main|B|C|100.00",
	}, p.Rows("fare_rules.txt", "route_id", "origin_id", "destination_id", "fare_id"))
	require.Contains(t, p.Rows("fare_attributes.txt", "fare_id", "price", "currency_type"), "150.00|150.00|CNY")
	require.ElementsMatch(t, []string{
		"A|A|||2|1800", "M|M|||2|1800", "B|B|||2|600", "C|C|||2|1800", "A|M|||2|7200", "M|A|||2|7200",
		"B|B|T1|T2|4|", "B|B|T1||3|", "B|B||T3|2|120", "B|B|T1|T3|3|",
		"C|A|||2|2700", "C|A|T2||2|2700", // the first rule that fits decides
	}, p.Rows("transfers.txt", "from_stop_id", "to_stop_id", "from_trip_id", "to_trip_id", "transfer_type", "min_transfer_time"))
}

func unzip(t *testing.T, data []byte) dt.Files {
	archive, err := source.Unzip(data)
	require.NoError(t, err)
	names, err := fs.Glob(archive, "*")
	require.NoError(t, err)
	files := dt.Files{}
	for _, name := range names {
		content, err := fs.ReadFile(archive, name)
		require.NoError(t, err)
		files[name] = string(content)
	}
	return files
}

func TestOnlyItsOwnFilesKeepTripsApart(t *testing.T) {
	files := unzip(t, build(t, junction.Read(t)).Zip)
	require.Len(t, files.Read(t).Trains, 3)
	maps.DeleteFunc(files, func(name, _ string) bool { return strings.HasPrefix(name, gtfs.OwnPrefix) })
	joined := files.Read(t).Train("T1", horizon.First)
	require.Equal(t, "C", joined.Calls[len(joined.Calls)-1].Station)
}

func TestAnEditedFeedIsReadOrRefused(t *testing.T) {
	files := unzip(t, build(t, dt.Detailed.Read(t)).Zip)
	edit := func(name, from, to string) dt.Files {
		require.Contains(t, files[name], from)
		return files.With(name, strings.Replace(files[name], from, to, 1))
	}
	later := edit("stop_times.txt", "22:00:00,22:00:00", "22:10:00,22:10:00").Read(t)
	require.Equal(t, "22:10", dictionary.Offset(later.Train("K9", horizon.First).Calls[0].Depart))
	for _, c := range [][4]string{
		{"stop_times.txt", "13:30:00,13:30:00", "13:35:00,13:35:00", "are one train, but are not the same calls"},
		{"stop_times.txt", "13:30:00,13:30:00", "01:00:00,01:00:00", "before the day on which the train starts"},
		{"stop_times.txt", "K9,1,", "K8,1,", `trip_id "K8" is not in trips.txt`},
		{"trips.txt", "New_York,0", "New_York,3", "railpool_days is more than 2"},
		{"trips.txt", "service:1", "never", `service_id "never" is not in calendar.txt`},
		{"railpool_fares.csv", "538.00", "0", "railpool_fares.csv:2: price 0.00"},
	} {
		require.Contains(t, strings.Join(edit(c[0], c[1], c[2]).Problems(t), "\n"), c[3])
	}
}

func TestTheHorizon(t *testing.T) {
	for now := time.Date(2027, time.January, 1, 0, 0, 0, 0, dt.Zone); now.Year() < 2029; now = now.AddDate(0, 0, 1) {
		h, today := feed.HorizonAt(now), dictionary.DateOf(now)
		require.True(t, h.Has(today-dictionary.MaxDays) && h.Has(today+366), "%s", today)
	}
	expired := junction.With("trains.csv", "train,consist,tariff,last_date\nT1,emu,fast,2020-01-01\nT2,emu,fast,2020-01-01\nT3,emu,fast,2020-01-01\n")
	_, err := feed.Build(expired.Read(t), publisher, horizon)
	require.True(t, fault.Is(err, fault.NotFound), "%v", err)
}
