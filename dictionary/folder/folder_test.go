package folder_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"railpool/dictionary"
	dt "railpool/dictionary/dictionarytest"
	"railpool/dictionary/folder"
	"railpool/dictionary/source"
	"railpool/internal/kit/fault"
)

func TestFilesAsPeopleSaveThem(t *testing.T) {
	replace := func(pairs ...string) func(string) string { return strings.NewReplacer(pairs...).Replace }
	forms := map[string]func(string) string{
		"byte order mark": func(s string) string { return "\ufeff" + s },
		"title":           func(s string) string { return "\"Spring\" timetable, 2027\n\n,,,\n" + s },
		"footer":          func(s string) string { return s + "\n# checked\nTotal,,12\n" },
		"header twice":    func(s string) string { return s + strings.Split(s, "\n")[0] },
		"capitals":        func(s string) string { h, rest, _ := strings.Cut(s, "\n"); return strings.ToUpper(h) + "\n" + rest },
		"CRLF":            replace("\n", "\r\n"),
		"CR":              replace("\n", "\r"),
		"semicolons":      replace(",", ";"),
		"decimal commas":  replace(",", ";", "0.", "0,", "8.0", "8,0"),
		"tabs":            replace(",", "\t"),
		"padding":         replace(",", "  , "),
		"empty rows":      replace("\n", ",,\n,,,\n\n"),
		"full width":      replace("0", "０", "1", "１", ":", "："),
		"as typed":        replace("2027-03-01", "2027/3/1", "08:00", "8:00", "09:30", "09:30:00", "538.00", "¥538.00", "second", "Second"),
	}
	want := dt.Railway.Read(t)
	for name, form := range forms {
		t.Run(name, func(t *testing.T) {
			files := dt.Files{}
			for file, content := range dt.Railway {
				files[strings.ToUpper(file[:1])+file[1:]] = form(content)
			}
			dt.RequireSame(t, want, files.Read(t))
		})
	}
}

func TestEachFaultIsNamedOnce(t *testing.T) {
	for _, c := range [][4]string{
		{"trains.csv", "R1,,emu", "R1,,emo", `trains.csv:5: consist "emo" is not in consists.csv`},
		{"trains.csv", "R1,,emu", "R1,,", "trains.csv:5: train R1 has no consist"},
		{"trains.csv", "night,slow", "night,slo", `trains.csv:4: tariff "slo" is not in tariffs.csv`},
		{"trains.csv", "sat sun", "fri-sun", "trains.csv:3: G1 (rest) and G1 (work) both run on 2027-03-05"},
		{"trains.csv", "2027-12-31", "2026-12-31", "trains.csv:2: the last date 2026-12-31 is before the first"},
		{"trains.csv", "N1,", "r1,,emu\nN1,", "trains.csv:6: train r1 is already at trains.csv:5"},
		{"trains.csv", "N1,", "X1,,emu\nN1,", "trains.csv:6: train X1 has 0 stops"},
		{"trains.csv", "America/New_York", "Local", "trains.csv:6: timezone"},
		{"stops.csv", "km,number", "km,numbr", `stops.csv:1: the column "numbr" is unknown; is it number?`},
		{"stops.csv", "depart", "when", "stops.csv:1: the header has no column depart"},
		{"stops.csv", "09:30,09:35", "09:30,09:25", "stops.csv:3: 09:25 at 长沙南 is earlier than the time before it"},
		{"stops.csv", "12:45", "09:15", "stops.csv:4: 09:15 at 深圳北 is earlier than the time before it"},
		{"stops.csv", "09:30,09:35", "9h,09:35", `stops.csv:3: arrive "9h" is not a time`},
		{"stops.csv", "09:30,09:35", ",", "stops.csv:3: the stop at 长沙南 has no time"},
		{"stops.csv", "700.5", "70", "stops.csv:9: km falls from 150 to 70"},
		{"stops.csv", "R1,,St. Louis", "R2,,St. Louis", "stops.csv:12: train R2 is not in trains.csv"},
		{"stops.csv", "Chicago", "New York", "stops.csv:17: the train calls at New York twice in a row"},
		{"stops.csv", "Chicago", `"Chicago`, "stops.csv:17: a quoted cell is not closed"},
		{"stops.csv", "Chicago", "Chic\xe1go", "stops.csv:17: the text is not valid UTF-8; save it as UTF-8, or name its encoding, such as gbk"},
		{"consists.csv", "emu,1,second", "emu,2,second", "consists.csv:4: car 2 has class second twice"},
		{"consists.csv", "AC-DF", "AA-DF", `consists.csv:3: layout "AA-DF"`},
		{"consists.csv", "first,6", "first,0", "consists.csv:3: car 1 needs at least one place"},
		{"consists.csv", "first,6", "first,2000000", "consists.csv:3: a consist may have at most 20000 places"},
		{"tariffs.csv", "sleeper,lower", "sleeper,lowr", `tariffs.csv:7: no consist has a level "lowr"`},
		{"fares.csv", "538.00", "0", "fares.csv:2: price 0.00 is not above 0"},
		{"fares.csv", "538.00", "1,538.00", "fares.csv:2: the row has more cells than the header"},
		{"fares.csv", "武汉,深圳北,second", "深圳北,武汉,second", "fares.csv:2: train G1 does not run from 深圳北 to 武汉"},
		{"fares.csv", "$x,second", "$x,secnd", `fares.csv:3: no consist or tariff has a class "secnd"`},
		{"fares.csv", "R1,", "G1,武汉,深圳北,second,,1\nR1,", "fares.csv:3: this ride already has the price 538.00 at fares.csv:2"},
		{"stations.csv", "HKN", "wuh", "stations.csv:3: code wuh is already that of 武汉"},
		{"stations.csv", "08:15", "25:00", "stations.csv:2: sale_time is not before 24:00"},
		{"exceptions.csv", "G1,rest", "G1,", "exceptions.csv:3: train G1 has several variants"},
		{"exceptions.csv", dt.Railway["exceptions.csv"], "", "exceptions.csv: the file is empty"},
	} {
		file, from, to, want := c[0], c[1], c[2], c[3]
		require.Contains(t, dt.Railway[file], from)
		problems := dt.Railway.With(file, strings.Replace(dt.Railway[file], from, to, 1)).Problems(t)
		require.Contains(t, problems[0], want)
		if !strings.Contains(want, "R2") { // that one also leaves 济南 twice in a row
			require.Len(t, problems, 1)
		}
	}
	require.Equal(t, []string{"setting.csv: the file is not read; save it as settings.csv"}, dt.Railway.With("setting.csv", "").Problems(t))
}

func TestProblemsAreListedUpToALimit(t *testing.T) {
	files := dt.Railway.With("fares.csv", dt.Railway["fares.csv"]+strings.Repeat("G1,武汉,深圳北,first,,x\n", 250))
	_, _, err := source.ReadFS(files.FS(), source.Options{Zone: dt.Zone})
	require.True(t, fault.Is(err, fault.Invalid))
	require.ErrorContains(t, err, "has 250 problems")
	require.Len(t, files.Problems(t), dictionary.MaxProblems)
}

func TestTheDayColumnOverridesInference(t *testing.T) {
	files := dt.Files{
		"trains.csv":   "train,consist,variant,weekdays\nZ1,emu,a,mon\nZ1,emu,b,tue\n",
		"consists.csv": dt.Railway["consists.csv"],
		"stops.csv":    "train,station,arrive,depart,day\nZ1,A,,08:00,0\nZ1,B,09:00,,2\n",
	}
	for _, train := range files.Read(t).Trains {
		require.Equal(t, "57:00", dictionary.Offset(train.Calls[1].Arrive))
	}
	require.Equal(t, []string{"stops.csv:2: the first stop is on day 1; days count from 0"},
		files.With("stops.csv", strings.Replace(files["stops.csv"], ",0\n", ",1\n", 1)).Problems(t))
}

func TestExport(t *testing.T) {
	d := dt.Railway.With("settings.csv", "currency,fare_step,timezone\nUSD,0.25,Europe/Berlin\n").Read(t)
	dir := filepath.Join(t.TempDir(), "out")
	require.NoError(t, folder.Export(d, dir))
	again, report, err := source.Read(dir, source.Options{Zone: dt.Zone})
	require.NoError(t, err)
	require.Empty(t, report.Notes)
	dt.RequireSame(t, d, again)

	stations, err := os.ReadFile(filepath.Join(dir, "stations.csv"))
	require.NoError(t, err)
	require.Contains(t, string(stations), "\n'=cmd(),,'@home,")
	require.ErrorContains(t, folder.Export(d, dir), "not empty")
}

// FuzzFolder checks that a folder is refused with problems, or else survives an export.
func FuzzFolder(f *testing.F) {
	for name, content := range dt.Railway {
		f.Add(name, content)
	}
	f.Fuzz(func(t *testing.T, name, content string) {
		if dt.Railway[name] == "" {
			t.Skip()
		}
		dt.RequireRefusalOrRoundTrip(t, dt.Railway.With(name, content))
	})
}
