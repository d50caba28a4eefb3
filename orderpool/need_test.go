package orderpool

import (
	"testing"

	"github.com/stretchr/testify/require"

	"railpool/dictionary"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/rules"
)

func TestANeedKeepsItsPartsAtTheirLimits(t *testing.T) {
	for _, channel := range rules.Channels {
		for _, ride := range []inventory.Ride{{From: 0, To: 1}, {From: dictionary.MaxCalls - 2, To: dictionary.MaxCalls - 1}} {
			for _, places := range []int{1, rules.MaxTickets} {
				need := NeedFor(channel, ride, places)
				require.Equal(t, []any{channel, ride, places}, []any{need.Channel(), need.Ride(), need.Places()})
			}
		}
	}
}
