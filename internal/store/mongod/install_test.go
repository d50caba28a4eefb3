package mongod

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
)

func script(version string) []byte { return []byte("#!/bin/sh\necho db version v" + version + "\n") }

// bareMachine has an empty cache, and an empty directory for its PATH.
func bareMachine(t *testing.T) (path string) {
	path = t.TempDir()
	t.Setenv("PATH", path)
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	return path
}

func releaseArchive(t *testing.T) []byte {
	var archive bytes.Buffer
	zipped := gzip.NewWriter(&archive)
	files := tar.NewWriter(zipped)
	for _, name := range []string{"README", "bin/mongod", "bin/mongos"} {
		content := script("8.0.1")
		require.NoError(t, files.WriteHeader(&tar.Header{Name: "mongodb-linux/" + name, Size: int64(len(content))}))
		_, err := files.Write(content)
		require.NoError(t, err)
	}
	require.NoError(t, files.Close())
	require.NoError(t, zipped.Close())
	return archive.Bytes()
}

func TestInstallFromADownload(t *testing.T) {
	bareMachine(t)
	archive := releaseArchive(t)
	var downloads atomic.Int32
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/good.tgz.sha256":
			fmt.Fprintf(w, "%x  good.tgz\n", sha256.Sum256(archive))
		case "/tampered.tgz.sha256":
			fmt.Fprintf(w, "%x  tampered.tgz\n", sha256.Sum256(nil))
		case "/good.tgz", "/tampered.tgz":
			downloads.Add(1)
			_, _ = w.Write(archive)
		default:
			http.NotFound(w, r)
		}
	}))
	defer site.Close()
	from := func(name string) error {
		return install(t.Context(), io.Discard, func(ctx context.Context, dir string, progress io.Writer) error {
			return download(ctx, site.URL+name, dir, progress)
		}, false)
	}

	require.ErrorContains(t, from("/absent.tgz"), "404")
	require.ErrorContains(t, from("/tampered.tgz"), "checksum")
	_, err := Find()
	require.ErrorIs(t, err, ErrNotInstalled)

	downloads.Store(0)
	var installers errgroup.Group
	for range 4 {
		installers.Go(func() error { return from("/good.tgz") })
	}
	require.NoError(t, installers.Wait())
	require.EqualValues(t, 1, downloads.Load())
	binary, err := Find()
	require.NoError(t, err)
	version, err := Version(binary)
	require.NoError(t, err)
	require.Equal(t, "8.0.1", version)
}

func TestAFailedCondaInstallShowsItsOutput(t *testing.T) {
	path := bareMachine(t)
	require.NoError(t, os.WriteFile(filepath.Join(path, "conda"), []byte("#!/bin/sh\necho no space left\nexit 1\n"), 0o755))
	_, err := Install(t.Context(), io.Discard)
	require.ErrorContains(t, err, "no space left")
}

func TestOnlyARecentMongodOnPathIsUsed(t *testing.T) {
	binary := filepath.Join(bareMachine(t), "mongod")
	_, err := Own(t.Context(), t.TempDir())
	require.ErrorContains(t, err, "railpool setup")

	require.NoError(t, os.WriteFile(binary, script("7.0.14"), 0o755))
	_, err = Find()
	require.ErrorContains(t, err, "is not MongoDB 8.0")

	require.NoError(t, os.WriteFile(binary, script("8.0.4"), 0o755))
	found, err := Find()
	require.NoError(t, err)
	require.Equal(t, binary, found)
	_, err = Update(t.Context(), io.Discard)
	require.ErrorContains(t, err, "which it did not install")
}

func TestEachSystemGetsItsBuild(t *testing.T) {
	for _, c := range []struct{ goos, goarch, osRelease, want string }{
		{"darwin", "arm64", "", "/osx/mongodb-macos-arm64"},
		{"linux", "amd64", "ID=ubuntu\nVERSION_CODENAME=noble\n", "/linux/mongodb-linux-x86_64-ubuntu2404"},
		{"linux", "amd64", "ID=linuxmint\nID_LIKE=\"ubuntu debian\"\nUBUNTU_CODENAME=jammy\n", "/linux/mongodb-linux-x86_64-ubuntu2204"},
		{"linux", "arm64", "ID=debian\n", "/linux/mongodb-linux-aarch64-ubuntu2204"},
		{"linux", "amd64", "ID=\"rocky\"\nPLATFORM_ID=\"platform:el8\"\n", "/linux/mongodb-linux-x86_64-rhel8"},
	} {
		path, err := archivePath(c.goos, c.goarch, c.osRelease)
		require.NoError(t, err)
		require.Equal(t, c.want, path)
	}
	_, err := archivePath("linux", "riscv64", "")
	require.ErrorContains(t, err, "mongo.uri")
}

func TestAnUpdateTakesOnlyANewerPatchThatRuns(t *testing.T) {
	path := bareMachine(t)
	offered := filepath.Join(path, "offered")
	conda := fmt.Sprintf("#!/bin/sh\n/bin/mkdir -p \"$5/bin\" && /bin/cp %q \"$5/bin/mongod\"\n", offered)
	require.NoError(t, os.WriteFile(filepath.Join(path, "conda"), []byte(conda), 0o755))
	home, err := cachePath("")
	require.NoError(t, err)
	for _, step := range []struct {
		offer, want string
		kept        int
	}{{"8.0.9", "8.0.9", 1}, {"8.0.9", "8.0.9", 1}, {"8.0.10", "8.0.10", 2}, {"8.0.4", "8.0.10", 2}, {"junk", "8.0.10", 2}, {"8.0.11", "8.0.11", 2}} {
		require.NoError(t, os.WriteFile(offered, script(step.offer), 0o755))
		_, err := Update(t.Context(), io.Discard)
		require.Equal(t, step.offer == "junk", err != nil, err)
		binary, err := Find()
		require.NoError(t, err)
		version, err := Version(binary)
		require.NoError(t, err)
		require.Equal(t, step.want, version)
		installs, err := filepath.Glob(filepath.Join(home, "files*"))
		require.NoError(t, err)
		require.Len(t, installs, step.kept)
	}
}

func TestTheNewestReleaseIsAFinishedPatchOfTheSeries(t *testing.T) {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, `{"versions": [{"version": "8.2.1", "downloads": [{}]}`)
		if r.URL.Path == "/current" {
			fmt.Fprint(w, `, {"version": "8.0.32-rc0", "downloads": [{}]}, {"version": "8.0.31", "downloads": []},
				{"version": "8.0.9", "downloads": [{}]}, {"version": "8.0.30", "downloads": [{"arch": "x86_64"}]}`)
		}
		fmt.Fprint(w, "]}")
	}))
	defer site.Close()
	release, err := newestRelease(t.Context(), site.URL+"/current")
	require.NoError(t, err)
	require.Equal(t, "8.0.30", release)
	_, err = newestRelease(t.Context(), site.URL+"/later")
	require.ErrorContains(t, err, "lists no release of MongoDB 8.0")
}
