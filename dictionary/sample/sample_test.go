package sample_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	dt "railpool/dictionary/dictionarytest"
	"railpool/dictionary/sample"
	"railpool/internal/rail/money"
)

func TestSample(t *testing.T) {
	d, err := sample.Dictionary(dt.Zone)
	require.NoError(t, err)
	require.Equal(t, 8*time.Hour+15*time.Minute, d.Station("武汉").SaleTime)
	date := dt.Date(t, "2027-03-20")
	for name, want := range map[string]money.Amount{"G1011": 53800, "G1013": 60000, "G1015": 46500} {
		train := d.Train(name, date)
		a, b, _ := train.Ride("武汉", "深圳北")
		second, _ := train.Consist.Class("second")
		price, _ := train.Price(a, b, second, 0)
		require.Equal(t, want, price)
		require.Equal(t, 4*time.Hour+45*time.Minute, train.Arrives(date, b).Sub(train.Departs(date, a)))
	}
	places := 0
	for _, train := range d.Trains {
		places += train.Consist.Size()
	}
	require.Less(t, 15*places, 200_000, "the demo must open quickly")
	require.Greater(t, d.LongestRun(), 1)
}
