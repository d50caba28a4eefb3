package folder_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"railpool/dictionary"
	dt "railpool/dictionary/dictionarytest"
)

func TestCoordinatesAndAgency(t *testing.T) {
	d := dt.Detailed.Read(t)
	require.Equal(t, dictionary.Coordinates{Lat: 41.8786, Lon: -87.64}, d.Station("Chicago").Coordinates)
	require.Equal(t, []string{"Rail, Road & Co", "zh"}, []string{d.Agency, d.Language})
	dt.RequireRoundTrip(t, d)

	placed := func(at string) dt.Files {
		return dt.Detailed.With("stations.csv", strings.Replace(dt.Detailed["stations.csv"], "41.8786,-87.64", at, 1))
	}
	for at, want := range map[string]string{"41.8786,": "needs both", "91,0": "needs both", "0,-181": "needs both", "north,1": "not a number"} {
		problems := placed(at).Problems(t)
		require.Len(t, problems, 1)
		require.Regexp(t, "^stations.csv:5: .*"+want, problems[0])
	}

	moved, renamed := placed("42,-87").Read(t), dt.Detailed.With("settings.csv", "agency,language\nOther,zh\n").Read(t)
	require.Contains(t, dictionary.Diff(d, moved).String(), "coordinates 41.8786 -87.64 → 42 -87")
	for _, changed := range []*dictionary.Dictionary{moved, renamed} {
		require.NotEqual(t, dt.Digest(t, d), dt.Digest(t, changed))
		for i, train := range changed.Trains {
			require.Equal(t, d.Trains[i].Fingerprint(), train.Fingerprint(), "no run may move")
		}
	}
}
