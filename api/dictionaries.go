package api

import (
	"fmt"
	"io"
	"strconv"
	"time"

	"railpool/dictionary"
	"railpool/dictionary/folder"
	"railpool/dictionary/source"
	"railpool/internal/kit/fault"
	"railpool/internal/ops/rollover"
)

type dictionariesView struct {
	Dictionaries []dictionary.VersionInfo `json:"dictionaries" doc:"Newest first"`
	Next         string                   `json:"next,omitempty" doc:"Absent on the last page"`
}

type dictionariesInput struct {
	After int `query:"after" minimum:"0" doc:"The next of the page before"`
	Limit int `query:"limit" default:"200" minimum:"1" maximum:"200"`
}

type importInput struct {
	Name     string `query:"name" default:"upload" maxLength:"200" doc:"Of a file sent as the whole body; it labels problems"`
	DryRun   bool   `query:"dry_run" doc:"Show what would change, and change nothing"`
	Encoding string `query:"encoding" maxLength:"40" doc:"Of text that is not Unicode, such as gbk"`
	Defaults bool   `query:"defaults" doc:"Give trains that lack them a default consist and tariff"`
	Previous string `query:"expected_version" pattern:"^[0-9]{1,9}$" doc:"A dry run's previous. Refuse with version_changed if another version has come since"`
	Keyed
}

type exportInput struct {
	Version int `path:"version" minimum:"0" doc:"0 for the newest"`
}

func (s *Server) registerDictionaries() {
	route(s, endpoint{id: "listDictionaries", route: "GET /v1/dictionaries", tag: "timetable", summary: "List the stored versions of the timetable", roles: operators},
		func(c *call, in *dictionariesInput) (dictionariesView, error) {
			versions, err := s.Rollover.Versions(c, in.After, in.Limit+1)
			if len(versions) <= in.Limit {
				return dictionariesView{Dictionaries: versions}, err
			}
			return dictionariesView{versions[:in.Limit], strconv.Itoa(versions[in.Limit-1].Version)}, err
		})

	turn := make(chan struct{}, 1) // an upload is held in memory, so a node reads one at a time
	route(s, endpoint{
		id: "importDictionary", route: "POST /v1/dictionaries", tag: "timetable", summary: "Import a timetable, which unsold runs follow at once",
		roles: operators, raw: true, timeout: longTimeout,
	}, func(c *call, in *importInput) (rollover.Import, error) {
		select {
		case turn <- struct{}{}:
			defer func() { <-turn }()
		default:
			return rollover.Import{}, &fault.Error{Code: fault.TooFast, Message: "another timetable is being imported", RetryAfter: 5 * time.Second}
		}
		return s.importUpload(c, in)
	})
	s.describeUpload("/v1/dictionaries")

	routeFile(s, endpoint{
		id: "exportDictionary", route: "GET /v1/dictionaries/{version}/export", tag: "timetable", summary: "Get a version as a zip that imports to the same",
		roles: operators, timeout: longTimeout,
	}, "application/zip", func(c *call, in *exportInput, w io.Writer) (string, error) {
		d, err := s.Rollover.Version(c, in.Version)
		if err != nil {
			return "", err
		}
		return fmt.Sprintf("dictionary-%d.zip", d.Version), folder.ExportZip(d, w)
	})
}

func (s *Server) importUpload(c *call, in *importInput) (rollover.Import, error) {
	files, err := readUpload(c, in.Name)
	if err != nil {
		return rollover.Import{}, err
	}
	options := source.Options{Zone: s.zone, Encoding: in.Encoding, Defaults: in.Defaults}
	if with := files[withField]; with != nil {
		if options.With, err = source.Gather(with); err != nil {
			return rollover.Import{}, err
		}
	}
	d, report, err := source.ReadFiles(files[fileField], options)
	if err != nil {
		return rollover.Import{}, err
	}
	by := dictionary.Importer{By: c.operator(), Previous: given(in.Previous)}
	if in.Key != "" {
		by.Key = s.Office.Key.Sum(20, "import", c.ID, in.Key)
	}
	return s.Rollover.Import(c, d, report, by, in.DryRun)
}
