package database

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestOnlyServersWithTransactionsWillDo(t *testing.T) {
	require.NoError(t, serverKind{SetName: "rs0", WireVersion: 25}.check())
	require.NoError(t, serverKind{Message: "isdbgrid", WireVersion: 27}.check())
	require.ErrorContains(t, serverKind{WireVersion: 25}.check(), "standalone")
	require.ErrorContains(t, serverKind{SetName: "rs0", WireVersion: 21}.check(), "older than MongoDB 8.0")
}
