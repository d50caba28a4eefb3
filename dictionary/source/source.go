// Package source is the one way in for a timetable: it tells a dictionary
// folder, a timetable sheet and a GTFS feed apart, zipped or not, and reads any of them.
package source

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"railpool/dictionary"
	"railpool/dictionary/table"
	"railpool/internal/kit/fault"
)

// MaxBytes is the most that one file may hold, zipped or unzipped.
const MaxBytes = table.MaxFileBytes

// Options says how to read a timetable.
type Options struct {
	Zone     *time.Location // the railway's default zone; required
	Encoding string         // of text files that are not Unicode, such as "gbk"
	With     fs.FS          // a folder that holds what the timetable lacks; see Open and Unzip
	Defaults bool           // use the built-in consist and tariff for what is still missing
	Columns  []string       // what a sheet's headings mean, each as HEADING=COLUMN
	Modes    []string       // the modes to import; empty for all
}

// Read reads the folder or file at a path. When the timetable is at fault, the
// error is a *dictionary.Problems.
func Read(name string, options Options) (*dictionary.Dictionary, dictionary.Report, error) {
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		return ReadFS(os.DirFS(name), options)
	}
	data, err := readFile(name)
	if err != nil {
		return nil, dictionary.Report{}, err
	}
	return ReadBytes(filepath.Base(name), data, options)
}

// ReadFS reads a dictionary folder, an unzipped feed, or a folder that holds one sheet.
func ReadFS(fsys fs.FS, options Options) (*dictionary.Dictionary, dictionary.Report, error) {
	return read("folder", options, func(r *reading) { r.folder(fsys) })
}

// ReadBytes reads one file: a sheet, or a zip of whatever ReadFS takes. The
// content tells which; the name only labels problems.
func ReadBytes(name string, data []byte, options Options) (*dictionary.Dictionary, dictionary.Report, error) {
	return read(name, options, func(r *reading) { r.file(data) })
}

// Open returns the folder or zip at a path, for Options.With.
func Open(name string) (fs.FS, error) {
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		return os.DirFS(name), nil
	}
	data, err := readFile(name)
	if err != nil {
		return nil, err
	}
	return Unzip(data)
}

// Unzip returns the files of a zip, for Options.With. Nothing is written to disk.
func Unzip(data []byte) (fs.FS, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, fault.New(fault.Invalid, "the zip is damaged or is not a zip: %v", err).Because(fault.BadUpload)
	}
	if len(archive.File) > maxEntries {
		return nil, fault.New(fault.TooLarge, "the zip has more than %d files", maxEntries)
	}
	return archive, nil
}

func readFile(name string) ([]byte, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, fmt.Errorf("reading the timetable: %w", err)
	}
	defer file.Close()
	data, err := table.ReadAll(file)
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w", name, err)
	}
	return data, nil
}
