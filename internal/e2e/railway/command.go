package railway

import (
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gofrs/flock"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Binary returns the path of the program, built from this checkout.
func Binary(t testing.TB) string {
	t.Helper()
	path, err := build()
	require.NoError(t, err)
	return path
}

// build keeps one binary for each checkout in the user's cache, so that test packages share one link.
var build = sync.OnceValues(func() (string, error) {
	module, err := exec.Command("go", "env", "GOMOD").Output()
	if err != nil {
		return "", err
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(cache, "railpool", fmt.Sprintf("e2e-%08x", crc32.ChecksumIEEE(module)))
	path, lock := filepath.Join(dir, "railpool"), flock.New(filepath.Join(dir, "lock"))
	if err := errors.Join(os.MkdirAll(dir, 0o700), lock.Lock()); err != nil {
		return "", err
	}
	defer lock.Close()
	if output, err := exec.Command("go", "build", "-buildvcs=false", "-o", path, "railpool/cmd/railpool").CombinedOutput(); err != nil {
		return "", fmt.Errorf("build railpool: %w\n%s", err, output)
	}
	return path, nil
})

// Cmd prepares a command on the railway's databases, in an empty folder. Its clock starts at the
// railway's time. Of the first node's settings it has only the zone, the sale window and the sandbox: add others to Env.
func (r *Railway) Cmd(args ...string) *exec.Cmd {
	r.t.Helper()
	c := &r.settings
	cmd := exec.CommandContext(r.t.Context(), Binary(r.t), args...)
	cmd.Dir = r.t.TempDir()
	cmd.Env = append(os.Environ(),
		"RAILPOOL_LISTEN=127.0.0.1:0", "RAILPOOL_MONGO_URI="+c.Mongo.URI, "RAILPOOL_MONGO_PREFIX="+r.Prefix,
		"RAILPOOL_CLOCK="+r.Clock.Now().Format(time.RFC3339), "RAILPOOL_TIMEZONE="+c.Zone.String(),
		fmt.Sprint("RAILPOOL_SALE_DAYS=", c.Rules.Sale.Days), fmt.Sprint("RAILPOOL_PAYMENT_SANDBOX_ENABLED=", c.Payment.Sandbox.Enabled))
	cmd.Env = append(cmd.Env, r.Env...)
	return cmd
}

// Output is what a command printed, and how it ended.
type Output struct {
	Stdout, Stderr string
	Exit           int
}

// Try runs a Cmd to its end.
func (r *Railway) Try(args ...string) Output {
	r.t.Helper()
	var stdout, stderr strings.Builder
	cmd := r.Cmd(args...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); err != nil {
		require.ErrorAs(r.t, err, new(*exec.ExitError))
	}
	assert.Empty(r.t, r.leaked([]byte(stderr.String())), "ID numbers in the log of %v", args)
	return Output{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

// Command runs a Cmd that must succeed, and returns what it printed on stdout.
func (r *Railway) Command(args ...string) string {
	r.t.Helper()
	out := r.Try(args...)
	require.Zero(r.t, out.Exit, "railpool %v: %s%s", args, out.Stdout, out.Stderr)
	return out.Stdout
}

// Folder writes a timetable to a new folder, for commands to read.
func (r *Railway) Folder(files map[string]string) string {
	r.t.Helper()
	dir := r.t.TempDir()
	for name, content := range files {
		require.NoError(r.t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
	}
	return dir
}
