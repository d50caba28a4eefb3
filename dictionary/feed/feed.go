// Package feed writes a dictionary as a GTFS Schedule feed, for journey planners. What GTFS cannot say goes into
// columns and files of railpool's own, with which package gtfs reads the feed back as the same rides, places and prices.
// The same dictionary, publisher and horizon always give the same bytes.
package feed

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"railpool/dictionary"
	"railpool/dictionary/folder"
	"railpool/dictionary/gtfs"
	"railpool/internal/kit/fault"
)

// What a feed says where the timetable does not.
const (
	agencyID        = "railway"
	defaultAgency   = "Railway"
	unknownLanguage = "und"
)

// Publisher is what a feed takes from the railway's settings.
type Publisher struct {
	URL string
	// The least times to change trains: within a station that names none, and between two stations of a city.
	StationTransfer, CityTransfer time.Duration
}

// Feed is a finished feed.
type Feed struct {
	Zip   []byte
	Notes []string // what planners will miss in it
}

// export is a feed being written.
type export struct {
	*dictionary.Dictionary
	Publisher
	Horizon

	trains   []*dictionary.Train // those that start within the horizon
	trips    []*trip
	routes   []*route
	services []*service
	stops    []*stop // the stations at which those trains call

	stopOf         map[string]*stop // by station
	routeByID      map[string]*route
	serviceByDates map[string]*service
	calling        map[dictionary.TransferEnd][]*trip // the trips that the end of a rule names

	archive *zip.Writer
	notes   []string
	err     error // the first in writing
}

// Build writes the trains that start within a horizon. If there are none, the error is a fault.NotFound.
func Build(d *dictionary.Dictionary, p Publisher, h Horizon) (Feed, error) {
	var data bytes.Buffer
	e := &export{Dictionary: d, Publisher: p, Horizon: h, archive: zip.NewWriter(&data)}
	e.planTrips()
	if len(e.trips) == 0 {
		return Feed{}, fault.New(fault.NotFound, "no train of the timetable starts from %s to %s", h.First, h.Last)
	}
	e.planStops()
	e.planTransfers()

	e.writeAgency()
	e.writeStops()
	e.writeRoutes()
	e.writeServices()
	e.writeTrips()
	e.writeTransfers()
	e.writeFares()
	e.writeOwnFiles()
	if err := cmp.Or(e.err, e.archive.Close()); err != nil {
		return Feed{}, fmt.Errorf("writing the GTFS feed: %w", err)
	}
	return Feed{data.Bytes(), e.notes}, nil
}

// writeRow takes cells in the order of the file's columns.
type writeRow func(cells ...string)

// file writes a table, unless it has no rows. The columns are separated by spaces. Cells are not guarded
// against spreadsheets, because planners show them to passengers as they are.
func (e *export) file(name, columns string, fill func(writeRow)) {
	var table *csv.Writer
	fill(func(cells ...string) {
		if table == nil && e.err == nil {
			var w io.Writer
			if w, e.err = e.archive.Create(name); e.err == nil {
				table = csv.NewWriter(w)
				e.err = table.Write(strings.Fields(columns))
			}
		}
		if e.err == nil {
			e.err = table.Write(cells)
		}
	})
	if table != nil {
		table.Flush()
		e.err = cmp.Or(e.err, table.Error())
	}
}

func (e *export) note(format string, args ...any) {
	e.notes = append(e.notes, fmt.Sprintf(format, args...))
}

func (e *export) writeAgency() {
	name := cmp.Or(e.Agency, defaultAgency)
	if e.Agency == "" {
		e.note("the timetable names no agency, so planners will show %q; give one in settings.csv", name)
	}
	e.file("agency.txt", "agency_id agency_name agency_url agency_timezone agency_lang", func(write writeRow) {
		write(agencyID, name, e.URL, e.Zone.String(), e.Language)
	})
	const columns = "feed_publisher_name feed_publisher_url feed_lang feed_start_date feed_end_date feed_version feed_contact_url"
	e.file("feed_info.txt", columns, func(write writeRow) {
		version := strconv.Itoa(e.Version) + "-" + e.Last.Compact()
		write(name, e.URL, cmp.Or(e.Language, unknownLanguage), e.First.Compact(), e.Last.Compact(), version, e.URL)
	})
}

// writeOwnFiles leaves out the fares and rules of trains that the feed lacks, for which an import would refuse it.
func (e *export) writeOwnFiles() {
	part := &dictionary.Dictionary{
		Agency: e.Agency, Language: e.Language, Currency: e.Currency, FareStep: e.FareStep, Zone: e.Zone, OwnZone: true,
		Trains: e.trains, Stations: e.Stations, Consists: e.Consists, Tariffs: e.Tariffs,
	}
	known := func(end dictionary.TransferEnd) bool { return end.Trains == "" || e.calling[end] != nil }
	for _, rule := range e.Transfers {
		if known(rule.From) && known(rule.To) {
			part.Transfers = append(part.Transfers, rule)
		}
	}
	e.err = cmp.Or(e.err, folder.ExportRest(part, e.archive, gtfs.OwnPrefix))
}
