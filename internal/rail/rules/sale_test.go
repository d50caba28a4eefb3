package rules_test

import (
	"testing"
	"time"
	_ "time/tzdata"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"railpool/dictionary"
	"railpool/internal/rail/rules"
)

func TestOpening(t *testing.T) {
	sale := rules.Default().Sale
	require.NoError(t, sale.ChannelOpens.Agency.UnmarshalText([]byte("09:30")))
	berlin, err := time.LoadLocation("Europe/Berlin")
	require.NoError(t, err)
	for _, c := range []struct {
		departs time.Time
		station *dictionary.Station
		channel rules.Channel
		want    string
	}{
		{departs, nil, rules.Web, "2027-03-06T08:00:00+08:00"},
		{departs, &dictionary.Station{SaleTime: -1}, rules.Window, "2027-03-06T08:00:00+08:00"},
		{departs, &dictionary.Station{SaleTime: 0}, rules.Web, "2027-03-06T00:00:00+08:00"},
		{departs, nil, rules.Agency, "2027-03-06T09:30:00+08:00"},
		{departs, &dictionary.Station{SaleTime: 14 * h}, rules.Agency, "2027-03-06T14:00:00+08:00"},
		{departs.Add(-8 * h), nil, rules.Web, "2027-03-06T08:00:00+08:00"},
		{time.Date(2027, 4, 11, 7, 0, 0, 0, berlin), nil, rules.Web, "2027-03-28T08:00:00+02:00"}, // the day the clocks go forward
	} {
		assert.Equal(t, c.want, sale.Opening(c.departs, c.station, c.channel).Format(time.RFC3339), "%+v", c)
	}
	for _, wrong := range []string{"", "8", "24:00", "08:60"} {
		assert.Error(t, sale.Opens.UnmarshalText([]byte(wrong)), "%q", wrong)
	}
}

func TestLastToPay(t *testing.T) {
	r := rules.Default()
	for channel, before := range map[rules.Channel]time.Duration{rules.Web: 20 * time.Minute, rules.Phone: 20 * time.Minute, rules.Window: 0} {
		assert.Equal(t, before, departs.Sub(r.LastToPay(departs, channel)), channel)
	}
}
