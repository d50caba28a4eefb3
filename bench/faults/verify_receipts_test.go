package main

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestTheCheckSeesEachWrongReceipt(t *testing.T) {
	orders := map[string]order{"A": parseOrder(`{"id":"A",
		"payments":[{"id":"P1","method":"cash","status":"received","amount":100},{"id":"P2","status":"closed"},{"id":"P3","status":"received","from":"B"}],
		"refunds":[{"id":"R1","method":"cash","status":"paid","amount":90},{"id":"R2","status":"owed"}]}`)}
	paid, refunded := receiptFor{"payment", "A", "P1", "cash", 100}, receiptFor{"refund", "A", "R1", "cash", 90}
	require.NoError(t, checkReceipts([]receipt{{2, paid}, {1, refunded}}, orders))

	for name, wrong := range map[string][]receipt{
		"a gap":                  {{1, paid}, {3, refunded}},
		"a number given twice":   {{1, paid}, {1, refunded}},
		"no first":               {{2, paid}, {3, refunded}},
		"the last lost":          {{1, paid}},
		"two for one payment":    {{1, paid}, {2, refunded}, {3, paid}},
		"an amount one fen out":  {{1, paid}, {2, receiptFor{"refund", "A", "R1", "cash", 91}}},
		"one for money not paid": {{1, paid}, {2, refunded}, {3, receiptFor{"refund", "A", "R2", "", 0}}},
	} {
		require.Error(t, checkReceipts(wrong, orders), name)
	}
}
