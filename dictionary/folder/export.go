package folder

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"railpool/dictionary"
	"railpool/dictionary/table"
)

// Export writes a dictionary as a folder that reads back as the same
// dictionary. The folder must be new or empty, and appears whole or not at all.
func Export(d *dictionary.Dictionary, dir string) error {
	if err := export(d, filepath.Clean(dir)); err != nil {
		return fmt.Errorf("exporting to %s: %w", dir, err)
	}
	return nil
}

func export(d *dictionary.Dictionary, dir string) error {
	if entries, err := os.ReadDir(dir); len(entries) > 0 {
		return errors.New("the folder is not empty")
	} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(dir), 0o750); err != nil {
		return err
	}
	draft, err := os.MkdirTemp(filepath.Dir(dir), ".export-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(draft)
	for _, name := range slices.Sorted(maps.Keys(exporters)) {
		file, err := os.Create(filepath.Join(draft, name))
		if err != nil {
			return err
		}
		if err := errors.Join(writeFile(file, d, name), file.Sync(), file.Close()); err != nil {
			return err
		}
	}
	if err := os.Remove(dir); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return os.Rename(draft, dir)
}

// ExportZip writes the files of Export as a zip.
func ExportZip(d *dictionary.Dictionary, w io.Writer) error {
	archive := zip.NewWriter(w)
	if err := addFiles(d, archive, "", slices.Sorted(maps.Keys(exporters))); err != nil {
		return err
	}
	return archive.Close()
}

// ExportRest adds to a zip, each with a prefix to its name, the files that do not hold the trains, their calls and their dates.
func ExportRest(d *dictionary.Dictionary, archive *zip.Writer, prefix string) error {
	return addFiles(d, archive, prefix, []string{settings, stations, names, consists, tariffs, fares, transfers})
}

func addFiles(d *dictionary.Dictionary, archive *zip.Writer, prefix string, names []string) error {
	for _, name := range names {
		file, err := archive.Create(prefix + name)
		if err == nil {
			err = writeFile(file, d, name)
		}
		if err != nil {
			return fmt.Errorf("exporting %s: %w", name, err)
		}
	}
	return nil
}

func writeFile(w io.Writer, d *dictionary.Dictionary, name string) error {
	return table.Write(w, func(row func(...string)) {
		write := func(cells ...string) {
			for i := range cells {
				cells[i] = table.Guard(cells[i])
			}
			row(cells...)
		}
		write(slices.DeleteFunc(table.Names(columns[name]), func(column string) bool { return column == table.Sequence.Name })...)
		exporters[name](d, write)
	})
}
