package money_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"railpool/internal/rail/money"
)

func TestSumsReadAndWriteInMajorUnits(t *testing.T) {
	for _, c := range []struct {
		text, currency string
		amount         money.Amount
		written        string
	}{
		{"538", "CNY", 53800, "538.00"},
		{"107.5", "CNY", 10750, "107.50"},
		{"-.05", "USD", -5, "-0.05"},
		{"1200.00", "JPY", 1200, "1200"},
		{"1.234", "KWD", 1234, "1.234"},
	} {
		amount, err := money.Parse(c.text, c.currency)
		require.NoError(t, err)
		require.Equal(t, c.amount, amount)
		require.Equal(t, c.written, amount.Format(c.currency))
	}
	for _, text := range []string{"", ".", "1.005", "1,5", "1.2.3", "1e3", "99999999999999999"} {
		_, err := money.Parse(text, "CNY")
		require.Error(t, err, text)
	}
}

func TestRatesKeepFractionsOfTheMinorUnit(t *testing.T) {
	rate, err := money.ParseRate("0.05861", "CNY")
	require.NoError(t, err)
	require.Equal(t, money.Rate(58610), rate)
	require.Equal(t, "0.05861", rate.Format("CNY"))
	require.Equal(t, "0", money.Rate(0).Format("CNY"))
	require.Equal(t, "10", money.Rate(10*money.RateUnit).Format("JPY"))
}

func TestRescalingSaysWhenItIsNotExact(t *testing.T) {
	for _, c := range []struct {
		n        int64
		from, to int
		want     int64
		exact    bool
	}{{5, 0, 2, 500, true}, {500, 2, 0, 5, true}, {7, 2, 2, 7, true}, {1234, 3, 2, 123, false}} {
		got, exact := money.Rescale(c.n, c.from, c.to)
		require.Equal(t, []any{c.want, c.exact}, []any{got, exact}, "%+v", c)
	}
	_, exact := money.Rescale(1e17, 0, 2)
	require.False(t, exact, "it overflows")
}
