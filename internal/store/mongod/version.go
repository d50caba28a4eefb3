package mongod

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"railpool/internal/store/database"
)

// releasesURL lists the current release of each series, with candidates for the next.
const releasesURL = "https://downloads.mongodb.org/current.json"

var patchOfSeries = regexp.MustCompile(`^` + regexp.QuoteMeta(series) + `\.\d+$`)

// Version returns the release of a mongod, such as 8.0.23. It refuses one that is too old for railpool.
func Version(binary string) (string, error) {
	output, err := exec.Command(binary, "--version").CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%s does not run: %w: %s", binary, err, output)
	}
	var version string
	if _, err := fmt.Sscanf(string(output), "db version v%s", &version); err != nil || newer(series, version) {
		return "", fmt.Errorf("%s is not MongoDB %s or later", binary, series)
	}
	return version, nil
}

// RunningVersion returns the release of the mongod that is running on a data directory, or "" if none answers.
// It starts none, and creates no data directory.
func RunningVersion(ctx context.Context, dataDir string) string {
	if _, err := os.Stat(filepath.Join(dataDir, "run", socketName)); err != nil {
		return ""
	}
	dir, err := openDirectory(dataDir)
	if err != nil {
		return ""
	}
	defer func() { _ = dir.close() }()
	client, err := mongo.Connect(options.Client().ApplyURI(dir.uri()).SetServerSelectionTimeout(10 * probeTimeout))
	if err != nil {
		return ""
	}
	defer func() { _ = client.Disconnect(ctx) }()
	version, _ := database.ServerVersion(ctx, client)
	return version
}

// newer reports whether one version comes after another.
func newer(a, b string) bool {
	numbers := func(version string) (all []int) {
		for part := range strings.SplitSeq(version, ".") {
			n, _ := strconv.Atoi(part) // a candidate's 24-rc0 counts as 0
			all = append(all, n)
		}
		return all
	}
	return slices.Compare(numbers(a), numbers(b)) > 0
}

// knownRelease is what a first install downloads, so that it depends on no list.
func knownRelease(context.Context) (string, error) { return series + ".23", nil }

// newestRelease returns the latest patch of the series that a list of releases has downloads for.
func newestRelease(ctx context.Context, url string) (string, error) {
	var list struct {
		Versions []struct {
			Version   string     `json:"version"`
			Downloads []struct{} `json:"downloads"`
		} `json:"versions"`
	}
	if err := get(ctx, url, func(body io.Reader) error { return json.NewDecoder(body).Decode(&list) }); err != nil {
		return "", err
	}
	newest := ""
	for _, release := range list.Versions {
		if patchOfSeries.MatchString(release.Version) && len(release.Downloads) > 0 && newer(release.Version, newest) {
			newest = release.Version
		}
	}
	if newest == "" {
		return "", fmt.Errorf("%s lists no release of MongoDB %s", url, series)
	}
	return newest, nil
}
