package mongod

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"

	"railpool/internal/store/database"
)

const (
	ownerVariable = "RAILPOOL_TEST_OWN"
	patience      = time.Minute
)

func TestMain(m *testing.M) {
	_, err := Install(context.Background(), os.Stderr)
	if dataDir := os.Getenv(ownerVariable); dataDir != "" && err == nil {
		err = ownUntilKilled(dataDir)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	m.Run()
}

func ownUntilKilled(dataDir string) error {
	server, err := Own(context.Background(), dataDir)
	if err != nil {
		return err
	}
	fmt.Println("owned")
	_, _ = io.Copy(io.Discard, os.Stdin)
	return errors.Join(errors.New("not killed"), server.Close())
}

func own(t *testing.T, dataDir string) *Server {
	server, err := Own(t.Context(), dataDir)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, server.Close()) })
	return server
}

func attach(t *testing.T, dataDir string) *Server {
	server, err := Attach(t.Context(), dataDir)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, server.Close()) })
	return server
}

// use runs do on a collection of the server, through a client of its own.
func use(t *testing.T, server *Server, do func(*mongo.Collection) error) error {
	client, err := database.Connect(t.Context(), server.URI(), "test")
	if err != nil {
		return err
	}
	return errors.Join(do(client.Database("test_pool").Collection("tickets")), client.Disconnect(t.Context()))
}

func sell(t *testing.T, server *Server) error {
	return use(t, server, func(c *mongo.Collection) error {
		_, err := c.InsertOne(t.Context(), bson.M{"_id": "ticket"})
		return err
	})
}

func findSold(t *testing.T, server *Server) error {
	return use(t, server, func(c *mongo.Collection) error { return c.FindOne(t.Context(), bson.M{"_id": "ticket"}).Err() })
}

func serverPID(t *testing.T, dataDir string) int {
	text, err := os.ReadFile(filepath.Join(dataDir, "mongodb", "mongod.lock"))
	require.NoError(t, err)
	pid, err := strconv.Atoi(strings.TrimSpace(string(text)))
	require.NoError(t, err)
	return pid
}

func gone(pid int) bool { return errors.Is(syscall.Kill(pid, 0), syscall.ESRCH) }

func TestDataSurvivesACrashAndAMoveToALongPath(t *testing.T) {
	t.Parallel()
	dataDir := filepath.Join(t.TempDir(), "Data 数据")
	server := own(t, dataDir)
	require.NoError(t, sell(t, server))

	require.NoError(t, syscall.Kill(serverPID(t, dataDir), syscall.SIGKILL))
	require.Eventually(t, func() bool { return findSold(t, server) == nil }, patience, pollInterval)
	pid := serverPID(t, dataDir)
	require.NoError(t, server.Close())
	require.True(t, gone(pid))

	moved := filepath.Join(t.TempDir(), "a:"+strings.Repeat("long", 40))
	require.NoError(t, os.Rename(dataDir, moved))
	require.NoError(t, os.Chmod(filepath.Join(moved, "run"), 0o755))
	require.NoError(t, findSold(t, own(t, moved)))
	info, err := os.Stat(filepath.Join(moved, "run"))
	require.NoError(t, err)
	require.Equal(t, os.FileMode(0o700), info.Mode().Perm())
}

func TestMongodEndsWithAKilledOwner(t *testing.T) {
	t.Parallel()
	dataDir := t.TempDir()
	owner := exec.CommandContext(t.Context(), os.Args[0])
	owner.Env, owner.Stderr = append(os.Environ(), ownerVariable+"="+dataDir), os.Stderr
	_, err := owner.StdinPipe()
	require.NoError(t, err)
	output, err := owner.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, owner.Start())
	_, err = bufio.NewReader(output).ReadString('\n')
	require.NoError(t, err)

	pid := serverPID(t, dataDir)
	guest := attach(t, dataDir)
	require.NoError(t, sell(t, guest))
	require.NoError(t, guest.Close())
	require.False(t, gone(pid), "a guest leaves mongod running")
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	_, err = Own(ctx, dataDir)
	require.ErrorIs(t, err, context.DeadlineExceeded, "there is one owner at a time")

	require.NoError(t, owner.Process.Kill())
	require.Error(t, owner.Wait())
	successor := own(t, dataDir)
	require.True(t, gone(pid))
	require.NoError(t, findSold(t, successor))
}

func TestAShortCommandWaitsForItsGuestsAndLogsNoDocuments(t *testing.T) {
	t.Parallel()
	dataDir := t.TempDir()
	host, guest := attach(t, dataDir), attach(t, dataDir)
	pid := serverPID(t, dataDir)
	closed := make(chan error, 1)
	go func() { closed <- host.Close() }()
	time.Sleep(200 * time.Millisecond)
	require.NoError(t, sell(t, guest))

	const idNumber = "11010519491231002X"
	require.Error(t, use(t, guest, func(c *mongo.Collection) error {
		return c.FindOne(t.Context(), bson.M{"id": bson.M{"$ne": idNumber}, "$expr": bson.M{"$toInt": "$_id"}}).Err()
	}))
	require.NoError(t, guest.Close())
	require.NoError(t, <-closed)
	require.True(t, gone(pid))

	log, err := os.ReadFile(filepath.Join(dataDir, "mongod.log"))
	require.NoError(t, err)
	require.Contains(t, string(log), "error during find command")
	require.NotContains(t, string(log), idNumber)
}

func TestAFailedStartShowsMongodsReason(t *testing.T) {
	t.Parallel()
	dataDir := t.TempDir()
	_, err := Own(t.Context(), dataDir, "--no-such-flag")
	require.ErrorContains(t, err, "no-such-flag")

	require.NoError(t, os.WriteFile(filepath.Join(dataDir, "mongodb", "storage.bson"), []byte("damaged"), 0o600))
	_, err = Own(t.Context(), dataDir)
	require.ErrorContains(t, err, "storage engine metadata")
}

func TestTheLogIsBounded(t *testing.T) {
	log := &serverLog{path: filepath.Join(t.TempDir(), "mongod.log")}
	line := strings.Repeat("x", 64<<10-1) + "\n"
	log.consume(strings.NewReader(strings.Repeat(line, 2*maxLogBytes/len(line)+1)))
	for suffix, size := range map[string]int{"": len(line), ".1": maxLogBytes} {
		info, err := os.Stat(log.path + suffix)
		require.NoError(t, err)
		require.EqualValues(t, size, info.Size())
	}
}
