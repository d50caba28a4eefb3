package orderpool

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestOnlyLegalMovesAreMade(t *testing.T) {
	for _, c := range []struct {
		from, to Status
		legal    bool
	}{
		{Unpaid, Paid, true}, {queued, Expired, true}, {Paid, Cancelled, true},
		{Paid, Paid, false}, {Paid, Expired, false}, {Expired, Paid, false}, {Cancelled, Unpaid, false},
	} {
		state := c.from
		err := orderMoves.Move(&state, c.to)
		assert.Equal(t, []any{c.legal, map[bool]Status{true: c.to, false: c.from}[c.legal]}, []any{err == nil, state}, "%+v", c)
	}
	assert.Error(t, ticketMoves.Move(new(Refunded), Issued))
	assert.Error(t, paymentMoves.Move(new(Received), Received), "money is received once")
	assert.Error(t, refundMoves.Move(new(PaidOut), PaidOut), "a refund is paid once")
	assert.Error(t, refundMoves.Move(new(ChargedBack), PaidOut), "nor is it paid after the bank has paid it")
	assert.Error(t, disputeMoves.Move(new(Won), Won), "a dispute's money comes back once")
}
