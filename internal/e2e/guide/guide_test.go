package guide

import (
	"context"
	"encoding/json"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	dt "railpool/dictionary/dictionarytest"
	rw "railpool/internal/e2e/railway"
	"railpool/internal/store/mongod/mongodtest"
)

func TestMain(m *testing.M) { mongodtest.Main(m) }

const logo = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1"/></svg>`

// block matches a block of code, and the name of the file that the paragraph above says to save it as.
var block = regexp.MustCompile("(?m)(?:^Save this as `(.+?)`.*\n\n)?^```(\\w+)\n((?s:.*?))^```$")

func TestTheGuideEndsInAPaidTicketAndACleanAudit(t *testing.T) {
	dir := t.TempDir()
	save(t, dir, "feed.zip", feed(t).Zip(t))
	save(t, dir, "logo.svg", []byte(logo))
	guide, err := os.ReadFile("../../../docs/own-railway.md")
	require.NoError(t, err)
	var script string
	for _, match := range block.FindAllStringSubmatch(string(guide), -1) {
		if file, language, text := match[1], match[2], match[3]; file != "" {
			save(t, dir, file, []byte(text))
		} else {
			require.Equal(t, "sh", language, "a block that is neither saved nor run:\n%s", text)
			script += text
		}
	}
	require.True(t, strings.HasSuffix(script, "railpool audit\n"))
	run(t, dir, script+"curl -fs $URL/v1/railway -o railway.json $URL/v1/railway/logo -o served.svg")

	type ticket struct{ Status, Fare, Departs string }
	order := read[struct {
		Order struct {
			Status, Currency string
			Total            int
			Tickets          []ticket
		}
	}](t, dir, "payment.json").Order
	assert.Equal(t, "paid", order.Status)
	assert.Equal(t, "KES", order.Currency)
	assert.Equal(t, 970_00, order.Total, "70% of 100 + 3 × 425 km, in steps of 10")
	assert.Equal(t, []ticket{{"issued", "senior", "2027-03-12T08:00:00+03:00"}}, order.Tickets)

	type named struct{ Name string }
	railway := read[struct {
		Brand            struct{ Name, Colour string }
		Documents, Fares []named
	}](t, dir, "railway.json")
	assert.Equal(t, "Savanna Rail", railway.Brand.Name)
	assert.Equal(t, "#9a3412", railway.Brand.Colour)
	assert.Equal(t, []named{{"national_id"}, {"passport"}}, railway.Documents)
	assert.Equal(t, []named{{"adult"}, {"lap"}, {"child"}, {"student"}, {"senior"}}, railway.Fares)
	assert.Equal(t, logo, string(load(t, dir, "served.svg")))
}

// run runs a script, of which every command must succeed. Only its port, its database and its clock differ from a reader's.
func run(t *testing.T, dir, script string) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	address := listener.Addr().String()
	require.NoError(t, listener.Close())
	require.Contains(t, script, "127.0.0.1:8080")
	script = "trap 'kill $(jobs -p); wait' EXIT\n" + strings.ReplaceAll(script, "127.0.0.1:8080", address)

	_, prefix := mongodtest.Client(t)
	path := filepath.Dir(rw.Binary(t)) + string(os.PathListSeparator) + os.Getenv("PATH")
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, "bash", "-euo", "pipefail", "-c", script)
	cmd.Dir, cmd.SysProcAttr = dir, &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	cmd.Env = append(os.Environ(), "PATH="+path, "no_proxy=127.0.0.1", "RAILPOOL_LISTEN="+address,
		"RAILPOOL_MONGO_URI="+mongodtest.URI(t), "RAILPOOL_MONGO_PREFIX="+prefix, "RAILPOOL_CLOCK=2027-03-10T10:00:00+03:00")
	output, err := cmd.CombinedOutput()
	log, _ := os.ReadFile(filepath.Join(dir, "serve.log")) // the script may have failed before serving
	require.NoError(t, err, "%s\n%s", output, log)
}

func feed(t *testing.T) dt.Files {
	const dir = "testdata/feed"
	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	files := dt.Files{}
	for _, entry := range entries {
		files[entry.Name()] = string(load(t, dir, entry.Name()))
	}
	return files
}

func save(t *testing.T, dir, name string, data []byte) {
	path := filepath.Join(dir, name)
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
	require.NoError(t, os.WriteFile(path, data, 0o600))
}

func load(t *testing.T, dir, name string) []byte {
	data, err := os.ReadFile(filepath.Join(dir, name))
	require.NoError(t, err)
	return data
}

func read[T any](t *testing.T, dir, name string) (value T) {
	require.NoError(t, json.Unmarshal(load(t, dir, name), &value))
	return value
}
