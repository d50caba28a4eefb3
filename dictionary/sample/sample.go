// Package sample is the built-in timetable of the demo. The stations are real, and their coordinates rough;
// the trains, times, distances and fares are invented.
package sample

import (
	"embed"
	"time"

	"railpool/dictionary"
	"railpool/dictionary/source"
)

// FS is the sample as a dictionary folder.
//
//go:embed *.csv
var FS embed.FS

// Dictionary reads the sample, with its times in zone.
func Dictionary(zone *time.Location) (*dictionary.Dictionary, error) {
	d, _, err := source.ReadFS(FS, source.Options{Zone: zone})
	return d, err
}
