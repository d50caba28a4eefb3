package ticket_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"railpool/internal/rail/inventory"
	"railpool/internal/rail/ticket"
)

func TestAnIDNamesItsOrderAndSlotAtAnyPosition(t *testing.T) {
	const order, run = "7M2Q9XKD4T1BZ8RC", "20270320-G1011"
	require.EqualValues(t, order+"-1MR", ticket.NewID(order, 0, run), "the form that is printed on tickets already sold")
	seen := map[ticket.ID]bool{}
	for n := range 2000 {
		id := ticket.NewID(order, n, run)
		require.Equal(t, []any{ticket.OrderID(order), inventory.Slot("G1011"), false}, []any{id.Order(), id.Slot(), seen[id]})
		seen[id] = true
	}
}
