package mongod

import (
	"archive/tar"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
)

const (
	downloadSite = "https://fastdl.mongodb.org"
	maxFileBytes = 1 << 30
)

// linuxBuilds names MongoDB's build for a system by a line of its os-release.
var linuxBuilds = []struct{ line, build string }{
	{`(UBUNTU|VERSION)_CODENAME=focal`, "ubuntu2004"},
	{`(UBUNTU|VERSION)_CODENAME=jammy`, "ubuntu2204"},
	{`PLATFORM_ID=platform:el8`, "rhel8"},
	{`PLATFORM_ID=platform:el\d+`, "rhel93"},
	{`PLATFORM_ID=platform:al2023`, "amazon2023"},
	{`ID(_LIKE)?=.*ubuntu.*`, "ubuntu2404"},
}

// portableBuild needs only OpenSSL 3, libcurl and glibc 2.35, and is made for
// both processors, so it serves Debian and the systems without a build.
const portableBuild = "ubuntu2204"

func officialURL(release string) (string, error) {
	osRelease, _ := os.ReadFile("/etc/os-release") // absent on macOS
	path, err := archivePath(runtime.GOOS, runtime.GOARCH, string(osRelease))
	return downloadSite + path + "-" + release + ".tgz", err
}

// archivePath returns the path of a system's archives, up to their release.
func archivePath(goos, goarch, osRelease string) (string, error) {
	build := portableBuild
	osRelease = strings.ReplaceAll(osRelease, `"`, "")
	for _, candidate := range linuxBuilds {
		if regexp.MustCompile(`(?m)^` + candidate.line + `$`).MatchString(osRelease) {
			build = candidate.build
			break
		}
	}
	name, ok := map[string]string{
		"darwin/amd64": "/osx/mongodb-macos-x86_64",
		"darwin/arm64": "/osx/mongodb-macos-arm64",
		"linux/amd64":  "/linux/mongodb-linux-x86_64-" + build,
		"linux/arm64":  "/linux/mongodb-linux-aarch64-" + build,
	}[goos+"/"+goarch]
	if !ok {
		return "", fmt.Errorf("there is no build for %s/%s: set mongo.uri to use another MongoDB", goos, goarch)
	}
	return name, nil
}

// download unpacks bin/mongod into dir, and makes it executable only once the
// archive has matched the checksum published beside it.
func download(ctx context.Context, url, dir string, progress io.Writer) error {
	var published string
	err := get(ctx, url+".sha256", func(body io.Reader) error {
		_, err := fmt.Fscanf(body, "%64s", &published)
		return err
	})
	if err != nil {
		return err
	}
	fmt.Fprintln(progress, "Downloading", url)
	binary, sum := filepath.Join(dir, "bin", "mongod"), sha256.New()
	err = get(ctx, url, func(body io.Reader) error {
		if err := unpack(io.TeeReader(body, sum), binary); err != nil {
			return err
		}
		_, err := io.Copy(sum, body)
		return err
	})
	if err != nil {
		return err
	}
	if !strings.EqualFold(hex.EncodeToString(sum.Sum(nil)), published) {
		return fmt.Errorf("%s does not match its published checksum", url)
	}
	return os.Chmod(binary, 0o755)
}

func get(ctx context.Context, url string, read func(io.Reader) error) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, http.NoBody)
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("get %s: %s", url, response.Status)
	}
	if err := read(io.LimitReader(response.Body, maxFileBytes)); err != nil {
		return fmt.Errorf("read %s: %w", url, err)
	}
	return nil
}

func unpack(archive io.Reader, binary string) error {
	unzipped, err := gzip.NewReader(archive)
	if err != nil {
		return err
	}
	files := tar.NewReader(unzipped)
	for {
		header, err := files.Next()
		if err != nil {
			return fmt.Errorf("find bin/mongod: %w", err)
		}
		if strings.HasSuffix(header.Name, "/bin/mongod") {
			break
		}
	}
	if err := os.MkdirAll(filepath.Dir(binary), 0o755); err != nil {
		return err
	}
	file, err := os.Create(binary)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, io.LimitReader(files, maxFileBytes))
	return errors.Join(err, file.Sync(), file.Close())
}
