package mongod

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/gofrs/flock"
)

const (
	socketName = "mongod.sock"
	// maxSocketPath is what macOS allows; Linux allows a little more.
	maxSocketPath = 103
)

// directory is the layout of a data directory.
type directory struct {
	root     string
	socket   string       // the path that clients dial
	shortcut *flock.Flock // on a temporary directory that links to run/, if one is needed
}

func openDirectory(dataDir string) (*directory, error) {
	root, err := filepath.Abs(dataDir)
	if err != nil {
		return nil, err
	}
	d := &directory{root: root}
	// Under sudo, mongod would leave files that the directory's user cannot open.
	var stat syscall.Stat_t
	if syscall.Stat(d.files(), &stat) == nil && int(stat.Uid) != os.Geteuid() {
		return nil, fmt.Errorf("%s belongs to another user (ID %d): run railpool as that user", d.files(), stat.Uid)
	}
	for _, private := range []string{d.files(), d.run("")} {
		if err := os.MkdirAll(private, 0o700); err != nil {
			return nil, err
		}
		// mongod asks for no password, and a copy may have come with a wider mode.
		if err := os.Chmod(private, 0o700); err != nil {
			return nil, err
		}
	}
	d.socket = d.run(socketName)
	// The driver would read what follows a colon as a port.
	if len(d.socket) > maxSocketPath || strings.Contains(d.socket, ":") {
		if err := d.makeShortcut(); err != nil {
			return nil, errors.Join(err, d.close())
		}
	}
	return d, nil
}

func (d *directory) makeShortcut() error {
	// TMPDIR may itself be too long.
	temp, err := os.MkdirTemp("/tmp", "railpool-socket-")
	if err != nil {
		return err
	}
	d.socket = filepath.Join(temp, "run", socketName)
	// systemd's cleaner of old files spares a locked directory.
	d.shortcut = flock.New(temp, flock.SetFlag(os.O_RDONLY))
	return errors.Join(d.shortcut.RLock(), os.Symlink(d.run(""), filepath.Dir(d.socket)))
}

func (d *directory) files() string          { return filepath.Join(d.root, "mongodb") }
func (d *directory) log() string            { return filepath.Join(d.root, "mongod.log") }
func (d *directory) run(name string) string { return filepath.Join(d.root, "run", name) }

func (d *directory) uri() string {
	host := strings.ReplaceAll(url.QueryEscape(d.socket), "+", "%20")
	return "mongodb://" + host + "/?directConnection=true"
}

func (d *directory) close() error {
	if d.shortcut == nil {
		return nil
	}
	return errors.Join(os.RemoveAll(d.shortcut.Path()), d.shortcut.Close())
}
