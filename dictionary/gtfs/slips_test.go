package gtfs_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	dt "railpool/dictionary/dictionarytest"
	"railpool/dictionary/source"
)

func TestSlipsAreNeverSilent(t *testing.T) {
	replace := func(files dt.Files, name, right, wrong string) dt.Files {
		require.Contains(t, files[name], right)
		return files.With(name, strings.Replace(files[name], right, wrong, 1))
	}
	for want, files := range map[string]dt.Files{
		`whose names may be mistyped: "WEEK"`:   replace(feed, "calendar_dates.txt", "week,", "WEEK,"),
		`not in routes.txt: "mian"`:             replace(feed, "fare_rules.txt", "main", "mian"),
		"frequencies.txt is empty":              feed.With("frequencies.txt", ""),
		"calendar_dates.txt:2: date is blank":   replace(feed, "calendar_dates.txt", "20270319", "n/a"),
		"fare_attributes.txt:2: price is blank": replace(feed, "fare_attributes.txt", "2.00", "NaN"),
		"no train has the consist emu.":         replace(dt.Railway, "consists.csv", "emu,2", "emu.,2"),
		"tariffs.csv:2: base and per_km":        replace(dt.Railway, "tariffs.csv", "0,0.46", "0,"),
	} {
		_, report, err := source.ReadFS(files.FS(), source.Options{Zone: dt.Zone, Defaults: true})
		if err != nil {
			require.ErrorContains(t, err, want)
		} else {
			require.Contains(t, report.String(), want)
		}
	}
}
