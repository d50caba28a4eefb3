package mongod

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/gofrs/flock"
)

const (
	majorVersion = 8
	series       = "8.0"
)

// ErrNotInstalled means that there is no mongod to run.
var ErrNotInstalled = errors.New("the built-in MongoDB is not installed: run `railpool setup`, or set mongo.uri to use another")

// Find returns the path of the mongod that Install left in the user's cache,
// or else of one on PATH that is recent enough.
func Find() (string, error) {
	if link, err := cachePath("mongod"); err == nil {
		if binary, err := filepath.EvalSymlinks(link); err == nil {
			return binary, nil
		}
	}
	binary, err := exec.LookPath("mongod")
	if err != nil {
		return "", ErrNotInstalled
	}
	if err := checkVersion(binary); err != nil {
		return "", fmt.Errorf("%w (%w)", ErrNotInstalled, err)
	}
	return binary, nil
}

// Install puts mongod in the user's cache, unless Find already finds one, and
// returns its path. Any number of processes may call it at once.
func Install(ctx context.Context, progress io.Writer) (string, error) {
	if binary, err := Find(); err == nil {
		return binary, nil
	}
	if err := install(ctx, progress, fetch); err != nil {
		return "", fmt.Errorf("install MongoDB %s: %w", series, err)
	}
	return Find()
}

// install has fetch fill a directory with bin/mongod. The link that Find
// follows is made last, so an interrupted install is never seen.
func install(ctx context.Context, progress io.Writer, fetch func(context.Context, string, io.Writer) error) error {
	home, err := cachePath("")
	if err != nil {
		return err
	}
	if err := os.MkdirAll(home, 0o755); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(home, "install.lock"))
	if _, err := lock.TryLockContext(ctx, pollInterval); err != nil {
		return err
	}
	defer lock.Close()

	link, files := filepath.Join(home, "mongod"), filepath.Join(home, "files")
	if _, err := os.Stat(link); err == nil {
		return nil
	}
	if err := errors.Join(os.RemoveAll(link), os.RemoveAll(files)); err != nil {
		return err
	}
	fmt.Fprintf(progress, "Installing MongoDB %s in %s\n", series, home)
	if err := fetch(ctx, files, progress); err != nil {
		return err
	}
	binary := filepath.Join("files", "bin", "mongod")
	if err := checkVersion(filepath.Join(home, binary)); err != nil {
		return err
	}
	return os.Symlink(binary, link)
}

func fetch(ctx context.Context, dir string, progress io.Writer) error {
	for _, name := range []string{"micromamba", "mamba", "conda"} {
		tool, err := exec.LookPath(name)
		if err != nil {
			continue
		}
		cmd := exec.CommandContext(ctx, tool, "create", "--yes", "--quiet", "--prefix", dir,
			"--override-channels", "--channel", "conda-forge", "mongodb="+series)
		if output, err := cmd.CombinedOutput(); err != nil {
			return fmt.Errorf("%s: %w\n%s", name, err, output)
		}
		return nil
	}
	url, err := officialURL()
	if err != nil {
		return err
	}
	return download(ctx, url, dir, progress)
}

func cachePath(name string) (string, error) {
	cache, err := os.UserCacheDir()
	return filepath.Join(cache, "railpool", "mongodb-"+series, name), err
}

func checkVersion(binary string) error {
	output, err := exec.Command(binary, "--version").CombinedOutput()
	if err != nil {
		return fmt.Errorf("%s does not run: %w: %s", binary, err, output)
	}
	var major int
	if _, err := fmt.Sscanf(string(output), "db version v%d.", &major); err != nil || major < majorVersion {
		return fmt.Errorf("%s is not MongoDB %s or later", binary, series)
	}
	return nil
}
