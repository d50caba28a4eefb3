package rules_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"railpool/internal/money"
	"railpool/internal/rules"
)

const h = time.Hour

var (
	china   = time.FixedZone("", 8*60*60)
	departs = time.Date(2027, 3, 20, 8, 0, 0, 0, china)
)

func TestRefundFee(t *testing.T) {
	r := rules.Default()
	for _, c := range []struct {
		fare  money.Amount
		left  time.Duration
		floor int
		want  money.Amount
	}{
		{53800, 192 * h, 0, 0},
		{53800, 192*h - time.Second, 0, 2700},
		{53800, 192 * h, 5, 2700},
		{53800, 24 * h, 5, 5400},
		{4450, 48 * h, 0, 200},
		{4500, 48 * h, 0, 250}, // halves round up
		{5500, 48 * h, 0, 300},
		{2500, 48 * h, 0, 200}, // the minimum
		{150, 0, 0, 150},       // but never more than the fare
		{0, 0, 0, 0},
	} {
		assert.Equal(t, c.want, r.RefundFee(c.fare, c.left, c.floor), "%+v", c)
	}
}

func TestChangeFee(t *testing.T) {
	r := rules.Default()
	for name, c := range map[string]struct {
		fare        money.Amount
		later, left time.Duration
		want        money.Amount
	}{
		"an earlier date":                {60000, -24 * h, 30 * h, 0},
		"the last minute of the day":     {60000, 16*h - time.Minute, h, 0},
		"the first minute of the next":   {60000, 16 * h, h, 8050},
		"at 48 h":                        {60000, 24 * h, 48 * h, 0},
		"at 24 h":                        {60000, 24 * h, 24 * h, 2700},
		"at departure":                   {60000, 24 * h, 0, 8050},
		"after departure":                {60000, 24 * h, -time.Second, 21500},
		"cheaper, in good time":          {46500, 24 * h, 192 * h, 0},
		"cheaper by less than a fee":     {53700, 2 * h, h, 100},
		"cheaper, after departure":       {3800, 2 * h, -h, 50000},
		"cheaper, later, after it left":  {46500, 24 * h, -h, 7300 + 18600},
		"cheaper and later, with 36 h":   {46500, 24 * h, 36 * h, 750 + 2350},
		"the same fare on the same date": {53800, 2 * h, -h, 0},
	} {
		fee := r.ChangeFee(rules.Trip{Fare: 53800, Departs: departs}, rules.Trip{Fare: c.fare, Departs: departs.Add(c.later)}, departs.Add(-c.left))
		assert.Equal(t, c.want, fee, name)
	}
	assert.Equal(t, []int{0, 5}, []int{r.FloorAfterChange(192 * h), r.FloorAfterChange(191 * h)})
}

func TestTiersAreReadInAnyOrder(t *testing.T) {
	var tiers rules.Tiers
	require.NoError(t, tiers.UnmarshalText([]byte("0h:20%, 48h:5  90m:10")))
	text, err := tiers.MarshalText()
	require.NoError(t, err)
	assert.Equal(t, "48h:5 1.5h:10 0h:20", string(text))

	for _, wrong := range []string{"", "48h:5", "0h", "48:5 0h:20", "0h:101", "0h:-1", "-1h:5 0h:20", "0h:5.5", "24h:5 24h:10 0h:20"} {
		assert.Error(t, tiers.UnmarshalText([]byte(wrong)), "%q", wrong)
	}
}

func TestFares(t *testing.T) {
	fare := rules.Default().Fare
	for _, c := range []struct {
		asked rules.FareType
		age   int
		want  rules.FareType // empty if refused
	}{
		{"", rules.UnknownAge, rules.Adult},
		{"", 0, rules.Lap},
		{rules.Lap, rules.UnknownAge, rules.Lap},
		{rules.Child, rules.UnknownAge, rules.Child},
		{rules.Adult, 3, rules.Adult},
		{rules.Lap, 6, ""},
		{rules.Child, 14, ""},
		{"senior", 70, ""},
	} {
		got, err := fare.Type(c.asked, c.age)
		assert.Equal(t, c.want, got, "%+v", c)
		assert.Equal(t, c.want == "", err != nil, "%+v", c)
	}

	assert.EqualValues(t, 2250, fare.Price(4450, rules.Child))
	assert.EqualValues(t, 1234, fare.Price(1234, rules.Adult), "a full fare is never rounded")
	assert.EqualValues(t, 30, fare.Price(30, rules.Student), "a concession is never dearer")
	fare.Veteran = 0
	assert.EqualValues(t, 50, fare.Price(53800, rules.Veteran), "a seat is never free")
}
