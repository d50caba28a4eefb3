package table

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/encoding"

	"railpool/dictionary"
)

// MaxFileBytes is the most that one file may hold, once unzipped.
const MaxFileBytes = 256 << 20

// Files is the files of one folder, found by name in any letter case.
type Files struct {
	Encoding encoding.Encoding // of files that are not Unicode; may be nil

	files map[string]file // by lower-case name
}

type file struct {
	fsys   fs.FS
	name   string
	prefix string // of its name, by which it is not found but is still named in problems
}

// Add adds a file, unless one of that name is already there.
func (f *Files) Add(fsys fs.FS, name string) {
	if f.files == nil {
		f.files = map[string]file{}
	}
	if key := strings.ToLower(name); !f.Has(key) {
		f.files[key] = file{fsys: fsys, name: name}
	}
}

// Under returns the files whose names have a lower-case prefix, to be found without it.
func (f *Files) Under(prefix string) *Files {
	under := &Files{Encoding: f.Encoding, files: map[string]file{}}
	for key, found := range f.files {
		if rest, ok := strings.CutPrefix(key, prefix); ok {
			under.files[rest] = file{found.fsys, found.name, prefix}
		}
	}
	return under
}

// Has reports whether there is a file of that lower-case name.
func (f *Files) Has(name string) bool { return f.files[name].fsys != nil }

// Names returns the files' lower-case names in order.
func (f *Files) Names() []string { return slices.Sorted(maps.Keys(f.files)) }

// Bytes returns a file's content.
func (f *Files) Bytes(name string) ([]byte, error) {
	opened, err := f.files[name].fsys.Open(f.files[name].name)
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	return ReadAll(opened)
}

// ReadAll reads a file of at most MaxFileBytes.
func ReadAll(opened fs.File) ([]byte, error) {
	tooLarge := fmt.Errorf("the file is %w: the limit is %d MiB", ErrTooLarge, MaxFileBytes>>20)
	info, err := opened.Stat()
	if err != nil {
		return nil, err
	}
	if info.Size() > MaxFileBytes {
		return nil, tooLarge
	}
	data := bytes.NewBuffer(make([]byte, 0, max(0, info.Size())+bytes.MinRead)) // the stated size cannot be trusted: a pipe has none, and a zip may give a false one
	if size, err := data.ReadFrom(io.LimitReader(opened, MaxFileBytes+1)); err != nil || size > MaxFileBytes {
		return nil, cmp.Or(err, tooLarge)
	}
	return data.Bytes(), nil
}

// Open finds the table in a CSV file. It returns nil if the file is absent or
// blank, or after recording why it cannot be read.
func (f *Files) Open(draft *dictionary.Draft, name string, columns []Column) *Table {
	if !f.Has(name) {
		return nil
	}
	data, err := f.Bytes(name)
	name = f.files[name].prefix + name
	if err != nil {
		draft.Abandon(dictionary.Position{File: name}, "%v", err)
		return nil
	}
	if len(data) < maxRowBytes && trim(string(data)) == "" {
		return nil
	}
	grids := CSV(draft, name, data, f.Encoding)
	if grids == nil {
		return nil
	}
	return Find(grids, columns, nil)
}
