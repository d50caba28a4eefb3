package gtfs_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"railpool/dictionary"
	dt "railpool/dictionary/dictionarytest"
	"railpool/dictionary/source"
)

// line returns a feed of trips, each written as its row of trips.txt and its stops: "r,all,t1,7: A 8:00, B 8:30".
// The row goes on with trip_headsign and block_id.
func line(trips ...string) dt.Files {
	rows := "route_id,service_id,trip_id,trip_short_name,trip_headsign,block_id\n"
	times := "trip_id,stop_id,arrival_time,departure_time,stop_sequence\n"
	for _, trip := range trips {
		row, stops, _ := strings.Cut(trip, ": ")
		rows += row + "\n"
		for i, stop := range strings.Split(stops, ", ") {
			id, clock, _ := strings.Cut(stop, " ")
			times += fmt.Sprintf("%s,%s,%s:00,%[3]s:00,%d\n", strings.Split(row, ",")[2], id, clock, i)
		}
	}
	return dt.Files{
		"agency.txt": "agency_timezone\nEurope/Berlin\n",
		"routes.txt": "route_id,route_short_name,route_long_name,route_type\nr,RE1,Valley,2\ns,,Coast,106\nbus,X9,,3\nboat,F,,1200\n",
		"stops.txt": "stop_id,stop_name,zone_id,parent_station\nA,Alder,1\nB,Birch,2\nB1,Birch 1,2,B\nB2,Birch 2,2,B\n" +
			"C,Cedar,3\nD,Dogwood,4\nE,Elm,5\n",
		"calendar.txt": "service_id,monday,tuesday,wednesday,thursday,friday,saturday,sunday,start_date,end_date\n" +
			"all,1,1,1,1,1,1,1,20270101,20271231\nweek,1,1,1,1,1,0,0,20270101,20271231\nend,0,0,0,0,0,1,1,20270101,20271231\n",
		"trips.txt": rows, "stop_times.txt": times,
	}
}

const (
	friday   = "2027-03-19"
	saturday = "2027-03-20"
)

// checked reads a feed, requires its export to be the same, and returns its notes.
func checked(t *testing.T, files dt.Files, modes ...string) (*dictionary.Dictionary, string) {
	t.Helper()
	d, report, err := source.ReadFS(files.FS(), source.Options{Zone: dt.Zone, Defaults: true, Modes: modes})
	require.NoError(t, err)
	dt.RequireRoundTrip(t, d)
	return d, strings.Join(report.Notes, "\n")
}

// running describes the trains that start on a date: the initials of their stations, with the number wherever it changes.
func running(t *testing.T, d *dictionary.Dictionary, date string) (trains []string) {
	for _, train := range d.Trains {
		if train.RunsOn(dt.Date(t, date)) {
			text := train.Name + ":"
			for i, call := range train.Calls {
				if text += call.Station[:1]; train.NewNumber(i) != "" {
					text += "(" + call.Number + ")"
				}
			}
			trains = append(trains, text)
		}
	}
	return trains
}

func TestModesAndRoutes(t *testing.T) {
	files := line("r,all,t1,1: A 8:00, B 9:00", "s,all,t2,2: A 9:00, B 10:00", "bus,all,t3,3: B 9:00, C 10:00", "boat,all,t4,4: C 9:00, D 10:00")
	d, notes := checked(t, files)
	var got []string
	for _, train := range d.Trains {
		got = append(got, string(train.Mode)+" "+train.Route(0))
	}
	require.Equal(t, []string{"rail RE1 · Valley", "rail Coast", "bus X9", "ferry F"}, got)
	require.Contains(t, notes, "1 by bus, 1 by ferry, 2 by rail")

	d, notes = checked(t, files.With("transfers.txt", "from_stop_id,to_stop_id,transfer_type,to_route_id\nB,B,3,bus\nB,C,1\n"), "train")
	require.Equal(t, []string{"1:AB", "2:AB"}, running(t, d, friday))
	require.Len(t, d.Stations, 2)
	require.Empty(t, d.Transfers)
	require.Contains(t, notes, "left out: 1 by bus, 1 by ferry")

	_, _, err := source.ReadFS(files.FS(), source.Options{Zone: dt.Zone, Modes: []string{"tram"}})
	require.ErrorContains(t, err, "no service has a mode that was chosen; there are 1 by bus")

	coach := line("r,all,t1,1: Car 8:00, B 9:00")
	coach["stops.txt"] += "StopPoint:OCECar TER-1,Alder,,A\n"
	d, _ = checked(t, coach.With("stop_times.txt", strings.Replace(coach["stop_times.txt"], "Car", "StopPoint:OCECar TER-1", 1)))
	require.Equal(t, dictionary.Bus, d.Trains[0].Mode)
}

func TestPassengersSeeTheNumberThatTheyKnow(t *testing.T) {
	const id = "OCESN6611F1187_F-OUI-FR-Line-0123456789-abcdef-20270301"
	for row, want := range map[string]string{
		"t1,EC 123 Northern Lights Express / Blue Arrow":  "EC_123:A(EC 123)B",
		"t1,The Northern Lights and Blue Arrow Express 9": "9:AB",
		"t1,The Northern Lights and the Blue Arrow Express": "The_Northern_Lights_and_the_Blue_Arrow_E:" +
			"A(The Northern Lights and the Blue Arrow Express)B",
		"t1,ICE 71":      "ICE_71:A(ICE 71)B",
		"t1,71/72":       "71_72:A(71-72)B",
		id + ",,6611":    "6611:AB",
		id + ",,TGV 661": "TGV_661:A(TGV 661)B",
		id + ",,Birch":   id[len(id)-40:] + ":A(RE1)B",
		"t1,7,6611":      "7:AB",
		"t1,,Terminal 2": "t1:AB",
	} {
		d, _ := checked(t, line("r,all,"+row+": A 8:00, B 9:00"))
		require.Equal(t, []string{want}, running(t, d, friday), row)
		require.Len(t, d.Variants(d.Trains[0].Calls[0].Number), 1)
	}
	d, _ := checked(t, line("r,all,a,,T2: A 8:00, B 9:00", "r,all,b,,T2: A 9:00, B 10:00", "r,all,c,,T2: A 10:00, B 11:00"))
	require.Equal(t, []string{"a:AB", "b:AB", "c:AB"}, running(t, d, friday), "a headsign that many trips share is no number")
}

func TestTranslationsBecomeOtherNames(t *testing.T) {
	files := line("r,all,t1,1: A 8:00, B1 9:00, C 10:00")
	d, notes := checked(t, files.With("translations.txt", `table_name,field_name,language,translation,record_id,field_value
stops,stop_name,de,Eller,,Alder
stops,stop_name,DE,Erle,A,
stops,stop_name,fr,Aulne,,Alder
stops,stop_name,de,Birke Gleis 1,B1,
routes,route_long_name,de,Tal,r,
`))
	require.Equal(t, []dictionary.OtherName{{Name: "Erle", Language: "de"}, {Name: "Aulne", Language: "fr"}}, d.Station("Alder").Names)
	require.Equal(t, "Alder", d.Station("aulne").Name)
	require.Empty(t, d.Station("Birch").Names)
	require.Contains(t, notes, "only the names of stations are read")

	d, _ = checked(t, files.With("translations.txt", "trans_id,lang,translation\nCedar,fr,Cèdre\n"))
	require.Equal(t, "Cedar", d.Station("Cedre").Name)
}

func TestWhatIsNotHonouredIsNamed(t *testing.T) {
	files := line("r,all,t1,1: A 8:00, B 9:00")
	for name, content := range map[string]string{
		"fare_transfer_rules.txt": "fare_transfer_type\n0\n", "fare_leg_join_rules.txt": "from_network_id\nn\n", "pathways.txt": "pathway_id\np\n",
		"booking_rules.txt": "booking_rule_id\nb\n", "fare_rider_categories.txt": "fare_id\nf\n", "feed_info.txt": "feed_end_date\n20270630\n",
		"fare_products.txt": "fare_product_id,amount,currency\np,1,EUR\n",
		"transfers.txt":     "from_stop_id,to_stop_id,transfer_type\nA,Z,2\n",
	} {
		_, notes := checked(t, files)
		require.NotContains(t, notes, name)
		_, notes = checked(t, files.With(name, content))
		require.Contains(t, notes, name)
	}
}
