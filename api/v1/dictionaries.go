package v1

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"railpool/api"

	"github.com/danielgtaylor/huma/v2"

	"railpool/dictionary"
	"railpool/dictionary/folder"
	"railpool/dictionary/source"
	"railpool/internal/kit/fault"
	"railpool/internal/ops/rollover"
	"railpool/internal/people/account"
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
	Columns  string `query:"columns" maxLength:"4000" doc:"What a sheet's headings mean, each as HEADING=COLUMN, with ; or a line end between"`
	Modes    string `query:"modes" maxLength:"200" doc:"Import only these modes, with commas between: rail,tram"`
	Previous string `query:"expected_version" pattern:"^[0-9]{1,9}$" doc:"A dry run's previous. Refuse with version_changed if another version has come since"`
	Keyed
}

// ImportView is what storing a dictionary changes, or would.
type ImportView struct {
	dictionary.Report
	Version    int                   `json:"version" doc:"0 in a dry run. A timetable that equals the newest version keeps its number"`
	Previous   int                   `json:"previous" doc:"The version that it was compared with, or 0"`
	Difference dictionary.Difference `json:"difference"`
	Runs       changesView           `json:"runs" doc:"On the days that are open"`
}

// TransformSchema implements huma.SchemaTransformer. It describes the fields that come from the dictionary's own report.
func (*ImportView) TransformSchema(_ huma.Registry, s *huma.Schema) *huma.Schema {
	s.Properties["first_date"].Description = "The first day on which a train starts; absent if some train has no first date"
	s.Properties["last_date"].Description = "The last such day; absent if some train has no last date"
	s.Properties["modes"].Description = "How many trains have each mode; absent if none names one"
	warning := s.Properties["warning"]
	warning.Description, warning.Enum = "No train starts today or later, or none in the sale window", []any{dictionary.Expired, dictionary.NotInWindow}
	return s
}

// ViewImport shows an import, for the API and for the command.
func ViewImport(i rollover.Import) ImportView {
	return ImportView{i.Report, i.Version, i.Previous, i.Difference, changesView(i.Runs)}
}

type exportInput struct {
	Version int `path:"version" minimum:"0" doc:"0 for the newest"`
}

func (s *Operations) registerDictionaries() {
	api.Route(s.Server, api.Endpoint{ID: "listDictionaries", Route: "GET /v1/dictionaries", Tag: "timetable", Summary: "List the stored versions of the timetable", Needs: account.ReadRuns},
		func(c *api.Call, in *dictionariesInput) (dictionariesView, error) {
			versions, err := s.Rollover.Versions(c, in.After, in.Limit+1)
			if len(versions) <= in.Limit {
				return dictionariesView{Dictionaries: versions}, err
			}
			return dictionariesView{versions[:in.Limit], strconv.Itoa(versions[in.Limit-1].Version)}, err
		})

	reading := make(chan struct{}, 1) // an upload is held in memory, so a node reads one at a time
	api.Route(s.Server, api.Endpoint{
		ID: "importDictionary", Route: "POST /v1/dictionaries", Tag: "timetable", Summary: "Import a timetable, which unsold runs follow at once",
		Needs: account.Dispatch, Raw: true, Timeout: longTimeout,
	}, func(c *api.Call, in *importInput) (ImportView, error) {
		select {
		case reading <- struct{}{}:
			defer func() { <-reading }()
		default:
			return ImportView{}, &fault.Error{Code: fault.TooFast, Reason: fault.ImportRunning, Message: "another timetable is being imported", RetryAfter: 5 * time.Second}
		}
		return s.importUpload(c, in)
	})
	s.describeUpload("/v1/dictionaries")

	routeFile(s.Server, api.Endpoint{
		ID: "exportDictionary", Route: "GET /v1/dictionaries/{version}/export", Tag: "timetable", Summary: "Get a version as a zip that imports to the same",
		Needs: account.ReadRuns, Timeout: longTimeout,
	}, "application/zip", func(c *api.Call, in *exportInput, w io.Writer) (string, error) {
		d, err := s.Rollover.Version(c, in.Version)
		if err != nil {
			return "", err
		}
		return fmt.Sprintf("dictionary-%d.zip", d.Version), folder.ExportZip(d, w)
	})
}

func (s *Operations) importUpload(c *api.Call, in *importInput) (ImportView, error) {
	files, err := readUpload(c, in.Name)
	if err != nil {
		return ImportView{}, err
	}
	options := source.Options{Zone: s.Clock().Location(), Encoding: in.Encoding, Defaults: in.Defaults}
	options.Columns = strings.FieldsFunc(in.Columns, func(r rune) bool { return strings.ContainsRune(";\r\n", r) })
	options.Modes = strings.Fields(strings.ReplaceAll(in.Modes, ",", " "))
	if with := files[withField]; with != nil {
		if options.With, err = source.Gather(with); err != nil {
			return ImportView{}, err
		}
	}
	d, report, err := source.ReadFiles(files[fileField], options)
	if err != nil {
		return ImportView{}, err
	}
	by := dictionary.Importer{By: operator(c), Previous: given(in.Previous)}
	if in.Key != "" {
		by.Key = s.Key.Sum(20, "import", c.ID, in.Key)
	}
	result, err := s.Rollover.Import(c, d, report, by, in.DryRun)
	return ViewImport(result), err
}
