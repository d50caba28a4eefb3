package realtime_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/MobilityData/gtfs-realtime-bindings/golang/gtfs"
	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/proto"

	"railpool/dictionary"
	dt "railpool/dictionary/dictionarytest"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/realtime"
)

var (
	morning = time.Date(2027, time.March, 20, 6, 0, 0, 0, dt.Zone)
	today   = dictionary.DateOf(morning)
)

// timetable has one daily train, T, whose calls are written as "A 08:00, B 09:00".
func timetable(t *testing.T, zone, calls string) *dictionary.Dictionary {
	stops := "train,station,depart,arrive\n"
	for call := range strings.SplitSeq(calls, ", ") {
		station, at, _ := strings.Cut(call, " ")
		stops += fmt.Sprintf("T,%s,%s,%[2]s\n", station, at)
	}
	return dt.Files{"trains.csv": "train,consist,timezone\nT,emu," + zone, "stops.csv": stops, "consists.csv": dt.Railway["consists.csv"]}.Read(t)
}

// runOf returns today's run of T with some calls closed.
func runOf(d *dictionary.Dictionary, closed ...int) *inventory.Run {
	run := &inventory.Run{ID: inventory.ID(today, "T"), Start: today, Planned: d.Trains[0], Train: d.Trains[0], State: inventory.Selling}
	if closed != nil {
		run.Train = new(*run.Planned)
		run.Train.Calls = slices.Clone(run.Planned.Calls)
	}
	for _, call := range closed {
		run.Train.Calls[call].Board, run.Train.Calls[call].Alight = false, false
	}
	return run
}

func updates(t *testing.T, d *dictionary.Dictionary, now time.Time, runs ...*inventory.Run) []*gtfs.FeedEntity {
	data, err := realtime.TripUpdates(d, slices.Values(runs), now)
	require.NoError(t, err)
	var message gtfs.FeedMessage
	require.NoError(t, proto.Unmarshal(data, &message))
	return message.GetEntity()
}

// told writes a run's update as each call's delay in minutes, or x if it is skipped.
func told(t *testing.T, d *dictionary.Dictionary, now time.Time, run *inventory.Run) string {
	var words []string
	for _, entity := range updates(t, d, now, run) {
		if entity.GetTripUpdate().GetTrip().GetScheduleRelationship() == gtfs.TripDescriptor_CANCELED {
			words = append(words, "cancelled")
		}
		for _, stop := range entity.GetTripUpdate().GetStopTimeUpdate() {
			if stop.GetScheduleRelationship() == gtfs.TripUpdate_StopTimeUpdate_SKIPPED {
				words = append(words, "x")
			} else {
				words = append(words, fmt.Sprint(stop.GetDeparture().GetDelay()/60))
			}
		}
	}
	return strings.Join(words, " ")
}

const ring = "A 08:00, B 09:00, C 10:00, B 11:00, D 12:00"

func TestRunsAreToldAgainstTheNewestTimetable(t *testing.T) {
	d := timetable(t, "", ring)
	kept := func(calls string) *inventory.Run { return runOf(timetable(t, "", calls)) }
	for name, c := range map[string]struct {
		run  *inventory.Run
		want string
	}{
		"as planned":           {runOf(d), ""},
		"kept, but the same":   {kept(ring), ""},
		"skips a stop":         {runOf(d, 2), "0 0 x 0 0"},
		"starts late":          {runOf(d, 0, 1), "x x 0 0 0"},
		"terminates short":     {runOf(d, 3, 4), "0 0 0 x x"},
		"has no ride left":     {runOf(d, 0, 1, 2, 3), "cancelled"},
		"has other times":      {kept("A 07:50, B 09:00, C 10:05, B 11:05, D 12:05"), "-10 0 5 5 5"},
		"makes the first B":    {kept("A 08:00, B 09:10, D 12:00"), "0 10 x x 0"},
		"makes the second B":   {kept("A 08:00, B 10:50, D 12:00"), "0 x x -10 0"},
		"makes other calls":    {kept("Z 07:00, A 08:00, Y 08:30, C 10:00, X 13:00"), "0 x 0 x x"},
		"takes another order":  {kept("D 07:00, A 08:00, B 09:00, C 10:00"), "0 0 0 x x"},
		"goes elsewhere":       {kept("A 08:00, Z 09:00"), "cancelled"},
		"was in another zone":  {runOf(timetable(t, "Asia/Tokyo", ring)), "-60 -60 -60 -60 -60"},
		"was written in Tokyo": {runOf(timetable(t, "Asia/Tokyo", "A 09:00, B 10:00, C 11:00, B 12:00, D 13:00")), ""},
	} {
		require.Equal(t, c.want, told(t, d, morning, c.run), name)
	}
}

func TestACallThatTheTimetableClosesIsNotSkipped(t *testing.T) {
	d := timetable(t, "", ring)
	d.Trains[0].Calls[2].Board, d.Trains[0].Calls[2].Alight = false, false
	require.Equal(t, "0 x 0 0 0", told(t, d, morning, runOf(d, 1)))
}

func TestARunIsToldUntilItHasArrivedAndIsDueTo(t *testing.T) {
	d := timetable(t, "", "A 08:00, B 09:00")
	early, late := runOf(timetable(t, "", "A 07:00, B 08:00")), runOf(timetable(t, "", "A 09:00, B 10:00"))
	at := func(hours int, run *inventory.Run) string {
		return told(t, d, morning.Add(time.Duration(hours)*time.Hour), run)
	}
	require.Equal(t, []string{"-60 -60", "", "60 60", ""}, []string{at(3, early), at(4, early), at(4, late), at(5, late)})
}

func TestARunOfAnEasternZoneHasTheFeedsServiceDate(t *testing.T) {
	d := timetable(t, "Asia/Tokyo", "A 00:30, B 09:00, C 10:00")
	trip := updates(t, d, morning, runOf(d, 1))[0].GetTripUpdate().GetTrip()
	require.Equal(t, "T@1+82800 20270319", trip.GetTripId()+" "+trip.GetStartDate())
}

func TestTheFirstRunsAreToldIfThereAreTooMany(t *testing.T) {
	d := timetable(t, "", ring)
	runs := slices.Repeat([]*inventory.Run{runOf(d)}, realtime.MaxUpdates)
	runs[0].State, runs[0].ID, runs[0].Start = inventory.Cancelled, inventory.ID(today+1, "T"), today+1
	entities := updates(t, d, morning, append(runs, runOf(d, 1))...)
	require.Len(t, entities, realtime.MaxUpdates)
	require.Equal(t, "20270320-T", entities[0].GetId())
}
