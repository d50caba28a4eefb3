package running

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/simplifiedchinese"

	dt "railpool/dictionary/dictionarytest"
	"railpool/internal/app/config"
	rw "railpool/internal/e2e/railway"
)

var line = rw.Line(rw.Seats(10))

// revised has G1011 leave ten minutes earlier, with 20 seats, for ¥700.
func revised(t *testing.T) dt.Files {
	files := edited(t, rw.Line(rw.Seats(20)), "stops.csv", "G1011,武汉,08:00,08:00", "G1011,武汉,07:50,07:50")
	return files.With("fares.csv", files["fares.csv"]+"G1011,武汉,深圳北,second,700\n")
}

func TestUnsoldRunsFollowAnImportAndSoldOnesKeepTheirVersion(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{})
	other := r.Anyone.On(r.AddNode(func(c *config.Config) { c.SearchOnly = true }))
	sold := r.Window.Buy(rw.Through()).Tickets[0]
	next, tomorrow := withTrain(revised(t), "G2000"), rw.Through().On(rw.NextDay)

	dry := rw.As[imported](r.Operator.Post("/v1/dictionaries?dry_run=true", next.Zip(t)))
	require.Equal(t, changes{Opened: 1, Updated: 7, Kept: 1, KeptRuns: []string{"20270320-G1011"}}, dry.Runs)
	require.Equal(t, []string{"G2000"}, dry.Difference.Trains.Added)
	require.Zero(t, dry.Version)
	require.Equal(t, 1, overviewOf(r).Dictionary)
	require.Equal(t, 10, r.Left(tomorrow))

	done := upload(t, r, next)
	require.Equal(t, 2, done.Version)
	require.Equal(t, dry.Runs, done.Runs)
	require.Equal(t, rw.Class{Class: "second", Price: 70000, Remaining: 20}, r.Anyone.Offered(tomorrow))
	requireAt(t, "03-21 07:50", offer(r.Anyone, tomorrow).Departs)
	require.Equal(t, 40000, r.Window.Buy(rw.Through().By("G2000")).Total)
	r.Eventually("the other node follows", func() bool {
		added := offer(other, rw.Through().By("G2000"))
		return other.Offered(tomorrow).Price == 70000 && len(added.Classes) == 1 && added.Classes[0].Remaining == 19
	})

	r.Restart()
	require.Equal(t, 1, rw.As[run](r.Operator.Get(g1011)).Dictionary)
	require.Equal(t, rw.Class{Class: "second", Price: 70000, Remaining: 9}, r.Anyone.Offered(rw.Through()))
	requireAt(t, "03-20 08:00", r.Window.Buy(rw.Through()).Tickets[0].Departs)
	require.Equal(t, 53800, r.Window.Refund(sold.ID).Refunded)
	require.Equal(t, 9, r.Left(rw.Through()))

	versions := rw.As[struct{ Dictionaries []struct{ By string } }](r.Operator.Get("/v1/dictionaries")).Dictionaries
	require.Len(t, versions, 2)
	require.Contains(t, versions[0].By, "operator 1")
	type page struct {
		Dictionaries []struct{ Version int }
		Next         string
	}
	require.Equal(t, page{[]struct{ Version int }{{2}}, "2"}, rw.As[page](r.Operator.Get("/v1/dictionaries", "limit", "1")))
	require.Equal(t, page{[]struct{ Version int }{{1}}, ""}, rw.As[page](r.Operator.Get("/v1/dictionaries", "limit", "1", "after", "2")))
	require.Contains(t, r.Log(), `msg="timetable imported" version=2 trains=5 by="operator 1`)
}

func TestATrainIsRemovedAndRestored(t *testing.T) {
	t.Parallel()
	both := withTrain(withTrain(line, "G2000"), "G2002")
	r := rw.Start(t, rw.Options{Timetable: both})
	empty, booked := rw.Through().By("G2000"), rw.Through().By("G2002")
	r.Window.Buy(booked)

	require.Equal(t, changes{Withdrawn: 1, Kept: 1, KeptRuns: []string{"20270320-G2002"}}, upload(t, r, line).Runs)
	require.Zero(t, offer(r.Anyone, empty))
	require.False(t, r.Window.Post("/v1/orders", rw.Tickets(empty)).OK())
	r.Window.Post("/v1/orders", rw.Tickets(rw.Through().By("G2002"))).Refused(409, "not_on_sale")
	r.Operator.Post("/v1/runs/"+rw.D+"/G2002/resume", nil).Refused(409, "conflict")
	require.Equal(t, "stopped", offer(r.Anyone, booked).Status)
	require.Equal(t, 1, rw.As[run](r.Operator.Get("/v1/runs/"+rw.D+"/g2002")).Peak)

	require.Equal(t, changes{Opened: 1, Updated: 1, KeptRuns: []string{}}, upload(t, r, both).Runs)
	require.Equal(t, 9, r.Left(booked))
	r.Window.Buy(empty)
	require.Equal(t, 9, r.Left(empty))
}

func TestImportsRaceSalesAndOneAnother(t *testing.T) {
	t.Parallel()
	week := func(seats int) dt.Files { return rw.LineOn("2027-03-15", "2027-03-22", rw.Seats(seats)) }
	r := rw.Start(t, rw.Options{Timetable: week(10)})
	nodes, zips := []*rw.Node{r.Node, r.AddNode()}, [][]byte{week(11).Zip(t), week(12).Zip(t), week(13).Zip(t), week(14).Zip(t)}
	day := func(i int) string { return fmt.Sprint("2027-03-", 15+i%8) }
	answers := rw.Together(2+16, func(i int) (answers []*rw.Answer) {
		for n := range 2 {
			if i < 2 {
				answers = append(answers, r.Operator.On(nodes[i]).Post("/v1/dictionaries", zips[2*i+n]))
			} else {
				answers = append(answers, r.Window.On(nodes[i/10]).Post("/v1/orders", rw.Tickets(rw.Through().On(day(i)).By([]string{"G1011", "G1013"}[n]))))
			}
		}
		return answers
	})
	for _, pair := range answers {
		require.Equal(t, map[string]int{"ok": 2}, rw.Tally(pair), "%v", pair)
	}
	newest := rw.As[run](r.Operator.Get("/v1/runs/2027-03-15/G1015"))
	require.Equal(t, overviewOf(r).Dictionary, newest.Dictionary)
	for i := range 8 {
		require.Equal(t, 2, rw.As[run](r.Operator.Get("/v1/runs/"+day(i)+"/G1011")).Peak)
		require.Equal(t, 2, rw.As[run](r.Operator.Get("/v1/runs/"+day(i)+"/G1013")).Peak)
		require.Equal(t, newest.Places, rw.As[run](r.Operator.Get("/v1/runs/"+day(i)+"/G1015")).Places)
	}
}

func TestUploadsAsABrowserSendsThem(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{NoTimetable: true})
	r.Operator.Get("/v1/dictionaries/0/export").Refused(404, "not_found")
	sheet, err := simplifiedchinese.GBK.NewEncoder().String("车次,站名,到站时间,发车时间,里程\nG7,武汉,----,8:00,0\n,深圳北,12:00,----,100\n")
	require.NoError(t, err)
	fleet := dt.Files{"Consists.csv": line["consists.csv"], "tariffs.csv": line["tariffs.csv"]}
	post := func(query string) *rw.Answer { return r.Operator.Post("/v1/dictionaries?name=g7.csv"+query, sheet) }

	require.Contains(t, post("").Refused(422, "invalid").Detail, "encoding")
	require.Contains(t, post("&encoding=gbk&dry_run=true").Refused(422, "invalid").Detail, "a consist")
	require.Equal(t, "sheet", rw.As[imported](post("&encoding=gbk&dry_run=true&defaults=true")).Format)
	require.Equal(t, 4, rw.As[imported](sendForm(t, r, "?dry_run=true", map[string]dt.Files{"file": line, "with": {"": ""}})).Trains)
	zipped := dt.Files{"fleet.zip": string(fleet.Zip(t))}
	sendForm(t, r, "?dry_run=true&encoding=gbk", map[string]dt.Files{"file": {"g7.csv": sheet}, "with": zipped}).Is(200)
	require.Contains(t, sendForm(t, r, "", map[string]dt.Files{"file": zipped.With("g7.csv", sheet)}).Refused(422, "invalid").Detail, "alone")
	require.Contains(t, sendForm(t, r, "", map[string]dt.Files{"files": line}).Refused(422, "invalid").Detail, `"files"`)
	require.Equal(t, "file", sendForm(t, r, "", map[string]dt.Files{"with": fleet}).Refused(422, "invalid").Field)
	require.Equal(t, "file", r.Operator.Post("/v1/dictionaries", nil).Refused(422, "invalid").Field)
	require.Zero(t, overviewOf(r).Dictionary)

	sendForm(t, r, "?encoding=gbk", map[string]dt.Files{"file": {"g7.csv": sheet}, "with": fleet}).Is(200)
	ride := rw.Through().By("G7")
	r.Eventually("the first timetable is on sale", func() bool { return offer(r.Anyone, ride).Status == "on_sale" })
	require.Equal(t, 10000, r.Window.Buy(ride).Total)
}

func TestAFaultyTimetableChangesNothing(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{})
	bad := edited(t, revised(t), "stops.csv", "G1011,咸宁北,08:24", "G1011,咸宁北,soon")
	answer := r.Operator.Post("/v1/dictionaries", bad.Zip(t))
	answer.Refused(422, "invalid")
	require.Contains(t, string(answer.Body), `"file":"stops.csv","line":3,"cause":`)
	out := r.Try("dictionary", "import", r.Folder(bad))
	require.NotZero(t, out.Exit)
	require.Contains(t, out.Stderr, "stops.csv:3:")
	require.Equal(t, 1, overviewOf(r).Dictionary)
	require.Equal(t, 10, r.Left(rw.Through()))
}

func TestANodeFollowsTheImportCommand(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{})
	r.Window.Hold(rw.Through())
	folder := r.Folder(revised(t))
	dry := r.Command("dictionary", "import", folder, "--dry-run")
	require.Contains(t, dry, "2027-03-20 G1011")
	require.Contains(t, dry, "nothing has changed")
	require.Equal(t, 2, printed[imported](t, r, "dictionary", "import", folder).Version)
	r.Eventually("the node follows", func() bool { return r.Left(rw.Through().On(rw.NextDay)) == 20 })
	require.Equal(t, 9, r.Left(rw.Through()))
	versions := strings.Split(r.Command("dictionary", "versions"), "\n")
	require.Regexp(t, `^2 .* command line`, versions[1])
}

func TestAnExportImportsAsNoChange(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{Timetable: dt.Railway, Configure: func(c *config.Config) { c.Rules.Sale.Days = 2 }})
	export := r.Operator.Get("/v1/dictionaries/1/export").Is(200)
	require.Equal(t, "attachment; filename=dictionary-1.zip", export.Header.Get("Content-Disposition"))
	again := rw.As[imported](r.Operator.Post("/v1/dictionaries", export.Body))
	require.Equal(t, 1, again.Version)
	require.Equal(t, changes{KeptRuns: []string{}}, again.Runs)

	folder := filepath.Join(t.TempDir(), "out")
	r.Command("dictionary", "export", folder)
	require.Contains(t, r.Command("dictionary", "import", folder), "version 1, which is already stored")
	r.Operator.Get("/v1/dictionaries/2/export").Refused(404, "not_found")
}
