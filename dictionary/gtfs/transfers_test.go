package gtfs_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"railpool/dictionary"
	dt "railpool/dictionary/dictionarytest"
	"railpool/dictionary/source"
)

const transfers = "from_stop_id,to_stop_id,transfer_type,min_transfer_time,from_trip_id,to_trip_id,from_route_id,to_route_id\n"

// rule describes what holds from the end of train 1 to the start of another.
func rule(d *dictionary.Dictionary, to string) string {
	a, b := d.Variants("1")[0], d.Variants(to)[0]
	last := len(a.Calls) - 1
	found := d.Transfer(a.Calls[last].Station, a.GroupsAt(last), b.Calls[0].Station, b.GroupsAt(0))
	if found == nil {
		return "none"
	}
	_, text, _ := strings.Cut(found.String(), ": ")
	return text
}

func TestTheMostSpecificTransferHolds(t *testing.T) {
	files := line("r,all,t1,1: A 8:00, B1 9:00", "r,all,t2,2: B2 9:10, C 10:00", "s,all,t3,3: B1 9:10, D 10:00", "s,all,t4,4: C 9:30, E 10:00")
	for rows, want := range map[string][3]string{
		"B,B,3":                        {"forbidden", "forbidden", "none"},
		"B,B,3\nB1,B2,2,90":            {"allowed after 1m30s", "forbidden", "none"},
		"B1,B2,3\nB,B,1,,,,,r":         {"allowed after 0s", "none", "none"},
		"B,B,3,,,,r,s\nB,B,2,60,,t3":   {"none", "allowed after 1m0s", "none"},
		"B,B,1,,t1\nB,B,3,,t1,,,r":     {"forbidden", "allowed after 0s", "none"},
		"B,B,3\nB,B,0,,t1,t2":          {"allowed", "forbidden", "none"},
		"B,B,2,0":                      {"allowed after 0s", "allowed after 0s", "none"},
		"B,C,2,600\nC,B,3\n,,5,,t1,t2": {"allowed after 0s", "none", "allowed after 10m0s"},
	} {
		d, _ := checked(t, files.With("transfers.txt", transfers+rows+"\n"))
		require.Equal(t, want, [3]string{rule(d, "2"), rule(d, "3"), rule(d, "4")}, rows)
	}

	with := dt.Files{"stations.csv": "station,transfer_minutes\nBirch,12\n", "transfers.csv": "from,to,kind\nbirch,Cedar,forbidden\n"}
	d, _, err := source.ReadFS(files.With("transfers.txt", transfers+"B1,B2,2,90\nB,C,1\n").FS(), source.Options{Zone: dt.Zone, With: with.FS()})
	require.NoError(t, err)
	require.Equal(t, []string{"none", "forbidden"}, []string{rule(d, "2"), rule(d, "4")}, "the operator's own files win")
	require.Equal(t, 12*time.Minute, d.Station("Birch").Transfer)
}

func TestStayingAboardMakesOneTrain(t *testing.T) {
	const first = "r,all,t1,1,,b: A 8:00, B1 9:00"
	for _, c := range []struct {
		why, transfers, friday, saturday string
		trips                            []string
	}{
		{"a block", "", "1:AB(2)C(3)D", "", []string{"s,all,t2,2,,b: B1 9:02, C 10:00", "s,all,t3,3,,b: C 10:00, D 11:00"}},
		{"type 4", ",,4,,t1,t2", "1:AB(2)C", "", []string{"s,all,t2,2: B2 10:00, C 11:00"}},
		{"type 4 to a near station", ",,4,,t1,t2", "1:ABC(2)D", "", []string{"s,all,t2,2: C 9:05, D 11:00"}},
		{"type 5 wins", ",,5,,t1,t2", "1:AB 2:BC", "", []string{"s,all,t2,2,,b: B1 9:02, C 10:00"}},
		{"type 4 wins", ",,4,,t1,t3", "1:AB(3)D 2:BC", "", []string{"s,all,t2,2,,b: B1 9:02, C 10:00", "s,all,t3,3: B1 9:09, D 11:00"}},
		{"it turns back", "", "1:AB 2:BA", "", []string{"s,all,t2,2,,b: B1 9:02, A 10:00"}},
		{"it waits long", "", "1:AB 2:BC", "", []string{"s,all,t2,2,,b: B1 13:00, C 14:00"}},
		{"it runs empty", "", "1:AB 2:CD", "", []string{"s,all,t2,2,,b: C 9:10, D 14:00"}},
		{"two vehicles", "", "1:AB 2:BC 3:DE", "", []string{"s,all,t2,2,,b: B1 9:02, C 10:00", "s,all,t3,3,,b: D 9:30, E 11:00"}},
		{"on weekdays", "", "1:AB(2)C", "1:AB", []string{"s,week,t2,2,,b: B1 9:02, C 10:00"}},
		{"two ways", "", "1:AB(2)C", "1:AB(3)D", []string{"s,week,t2,2,,b: B1 9:02, C 10:00", "s,end,t3,3,,b: B1 9:02, D 10:00"}},
	} {
		d, _ := checked(t, line(append(c.trips, first)...).With("transfers.txt", transfers+c.transfers+"\n"))
		require.Equal(t, c.friday, strings.Join(running(t, d, friday), " "), c.why)
		if c.saturday != "" {
			require.Equal(t, c.saturday, strings.Join(running(t, d, saturday), " "), c.why)
		}
	}
}

func TestATrainThatSplitsGoesOnWithItsNumber(t *testing.T) {
	d, notes := checked(t, line("r,all,t1,1: A 8:00, B 9:00", "s,all,t2,2: B 9:02, C 10:00", "s,all,t3,1: B 9:05, D 10:00").
		With("transfers.txt", transfers+",,4,,t1,t2\n,,4,,t1,t3\n"))
	require.Equal(t, []string{"1:ABD", "2:BC"}, running(t, d, friday))
	require.Equal(t, []string{"RE1 · Valley", "Coast", "Coast"}, d.Trains[0].Routes)
	require.Equal(t, dictionary.StayAboard, d.Transfer("Birch", d.Trains[0].GroupsAt(1), "Birch", d.Trains[1].GroupsAt(0)).Kind)
	require.Contains(t, notes, `takes two tickets: "1 → 2"`)
}

func TestATripMayGoOnAsOneOfTheNextDay(t *testing.T) {
	d, _ := checked(t, line("r,all,t1,1: A 22:00, B 23:50", "s,end,t2,2: B 0:10, C 8:00").With("transfers.txt", transfers+",,4,,t1,t2\n"))
	require.Equal(t, []string{"1:AB(2)C"}, running(t, d, friday))
	require.Equal(t, "2027-03-20T08:00:00+01:00", d.Train("1", dt.Date(t, friday)).Arrives(dt.Date(t, friday), 2).Format(time.RFC3339))
	require.Equal(t, []string{"1:AB"}, running(t, d, "2027-03-21"))
	require.Equal(t, []string{"1:AB", "2:BC"}, running(t, d, "2027-03-28"), "the clocks change in the night before")
}

// movements lists each leg that is run in a fortnight, with its times.
func movements(t *testing.T, d *dictionary.Dictionary) (legs []string) {
	first := dt.Date(t, "2027-03-22")
	for _, train := range d.Trains {
		for start := first - 10; start < first+14; start++ {
			for i := 1; train.RunsOn(start) && i < len(train.Calls); i++ {
				if date := dictionary.DateOf(train.Departs(start, i-1)); date >= first && date < first+13 && train.Calls[i-1].Board {
					from, to := train.Calls[i-1].Station, train.Calls[i].Station
					legs = append(legs, fmt.Sprint(from, train.Departs(start, i-1), to, train.Arrives(start, i)))
				}
			}
		}
	}
	slices.Sort(legs)
	return legs
}

func TestJoiningNeitherLosesNorRepeatsALeg(t *testing.T) {
	joined := 0
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 1))
		var apart, blocked []string
		links, at, minute := transfers, random.IntN(5), 20*60
		for trip := range 8 {
			service, next := []string{"all", "week", "end"}[random.IntN(3)], (at+1+random.IntN(4))%5
			leaves := minute % (24 * 60)
			stops := fmt.Sprintf("%c %s, %c %s", 'A'+at, dictionary.Offset(int32(leaves*60)), 'A'+next, dictionary.Offset(int32(leaves+40)*60))
			apart = append(apart, fmt.Sprintf("r,%s,t%d,%[2]d: %s", service, trip, stops))
			blocked = append(blocked, fmt.Sprintf("r,%s,t%d,%[2]d,,b%d: %s", service, trip, random.IntN(2), stops))
			links += fmt.Sprintf(",,4,,t%d,t%d\n", random.IntN(8), random.IntN(8))
			if random.IntN(4) > 0 {
				at, minute = next, minute+45
			}
		}
		want, _ := checked(t, line(apart...))
		got, notes := checked(t, line(blocked...).With("transfers.txt", links))
		require.Equal(t, movements(t, want), movements(t, got), "seed %d", seed)
		joined += strings.Count(notes, "sold as one train")
	}
	require.Greater(t, joined, 30)
}
