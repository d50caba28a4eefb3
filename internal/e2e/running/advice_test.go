package running

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"railpool/internal/app/config"
	rw "railpool/internal/e2e/railway"
)

func TestOnlyTheCommandSpeaksOfFlags(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{})
	const rows = "\nMail,7,Alder,,8:00\n,,Birch,9:00,\n"
	for flag, content := range map[string]string{
		"--column":   "Train,Train No,Station,Arr,Dep" + rows,
		"--encoding": "Route,Train No,Station,Arr,D\xe9part" + rows,
		"--defaults": "Route,Train No,Station,Arr,Dep" + rows,
	} {
		require.NotContains(t, string(r.Operator.Post("/v1/dictionaries", []byte(content)).Is(422).Body), "--")
		out := r.Try("dictionary", "import", r.Folder(map[string]string{"sheet.csv": content}))
		require.NotZero(t, out.Exit)
		require.Regexp(t, "hint: .*"+flag, out.Stderr)
	}
}

func TestHeadingsCanBeMappedByTheAPITheCommandAndTheJob(t *testing.T) {
	t.Parallel()
	const content = "Fahrt,\"Ort, Name\",Arr,Dep\n7,Alder,,8:00\n,Birch,9:00,\n"
	path := filepath.Join(t.TempDir(), "sheet.csv")
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	r := rw.Start(t, rw.Options{NoTimetable: true, Configure: func(c *config.Config) {
		job := &c.Rollover.Dictionary
		job.Path, job.Defaults, job.Columns = path, true, []string{"Fahrt=train", "#2=station"}
	}})
	require.Equal(t, 240, r.Left(rw.Between("Alder", "Birch").By("7")))

	var refusal struct{ Problems []struct{ Headings []string } }
	require.NoError(t, json.Unmarshal(r.Operator.Post("/v1/dictionaries", []byte(content)).Is(422).Body, &refusal))
	require.Equal(t, []string{"Fahrt", "Ort, Name", "Arr", "Dep"}, refusal.Problems[0].Headings)

	const query = "?defaults=true&columns=Fahrt%3Dtrain%3BOrt%2C+Name%3Dstation"
	require.Equal(t, 1, rw.As[imported](r.Operator.Post("/v1/dictionaries"+query, []byte(content))).Version)
	again := printed[imported](t, r, "dictionary", "import", path, "--defaults", "--column", "Fahrt=train", "--column", "Ort, Name=station")
	require.Equal(t, 1, again.Version)
}

func TestATimetableThatSellsNothingIsWarnedOf(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{})
	type period struct {
		First   string `json:"first_date"`
		Last    string `json:"last_date"`
		Warning string
	}
	for want, words := range map[period]string{
		{rw.D, rw.NextDay, ""}:                  "",
		{"", "", ""}:                            "",
		{"2026-01-01", "2026-12-31", "expired"}: "WARNING: the timetable has expired: its last train starts on 2026-12-31",
		{"2028-01-01", "", "not_in_window"}:     "WARNING: no train of the timetable starts within the sale window",
	} {
		files := rw.LineOn(want.First, want.Last, rw.Seats(10))
		for _, query := range []string{"?dry_run=true", ""} {
			require.Equal(t, want, rw.As[period](r.Operator.Post("/v1/dictionaries"+query, files.Zip(t))))
		}
		for _, command := range [][]string{{"dictionary", "check"}, {"dictionary", "import", "--dry-run"}} {
			if out := r.Command(append(command, r.Folder(files))...); words == "" {
				require.NotContains(t, out, "WARNING")
			} else {
				require.Contains(t, out, words)
			}
		}
	}
}

func TestTheJobRefusesAnExpiredTimetable(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{})
	r.Env = []string{"RAILPOOL_ROLLOVER_DICTIONARY_PATH=" + r.Folder(rw.LineOn("2026-01-01", "2026-12-31", rw.Seats(10)))}
	out := r.Try("rollover")
	require.NotZero(t, out.Exit)
	require.Contains(t, out.Stderr, "the timetable has expired")
	require.Equal(t, 1, overviewOf(r).Dictionary)
	r.Window.Buy(rw.Through())
}

func TestVersionNamesTheMongoDBInUse(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{NoTimetable: true})
	require.Regexp(t, `^railpool .*\nMongoDB \d+\.\d+\.\d+ \(at mongo.uri\)\n$`, r.Command("version"))
	r.Env = []string{"RAILPOOL_MONGO_URI="}
	require.Regexp(t, `\nMongoDB \d+\.\d+\.\d+ \(built in, at /`, r.Command("version"))
}
