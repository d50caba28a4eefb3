package running

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/prometheus/client_golang/prometheus/promhttp"
	"github.com/stretchr/testify/require"

	dt "railpool/dictionary/dictionarytest"
	"railpool/internal/app/config"
	rw "railpool/internal/e2e/railway"
)

func metrics() string {
	page := httptest.NewRecorder()
	promhttp.Handler().ServeHTTP(page, httptest.NewRequest(http.MethodGet, "/metrics", nil))
	return page.Body.String()
}

func TestTheJobPicksUpATimetableAndSurvivesABadOne(t *testing.T) {
	path := filepath.Join(t.TempDir(), "timetable.zip")
	put := func(files dt.Files) { require.NoError(t, os.WriteFile(path, files.Zip(t), 0o600)) }
	put(line)
	r := rw.Start(t, rw.Options{NoTimetable: true, Configure: func(c *config.Config) { c.Rollover.Dictionary.Path = path }})
	require.Equal(t, 10, r.Left(rw.Through()))

	put(edited(t, revised(t), "stops.csv", "08:24", "soon"))
	r.Operator.Post("/v1/rollover", nil).Is(202)
	r.Eventually("the refusal is recorded", func() bool { return overviewOf(r).Last.SourceError != "" })
	require.Contains(t, overviewOf(r).Last.SourceError, "stops.csv:3")
	require.Regexp(t, `level=ERROR msg="the configured timetable was refused.*stops.csv:3`, r.Log())
	require.Contains(t, metrics(), "railpool_rollover_dictionary_failed 1\n")
	require.Equal(t, 53800, r.Window.Buy(rw.Through()).Total)

	r.Env = []string{"RAILPOOL_ROLLOVER_DICTIONARY_PATH=" + path}
	out := r.Try("rollover")
	require.NotZero(t, out.Exit)
	require.Contains(t, out.Stderr, "the last good timetable is on sale")

	put(revised(t))
	r.Operator.Post("/v1/rollover", rw.JSON{}).Is(202)
	r.Eventually("the good one is recorded", func() bool { return overviewOf(r).Last.SourceError == "" })
	require.Equal(t, 2, overviewOf(r).Dictionary)
	require.Equal(t, 20, r.Left(rw.Through().On(rw.NextDay)))
	require.Contains(t, metrics(), "railpool_rollover_dictionary_failed 0\n")
}

func TestAnUnchangedFileDoesNotUndoAnImport(t *testing.T) {
	path := filepath.Join(t.TempDir(), "timetable.zip")
	require.NoError(t, os.WriteFile(path, line.Zip(t), 0o600))
	r := rw.Start(t, rw.Options{Timetable: line, Configure: func(c *config.Config) { c.Rollover.Dictionary.Path = path }})
	require.Equal(t, 2, upload(t, r, revised(t)).Version)
	r.Restart()
	require.Equal(t, 2, overviewOf(r).Dictionary)

	require.NoError(t, os.WriteFile(path, withTrain(line, "G2000").Zip(t), 0o600))
	r.Restart()
	require.Equal(t, 3, overviewOf(r).Dictionary)
}

func TestTheScheduleFiresOnTheRailwaysClock(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{Now: rw.At("03-05 23:59:59"), Configure: func(c *config.Config) { c.Rollover.Schedule = "0 0 * * *" }})
	before := overviewOf(r)
	requireAt(t, "03-06 00:00", before.NextRun)
	require.Equal(t, "2027-03-19", before.LastOnSale)
	r.Operator.Get(g1011).Refused(404, "not_found")

	r.Clock.Run()
	r.Eventually("the night has opened D", func() bool { return r.Operator.Get(g1011).OK() })
	after := overviewOf(r)
	require.Equal(t, []string{"2027-03-06", rw.D}, []string{after.Today, after.LastOnSale})
	requireAt(t, "03-07 00:00", after.NextRun)
}

func TestExtraDatesSellBeyondTheWindow(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{Now: rw.At("02-01 10:00")})
	r.Window.Post("/v1/orders", rw.Tickets(rw.Through())).Refused(409, "not_on_sale")
	for _, wrong := range []string{"2027-02-15", "2029-01-01", "soon"} {
		r.Operator.Post("/v1/rollover", rw.JSON{"extra": []string{rw.D, wrong}}).Is(422)
	}
	require.False(t, slices.ContainsFunc(overviewOf(r).Days, func(d openDay) bool { return d.Extra }))

	r.Operator.Post("/v1/rollover", rw.JSON{"extra": []string{rw.D}}).Is(202)
	r.Eventually("D is open", func() bool { return slices.Contains(overviewOf(r).Days, openDay{rw.D, 1, true}) })
	r.Passenger().Buy(rw.Through())
	tomorrow := rw.Through().On(rw.NextDay)
	r.Window.Post("/v1/orders", rw.Tickets(tomorrow)).Refused(409, "not_on_sale")

	require.Contains(t, r.Command("rollover", "--extra", rw.NextDay), "4 opened")
	r.Eventually("the node hears of it", func() bool { return offer(r.Anyone, tomorrow).Status == "on_sale" })
	upload(t, r, withTrain(revised(t), "G2000"))
	require.Equal(t, 70000, r.Window.Buy(tomorrow).Total)
	r.Window.Buy(rw.Through().By("G2000"))
}
