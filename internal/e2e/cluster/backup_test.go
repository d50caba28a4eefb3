package cluster_test

import (
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"railpool/bench/rig"
	"railpool/internal/e2e/railway"
)

func TestABackupMovesARailwayIntoTheBuiltInMongoDBAndOutAgain(t *testing.T) {
	r := railway.Start(t, railway.Options{})
	order := r.Window.Buy(railway.Through())
	dir := t.TempDir()
	first, second := filepath.Join(dir, "first"), filepath.Join(dir, "second")
	r.Command("backup", first)
	r.Window.Hold(railway.Through()) // too late for it

	info, err := os.Stat(first)
	require.NoError(t, err)
	require.EqualValues(t, 0o600, info.Mode())
	require.Contains(t, r.Try("backup", first).Stderr, "not taken")
	require.NotZero(t, r.Try("restore", first).Exit, "the databases are in use")

	builtIn := func() rig.Railpool {
		return rig.Railpool{Binary: railway.Binary(t), Dir: t.TempDir(), Settings: rig.Settings{"clock": "2027-03-10T10:01:00+08:00"}}
	}
	run := func(program rig.Railpool, args ...string) string {
		printed, err := program.Run(t.Context(), args...)
		require.NoError(t, err)
		return printed
	}
	one, other := builtIn(), builtIn()
	_, err = one.Run(t.Context(), "backup", second)
	require.Error(t, err, "there is nothing to back up")
	left, err := os.ReadDir(dir)
	require.NoError(t, err)
	require.Len(t, left, 1, "a failed backup leaves no file")

	run(one, "restore", first)
	run(one, "backup", second)
	run(other, "restore", second)
	require.Contains(t, run(other, "audit"), " 1 orders")

	node, err := other.Serve(t.Context())
	require.NoError(t, err)
	defer func() { require.NoError(t, node.Stop()) }()
	require.Equal(t, order.Tickets[0].Seat, ticketAt(t, node.Address, r.Window.Token, order.Tickets[0].ID).Seat)
}

func ticketAt(t *testing.T, address, key, id string) (ticket railway.Ticket) {
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, "http://"+address+"/v1/tickets/"+id, nil)
	require.NoError(t, err)
	request.Header.Set("Authorization", "Bearer "+key)
	response, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	defer response.Body.Close()
	require.Equal(t, http.StatusOK, response.StatusCode)
	require.NoError(t, json.NewDecoder(response.Body).Decode(&ticket))
	return ticket
}
