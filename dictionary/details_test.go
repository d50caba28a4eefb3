package dictionary_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"railpool/dictionary"
	dt "railpool/dictionary/dictionarytest"
	"railpool/dictionary/source"
)

func TestDetailsAreStoredAndExportedButMoveNoRun(t *testing.T) {
	plain, detailed := dt.Railway.Read(t), dt.Detailed.Read(t)
	require.Equal(t, "66d195ebfaff1f35ed4fcf9df5bbb97366340424531d48f34f3cd8b73dd76c16", dt.Digest(t, plain),
		"a timetable with none keeps the digest that it has always had")
	for i, train := range plain.Trains {
		require.Equal(t, train.Fingerprint(), detailed.Trains[i].Fingerprint())
	}
	difference := dictionary.Diff(plain, detailed).String()
	for _, want := range []string{"mode none → bus", "route none → 京广 from 长沙南", "Wuhan Central (en)", "长沙南 (K9) → 长沙南 (fast): allowed after 1m30s"} {
		require.Contains(t, difference, want)
	}
	dt.RequireRoundTrip(t, detailed)

	store, _ := newStore(t)
	loaded, err := store.Load(t.Context(), mustImport(t, store, detailed))
	require.NoError(t, err)
	dt.RequireSame(t, detailed, loaded)
}

func TestAFolderCanBeFilteredByMode(t *testing.T) {
	d, report, err := source.ReadFS(dt.Detailed.FS(), source.Options{Zone: dt.Zone, Modes: []string{"rail"}})
	require.NoError(t, err)
	require.Empty(t, d.Variants("R1"))
	require.Nil(t, d.Station("济南"))
	require.Len(t, d.Transfers, 3)
	require.Contains(t, report.Notes, "services of other modes are left out: 1 by bus")
	dt.RequireRoundTrip(t, d)
}

func TestSlipsInTheDetailsAreRefused(t *testing.T) {
	for _, c := range [][4]string{
		{"trains.csv", "coach", "cooch", `mode "cooch" is not one of the modes rail,`},
		{"names.csv", "武汉,江城", "武昌,江城", "names.csv:3: there is no station 武昌"},
		{"names.csv", ",en", ",English!", "is not the tag of a language"},
		{"transfers.csv", "k9,fast", "k9,fats", `transfers.csv:2: no train of the name or group "fats" calls at 长沙南`},
		{"transfers.csv", "forbidden", "maybe", "none of the kinds"},
		{"transfers.csv", "武汉,汉口", "长沙南,长沙南", "transfers.csv:5: this transfer already has another rule at transfers.csv:3"},
	} {
		problems := dt.Detailed.With(c[0], strings.Replace(dt.Detailed[c[0]], c[1], c[2], 1)).Problems(t)
		require.Len(t, problems, 1)
		require.Contains(t, problems[0], c[3])
	}
}
