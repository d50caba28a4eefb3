package source

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"path"
	"strings"

	"railpool/dictionary"
	"railpool/internal/kit/fault"
)

// File is a file that was sent, and is not on disk.
type File struct {
	Name string
	Data []byte
}

// ReadFiles reads one file as ReadBytes does, or several as the files of a folder.
func ReadFiles(files []File, options Options) (*dictionary.Dictionary, dictionary.Report, error) {
	if len(files) == 1 {
		return ReadBytes(files[0].Name, files[0].Data, options)
	}
	folder, err := Gather(files)
	if err != nil {
		return nil, dictionary.Report{}, err
	}
	return ReadFS(folder, options)
}

// Gather returns loose files, or those in one zip, as a folder for Options.With.
func Gather(files []File) (fs.FS, error) {
	var folder bytes.Buffer
	archive, seen := zip.NewWriter(&folder), map[string]bool{}
	for _, file := range files {
		name := strings.ToLower(path.Base(file.Name))
		switch zipped := path.Ext(name) == ".zip"; {
		case zipped && len(files) == 1:
			return Unzip(file.Data)
		case zipped:
			return nil, fault.New(fault.Invalid, "%.100q is a zip, and must be sent alone: the files that complete it go in with", name).Because(fault.BadUpload)
		case seen[name]:
			return nil, fault.New(fault.Invalid, "two files are named %.100q", name).Because(fault.BadUpload)
		}
		seen[name] = true
		w, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store})
		if err == nil {
			_, err = w.Write(file.Data)
		}
		if err != nil {
			return nil, err
		}
	}
	if err := archive.Close(); err != nil {
		return nil, err
	}
	return Unzip(folder.Bytes())
}
