package rules_test

import (
	"testing"
	"time"

	"railpool/internal/rail/rules"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const h = time.Hour

var (
	china   = time.FixedZone("", 8*60*60)
	departs = time.Date(2027, 3, 20, 8, 0, 0, 0, china)
)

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

func TestFareTypes(t *testing.T) {
	fare := rules.Default().Fare
	for _, c := range []struct {
		asked rules.FareType
		age   int
		want  rules.FareType // empty if refused
	}{
		{"", rules.UnknownAge, rules.Adult},
		{"", 0, rules.Lap},
		{rules.Lap, rules.UnknownAge, ""},
		{rules.Child, rules.UnknownAge, ""},
		{rules.Adult, 3, rules.Adult},
		{rules.Lap, 6, ""},
		{rules.Child, 14, ""},
		{"senior", 70, ""},
	} {
		got, err := fare.Type(c.asked, c.age)
		assert.Equal(t, c.want, got, "%+v", c)
		assert.Equal(t, c.want == "", err != nil, "%+v", c)
	}

}
