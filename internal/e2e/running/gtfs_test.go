package running

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/MobilityData/gtfs-realtime-bindings/golang/gtfs"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/proto"

	dt "railpool/dictionary/dictionarytest"
	"railpool/internal/app/config"
	rw "railpool/internal/e2e/railway"
)

const (
	gtfsZip     = "/v1/feeds/gtfs.zip"
	tripUpdates = "/v1/feeds/trip-updates"
)

func TestTheGTFSFeedImportsToTheSameRides(t *testing.T) {
	t.Parallel()
	const site = "https://rail.example"
	r := rw.Start(t, rw.Options{NoTimetable: true, Configure: func(c *config.Config) { c.PublicURL = site }})
	r.Anyone.Get(gtfsZip).Refused(404, "not_found")
	r.Anyone.Get(tripUpdates).Refused(404, "not_found")
	upload(t, r, line.With("settings.csv", "agency\nJingguang"))
	r.Rollover()
	r.Window.Buy(rw.Through())

	searcher := r.Anyone.On(r.AddNode(func(c *config.Config) { c.SearchOnly = true }))
	first := r.Anyone.Get(gtfsZip).Is(200)
	etag := first.Header.Get("ETag")
	for _, a := range rw.Together(8, func(int) *rw.Answer { return searcher.Get(gtfsZip) }) {
		require.Equal(t, first.Body, a.Is(200).Body)
	}
	require.Empty(t, searcher.With("If-None-Match", `"other", W/`+etag).Get(gtfsZip).Is(304).Body)
	require.Equal(t, []string{"Jingguang|" + site}, dt.NewPlanner(t, first.Body).Rows("agency.txt", "agency_name", "agency_url"))

	r.Env = []string{"RAILPOOL_PUBLIC_URL=" + site}
	path := filepath.Join(t.TempDir(), "gtfs.zip")
	require.Contains(t, r.Command("dictionary", "export", path, "--format", "gtfs"), "lat and lon for A, B, C")
	require.Contains(t, r.Try("dictionary", "export", path, "--format", "gtfs").Stderr, "exists")
	require.Contains(t, r.Try("dictionary", "export", path, "--format", "xml").Stderr, "neither folder nor gtfs")
	written, err := os.ReadFile(path)
	require.NoError(t, err)
	require.Equal(t, first.Body, written)

	again := rw.As[imported](r.Operator.Post("/v1/dictionaries", written))
	require.Equal(t, "gtfs", again.Format)
	require.Empty(t, again.Difference.Trains.Changed)
	require.Zero(t, again.Runs.Opened+again.Runs.Updated+again.Runs.Withdrawn+again.Runs.Kept)

	upload(t, r, withTrain(line, "G7"))
	r.Eventually("the feed has the new train", func() bool {
		a := searcher.With("If-None-Match", etag).Get(gtfsZip)
		return a.OK() && len(dt.NewPlanner(t, a.Body).Trips("20270320")) == 5
	})
	r.Clock.Set(rw.At("06-01 00:00"))
	require.Contains(t, searcher.Get(gtfsZip).Refused(404, "not_found").Detail, "no train of the timetable starts from 2027-05-01")
}

// followed applies a node's trip updates to its feed, as a planner does. For each trip it gives the calls' delays in minutes.
func followed(t *testing.T, c *rw.Caller) map[string]string {
	var message gtfs.FeedMessage
	require.NoError(t, proto.Unmarshal(c.Get(tripUpdates).Is(200).Body, &message))
	require.Equal(t, gtfs.FeedHeader_FULL_DATASET, message.GetHeader().GetIncrementality())
	planner, told := dt.NewPlanner(t, c.Get(gtfsZip).Is(200).Body), map[string]string{}
	for _, entity := range message.GetEntity() {
		trip := entity.GetTripUpdate().GetTrip()
		require.Contains(t, planner.Trips(trip.GetStartDate()), trip.GetTripId())
		calls, words := planner.Calls(trip.GetTripId(), trip.GetStartDate()), []string{trip.GetScheduleRelationship().String()}
		for i, stop := range entity.GetTripUpdate().GetStopTimeUpdate() {
			require.Equal(t, calls[i].Sequence+calls[i].StopID, fmt.Sprint(stop.GetStopSequence(), stop.GetStopId()))
			if stop.GetScheduleRelationship() == gtfs.TripUpdate_StopTimeUpdate_SKIPPED {
				words = append(words, calls[i].Station+" skipped")
				continue
			}
			require.Equal(t, calls[i].Arrives+int64(stop.GetArrival().GetDelay()), stop.GetArrival().GetTime())
			require.Equal(t, calls[i].Departs+int64(stop.GetDeparture().GetDelay()), stop.GetDeparture().GetTime())
			words = append(words, fmt.Sprint(stop.GetDeparture().GetDelay()/60))
		}
		told[trip.GetTripId()+" "+trip.GetStartDate()] = strings.Join(words, " ")
	}
	return told
}

func TestPlannersFollowDelaysSkippedStopsAndCancellations(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{Timetable: withTrain(line, "G7")})
	searcher := r.Anyone.On(r.AddNode(func(c *config.Config) { c.SearchOnly = true }))
	require.Empty(t, followed(t, searcher))
	before := searcher.Get(gtfsZip).Header.Get("ETag")

	r.Operator.Post(g1011+"/retime", rw.JSON{"from": "长沙南", "minutes": 30}).Is(200)
	r.Operator.Post("/v1/runs/"+rw.NextDay+"/G1013/cancel", nil).Is(200)
	r.Operator.Post("/v1/runs/"+rw.D+"/G1015/stop", nil).Is(200)
	r.Window.Buy(rw.Between("A", "C").By("K9001"))
	r.Window.Buy(rw.Through().By("G7"))
	// The new timetable drops G7. K9001 leaves later and calls at N too, but its sold run is kept as it was.
	changed := edited(t, line, "stops.csv", "K9001,A,,22:00,0\n", "K9001,A,,22:10,0\nK9001,N,23:00,23:02,20\n")
	require.ElementsMatch(t, []string{"20270320-G7", "20270320-K9001"}, upload(t, r, changed).Runs.KeptRuns)

	want := map[string]string{
		"G1011 20270320": "SCHEDULED 0 0 0 30 30 30 30 30 30",
		"G1013 20270321": "CANCELED",
		"K9001 20270320": "SCHEDULED -10 N skipped 0 0 0",
	}
	r.Eventually("the searching node has the timetable", func() bool {
		return searcher.With("If-None-Match", before).Get(gtfsZip).OK()
	})
	r.Eventually("it has the changes", func() bool { return assert.ObjectsAreEqual(want, followed(t, searcher)) })
	r.Clock.Set(rw.At("03-20 13:16"))
	delete(want, "G1011 20270320")
	r.Eventually("the run that is over is left out", func() bool { return assert.ObjectsAreEqual(want, followed(t, searcher)) })
}
