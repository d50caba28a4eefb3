package source

import (
	"bytes"
	"errors"
	"io/fs"
	"path"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"

	"railpool/dictionary"
	"railpool/dictionary/folder"
	"railpool/dictionary/gtfs"
	"railpool/dictionary/sheet"
	"railpool/dictionary/table"
	"railpool/internal/kit/fault"
)

// reading is one timetable on its way into a draft.
type reading struct {
	name     string
	with     fs.FS
	encoding encoding.Encoding
	headings table.HeadingMap
	draft    dictionary.Draft
}

func read(name string, options Options, start func(*reading)) (*dictionary.Dictionary, dictionary.Report, error) {
	if options.Zone == nil {
		return nil, dictionary.Report{}, errors.New("reading a timetable needs a default zone")
	}
	r := &reading{name: name, with: options.With}
	if err := r.take(options); err != nil {
		return nil, dictionary.Report{}, err
	}
	start(r)
	if len(r.headings) > 0 && (r.draft.Format == dictionary.Folder || r.draft.Format == dictionary.GTFS) {
		return nil, dictionary.Report{}, fault.Field("columns", "only a sheet's headings can be mapped, and this is a folder or a feed")
	}
	if len(r.draft.Trains) == 0 && r.draft.Problems.Err() == nil {
		r.fail("%s", r.draft.NoTrains())
	}
	if options.Defaults {
		r.draft.ApplyDefaults()
	}
	return r.draft.Build(options.Zone)
}

// take checks the options that are given as text.
func (r *reading) take(options Options) (err error) {
	if options.Encoding != "" {
		if r.encoding, err = htmlindex.Get(options.Encoding); err != nil {
			return fault.Field("encoding", "%.40q is not an encoding such as gbk or big5", options.Encoding)
		}
	}
	if r.headings, err = sheet.ParseHeadings(options.Columns); err != nil {
		return fault.Field("columns", "%v", err)
	}
	for _, text := range options.Modes {
		mode, err := dictionary.ParseMode(text)
		if err != nil {
			return fault.Field("modes", "%.40q %v", text, err)
		}
		r.draft.Only = append(r.draft.Only, mode)
	}
	return nil
}

func (r *reading) fail(format string, args ...any) {
	r.draft.Abandon(dictionary.Position{File: r.name}, format, args...)
}

func (r *reading) file(data []byte) {
	switch {
	case len(data) > MaxBytes:
		r.fail("the file is too large: the limit is %d MiB", MaxBytes>>20)
	case bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")):
		r.fail("this is an old .xls workbook or one with a password; save it as .xlsx or CSV")
	case !bytes.HasPrefix(data, []byte("PK\x03\x04")):
		r.completed(dictionary.Sheet, func() { sheet.ReadCSV(r.name, data, r.encoding, r.headings, &r.draft) })
	default:
		archive, err := Unzip(data)
		if err != nil {
			r.fail("%v", err)
		} else if _, err := fs.Stat(archive, "xl"); err == nil {
			r.completed(dictionary.Sheet, func() { sheet.ReadWorkbook(r.name, data, r.headings, &r.draft) })
		} else {
			r.folder(archive)
		}
	}
}

func (r *reading) folder(fsys fs.FS) {
	files := &table.Files{Encoding: r.encoding}
	r.list(fsys, files)
	switch names := files.Names(); {
	case r.draft.Unreadable:
	case files.Has(folder.Stops) || files.Has(folder.Trains) && !files.Has("stop_times.txt"):
		r.draft.Format = dictionary.Folder
		r.list(r.with, files)
		folder.ReadSettings(files, &r.draft)
		folder.Read(files, &r.draft)
	case gtfs.IsOwn(files):
		r.draft.Format = dictionary.GTFS
		own := files.Under(gtfs.OwnPrefix)
		r.list(r.with, own)
		folder.ReadSettings(own, &r.draft)
		gtfs.ReadOwn(files, &r.draft)
		folder.ReadRest(own, &r.draft)
	case files.Has("stop_times.txt") || files.Has("trips.txt") || files.Has("agency.txt"):
		r.completed(dictionary.GTFS, func() { gtfs.Read(files, &r.draft) })
	case len(names) == 1 && (path.Ext(names[0]) == ".csv" || path.Ext(names[0]) == ".xlsx"):
		r.soleFile(files, names[0])
	default:
		r.fail("there is no timetable here: a dictionary folder has trains.csv and stops.csv, and a GTFS feed has stop_times.txt")
	}
}

// soleFile reads the only file of a folder as a sheet. It opens no further
// archive, so a zip that holds itself ends here.
func (r *reading) soleFile(files *table.Files, name string) {
	r.name = name
	data, err := files.Bytes(name)
	switch {
	case err != nil:
		r.fail("%v", err)
	case path.Ext(name) == ".xlsx":
		r.completed(dictionary.Sheet, func() { sheet.ReadWorkbook(name, data, r.headings, &r.draft) })
	default:
		r.completed(dictionary.Sheet, func() { sheet.ReadCSV(name, data, r.encoding, r.headings, &r.draft) })
	}
}

// completed reads a feed or a sheet together with the folder that completes it.
func (r *reading) completed(format dictionary.Format, readTimetable func()) {
	r.draft.Format = format
	with := &table.Files{Encoding: r.encoding}
	r.list(r.with, with)
	folder.ReadSettings(with, &r.draft)
	readTimetable()
	folder.Complete(with, &r.draft)
}

const (
	maxEntries = 10_000
	maxDepth   = 4
)

// list adds the files of fsys, which may be nil. It looks inside a lone
// subfolder, because zipping a folder usually wraps it in one.
func (r *reading) list(fsys fs.FS, files *table.Files) {
	for depth := 0; fsys != nil && depth < maxDepth; depth++ {
		entries, err := fs.ReadDir(fsys, ".")
		if err != nil {
			r.fail("%v", err)
			return
		}
		var tables, folders []string
		for _, entry := range entries {
			switch name := entry.Name(); {
			case strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") || name == "__MACOSX":
			case entry.IsDir():
				folders = append(folders, name)
			case isTable(name):
				tables = append(tables, name)
			}
		}
		if len(tables) > 0 || len(folders) != 1 {
			for _, name := range tables {
				files.Add(fsys, name)
			}
			return
		}
		if fsys, err = fs.Sub(fsys, folders[0]); err != nil {
			r.fail("%v", err)
			return
		}
	}
}

func isTable(name string) bool {
	switch name = strings.ToLower(name); path.Ext(name) {
	case ".csv", ".tsv", ".txt", ".xlsx", ".xls":
		return !strings.HasPrefix(name, "readme") && !strings.HasPrefix(name, "licen")
	}
	return false
}
