package mongod

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"
)

const series = "8.0"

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
	if _, err := Version(binary); err != nil {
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
	if err := install(ctx, progress, fetch(knownRelease), false); err != nil {
		return "", fmt.Errorf("install MongoDB %s: %w", series, err)
	}
	return Find()
}

// Update puts the newest patch of MongoDB in the user's cache, unless that is already there, and returns
// its path. A mongod that is running goes on as it is, and the next one to start is the new one.
func Update(ctx context.Context, progress io.Writer) (string, error) {
	if binary, err := Find(); err == nil && !cached() {
		// One in the cache would take its place, and might be too old for the data that it has written.
		return "", fmt.Errorf("railpool uses %s, which it did not install: update that as you installed it", binary)
	}
	newest := func(ctx context.Context) (string, error) { return newestRelease(ctx, releasesURL) }
	if err := install(ctx, progress, fetch(newest), true); err != nil {
		return "", fmt.Errorf("update MongoDB %s: %w", series, err)
	}
	return Find()
}

func cached() bool {
	link, err := cachePath("mongod")
	if err == nil {
		_, err = os.Stat(link)
	}
	return err == nil
}

// fetcher fills a new directory with bin/mongod.
type fetcher func(ctx context.Context, dir string, progress io.Writer) error

// install fetches a mongod if the cache has none or, with update, in case there is a newer one.
// The link that Find follows is changed last and in one step, so an interrupted install is never seen.
func install(ctx context.Context, progress io.Writer, fetch fetcher, update bool) error {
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

	if cached() && !update {
		return nil
	}
	link, files := filepath.Join(home, "mongod"), filepath.Join(home, "files-"+strings.ToLower(rand.Text()[:8]))
	fmt.Fprintf(progress, "Fetching MongoDB %s into %s\n", series, home)
	var fetched string
	if err = fetch(ctx, files, progress); err == nil {
		fetched, err = Version(filepath.Join(files, "bin", "mongod"))
	}
	present, _ := Version(link) // one that is absent or does not run is older than any
	if err != nil || !newer(fetched, present) {
		return errors.Join(err, os.RemoveAll(files))
	}
	// What is replaced stays until the next update, as a mongod may be running from it.
	replaced, _ := os.Readlink(link)
	next := filepath.Join(files, "link")
	if err := os.Symlink(filepath.Join(filepath.Base(files), "bin", "mongod"), next); err != nil {
		return err
	}
	if err := os.Rename(next, link); err != nil {
		return err
	}
	return sweep(home, filepath.Base(files), filepath.Dir(filepath.Dir(replaced)))
}

// sweep deletes the directories of earlier and of interrupted installs.
func sweep(home string, keep ...string) error {
	entries, err := os.ReadDir(home)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), "files") && !slices.Contains(keep, entry.Name()) {
			err = errors.Join(err, os.RemoveAll(filepath.Join(home, entry.Name())))
		}
	}
	return err
}

// fetch takes conda's newest patch or, on a machine without conda, downloads a release from MongoDB.
func fetch(release func(context.Context) (string, error)) fetcher {
	return func(ctx context.Context, dir string, progress io.Writer) error {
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
		version, err := release(ctx)
		if err != nil {
			return err
		}
		url, err := officialURL(version)
		if err != nil {
			return err
		}
		return download(ctx, url, dir, progress)
	}
}

func cachePath(name string) (string, error) {
	cache, err := os.UserCacheDir()
	return filepath.Join(cache, "railpool", "mongodb-"+series, name), err
}
