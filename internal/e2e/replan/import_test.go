package replan

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"railpool/dictionary/dictionarytest"
	rw "railpool/internal/e2e/railway"
)

// revised is Line with a smaller trainset, in which G1011 no longer calls at 咸宁北, calls at 光明城, and 长沙南 has a new name.
func revised() dictionarytest.Files {
	files := rw.Line("3,second,3,AB-F")
	stops := strings.NewReplacer(
		"G1011,咸宁北,08:24,08:26,40\n", "", "G1011,深圳北,12:45", "G1011,光明城,12:35,12:36,520\nG1011,深圳北,12:45", "长沙南", "长沙",
	).Replace(files["stops.csv"])
	return files.With("stops.csv", stops).With("stations.csv", strings.ReplaceAll(files["stations.csv"], "长沙南", "长沙"))
}

func TestAKeptRunStopsSellingLostRidesAndMovesToTheNewTimetable(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{Timetable: rw.Line(rw.Seats(3))})
	lost, renamed := buy(r, rw.Between("咸宁北", "虎门")), buy(r, rw.Between("长沙南", "深圳北"))
	through := buy(r, rw.Through())
	waiting := r.Window.Wait(rw.WaitFor([]rw.Person{rw.Adult()}, "G1011"))
	r.Operator.Post("/v1/dictionaries", revised().Zip(t)).Is(200)

	require.Equal(t, 8, rw.As[changed](r.Operator.Get(g1011)).Barred)
	require.Len(t, r.Anyone.Search(rw.D, "武汉", "咸宁北"), 2)
	r.Window.Post("/v1/orders", rw.Tickets(rw.Between("武汉", "咸宁北"))).Refused(409, "not_on_sale")
	require.Equal(t, 1, r.Left(rw.Between("武汉", "岳阳东")))
	require.False(t, first(r, lost).Displaced)

	done := change(t, r, "update", nil)
	require.Equal(t, []any{false, 2, counts{"moved": 2, "displaced": 1}}, []any{done.Kept, done.Dictionary, done.Effect.Outcomes})
	require.Equal(t, "served", r.Window.Waiting(waiting.ID).Status)
	require.Equal(t, "03-", first(r, through).Seat[:3])
	require.Zero(t, r.Left(rw.Between("光明城", "深圳北")))
	require.Equal(t, 37300, r.Window.Change(renamed.Tickets[0].ID, "G1013", rw.D).Tickets[0].Price)
	r.Audit()

	done = change(t, r, "undo", nil)
	require.Equal(t, []any{true, 1, 8, 0}, []any{done.Kept, done.Dictionary, done.Barred, done.Displaced})
	require.Equal(t, "02-", first(r, lost).Seat[:3])
}

func TestAllKeptRunsMoveAtOnceAndDroppedOnesAreCancelled(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{Timetable: rw.Line(rw.Seats(3))})
	underWay, later := buy(r, rw.Through()), buy(r, rw.Through().On(rw.NextDay))
	dropped := buy(r, rw.Between("A", "B").By("K9001"))
	r.Clock.Set(rw.At("03-20 08:01"))
	files := revised()
	files = files.With("trains.csv", strings.Replace(files["trains.csv"], "K9001,set,line,"+rw.D, "K9001,set,line,"+rw.NextDay, 1))
	r.Operator.Post("/v1/dictionaries", files.Zip(t)).Is(200)

	require.Equal(t, "run_under_way", r.Operator.Post(g1011+"/update", nil).Refused(409, "conflict").Reason)
	r.Operator.Post("/v1/runs/update?expected_version=1", nil).Refused(409, "version_changed")
	require.Contains(t, r.Command("run", "update-all", "--dry-run"), "K9001 on 2027-03-20 (cancelled): 1 refunded")
	require.Len(t, rw.As[changed](r.Operator.Post("/v1/runs/update?dry_run=true&date="+rw.NextDay, nil)).Runs, 1)
	require.Equal(t, counts{"moved": 1, "refunded": 1}, rw.As[changed](r.Operator.Post("/v1/runs/update?expected_version=2", nil)).Effect.Outcomes)
	require.Equal(t, []string{"02-", "03-", "refunded"}, []string{first(r, underWay).Seat[:3], first(r, later).Seat[:3], first(r, dropped).Status})
	require.Empty(t, rw.As[changed](r.Operator.Post("/v1/runs/update", nil)).Runs)
}
