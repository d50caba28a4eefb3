package main

import (
	"strings"
	"testing"

	"railpool/bench/rig"

	"github.com/stretchr/testify/require"
)

func TestTheCheckSeesEachKindOfLoss(t *testing.T) {
	const (
		paid     = `{"id":"P1","status":"received"}`
		refund   = `{"reason":"refund","amount":90}`
		refunded = `{"status":"paid","total":100,"tickets":[{"id":"T","seat":"02-01A","status":"refunded"}],"payments":[` + paid + `],"refunds":[` + refund + `]}`
	)
	stored := func(replacements ...string) order {
		return decode[order](reply{Reply: rig.Reply{Body: []byte(strings.NewReplacer(replacements...).Replace(refunded))}})
	}
	placed := stored(`"paid"`, `"unpaid"`)
	told := record{placed: placed, cash: "P1", refunded: new(90)}
	require.Empty(t, told.contradiction(stored(), nil, false))

	for name, wrong := range map[string]order{
		"another seat":      stored("02-01A", "02-01B"),
		"the payment lost":  stored(paid, ""),
		"paid twice":        stored(paid, paid+","+paid),
		"expired when paid": stored(`"paid"`, `"expired"`),
		"the refund lost":   stored(`"refunded"`, `"issued"`),
		"refunded twice":    stored(refund, refund+","+refund),
	} {
		require.NotEmpty(t, told.contradiction(wrong, nil, false), name)
	}
	for name, wrong := range map[string]record{
		"a cancellation lost":    {placed: placed, cash: "P1", refunded: new(90), cancelled: true},
		"a refund never granted": {placed: placed, cash: "P1"},
		"a payment never made":   {placed: placed, refunded: new(90)},
	} {
		require.NotEmpty(t, wrong.contradiction(stored(), nil, false), name)
	}
}
