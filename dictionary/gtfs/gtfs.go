// Package gtfs reads a GTFS Schedule feed. A trip becomes a train, as do trips through which passengers
// stay aboard. A service becomes its calendar, and a parent station one station for all its platforms.
// What bears on a price or a journey and cannot be honoured is named in a note.
package gtfs

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"strings"

	"railpool/dictionary"
	"railpool/dictionary/table"
)

// feed is a feed being read. Its maps are keyed by the feed's identifiers.
type feed struct {
	files *table.Files
	draft *dictionary.Draft

	stops    map[string]*stop
	routes   map[string]*route
	services map[string]dictionary.Calendar
	trips    map[string]*trip
	inOrder  []*trip
	days     *daySets
	noted    map[string]map[string]bool // each note, and the cases that it is about
}

// begin checks that a feed has the files that it must, and reads its agencies.
func begin(files *table.Files, draft *dictionary.Draft) *feed {
	f := &feed{files: files, draft: draft, noted: map[string]map[string]bool{}}
	for _, name := range []string{"agency.txt", "stops.txt", "routes.txt", "trips.txt", "stop_times.txt"} {
		if !files.Has(name) {
			draft.Abandon(dictionary.Position{File: name}, "the file is missing from the feed")
		}
	}
	if !files.Has("calendar.txt") && !files.Has("calendar_dates.txt") {
		draft.Abandon(dictionary.Position{File: "calendar.txt"}, "the feed has neither this file nor calendar_dates.txt")
	}
	f.readAgencies()
	return f
}

// Read reads a feed into the draft.
func Read(files *table.Files, draft *dictionary.Draft) {
	f := begin(files, draft)
	f.readStops()
	f.readRoutes()
	f.readServices()
	if draft.Unreadable {
		return
	}
	f.days = newDaySets(f.services)
	f.readTrips()
	f.readStopTimes()
	f.keepModes()
	f.readFrequencies()
	fares := f.readFares()
	if draft.Unreadable {
		return
	}
	if draft.Currency == "" {
		draft.Note("the feed names no currency, so it is %s; a settings.csv that completes the feed can name another", draft.Money())
	}
	f.nameStations()
	trips := slices.DeleteFunc(f.inOrder, func(t *trip) bool { return !f.usable(t) })
	f.nameTrips(trips)
	transfers := f.readTransfers()
	f.addTrains(f.workings(trips, transfers), fares, transfers)
	transfers.addRules(draft)
	f.addStations()
	f.readTranslations()
	f.addNotes()
}

// rows yields the rows of a file, if the feed has it.
func (f *feed) rows(file, required, optional string) iter.Seq[*table.Row] {
	return f.open(file, required, optional).Rows(f.draft)
}

// open returns a file's table, or nil. The columns are separated by spaces.
func (f *feed) open(file, required, optional string) *table.Table {
	var columns []table.Column
	for name := range strings.FieldsSeq(required) {
		columns = append(columns, table.Column{Name: name, Required: true})
	}
	for name := range strings.FieldsSeq(optional) {
		columns = append(columns, table.Column{Name: name})
	}
	opened := f.files.Open(f.draft, file, columns)
	if opened == nil && f.files.Has(file) && !f.draft.Unreadable {
		f.draft.Note("%s is empty", file)
	}
	return opened
}

// newID returns the row's identifier, if it is neither blank nor already in use.
func newID[V any](row *table.Row, column string, used map[string]V) (string, bool) {
	id := row.Raw(column)
	_, twice := used[id]
	if id == "" {
		row.Fail("%s is blank", column)
	} else if twice {
		row.Fail("%s %q is listed twice", column, id)
	}
	return id, id != "" && !twice
}

// find returns what the row's identifier refers to in another file.
func find[V any](row *table.Row, column string, among map[string]V, file string) (V, bool) {
	value, ok := among[row.Raw(column)]
	if !ok {
		row.Fail("%s %q is not in %s", column, row.Raw(column), file)
	}
	return value, ok
}

// readAgencies takes the feed's zone, in which all its times are written, and the first name and language.
func (f *feed) readAgencies() {
	f.draft.Zone = nil
	for row := range f.rows("agency.txt", "agency_timezone", "agency_name agency_lang") {
		language, _ := table.ParseLanguage(row.Value("agency_lang")) // it changes nothing that is sold, so a slip is no fault
		f.draft.Agency, f.draft.Language = cmp.Or(f.draft.Agency, row.Label("agency_name")), cmp.Or(f.draft.Language, language)
		row.Need("agency_timezone")
		switch zone := row.Zone("agency_timezone"); {
		case zone == nil:
		case f.draft.Zone == nil:
			f.draft.Zone = zone
		case zone.String() != f.draft.Zone.String():
			row.Fail("agency_timezone is %s here and %s above; a feed has one", zone, f.draft.Zone)
		}
	}
	if f.draft.Zone == nil && f.draft.Problems.Err() == nil {
		f.draft.Abandon(dictionary.Position{File: "agency.txt"}, "there is no agency, so the feed has no time zone")
	}
}

const weekdayColumns = "sunday monday tuesday wednesday thursday friday saturday"

func (f *feed) readServices() {
	f.services = map[string]dictionary.Calendar{}
	for row := range f.rows("calendar.txt", "service_id start_date end_date "+weekdayColumns, "") {
		row.NeedValue("start_date")
		row.NeedValue("end_date")
		calendar := dictionary.Calendar{First: row.Date("start_date"), Last: row.Date("end_date")}
		for day, column := range strings.Fields(weekdayColumns) {
			if row.Bool(column, false) {
				calendar.Weekdays |= 1 << day
			}
		}
		if calendar.Last < calendar.First && !row.Faulty {
			row.Fail("end_date is before start_date")
			calendar = dictionary.Calendar{}
		}
		if id, ok := newID(row, "service_id", f.services); ok {
			f.services[id] = calendar
		}
	}
	exceptions := map[string]map[dictionary.Date]bool{}
	for row := range f.rows("calendar_dates.txt", "service_id date exception_type", "") {
		row.NeedValue("date")
		row.Need("service_id")
		id, date, kind := row.Raw("service_id"), row.Date("date"), row.Value("exception_type")
		if kind != "1" && kind != "2" {
			row.Fail("exception_type %q is neither 1 nor 2", kind)
		}
		if exceptions[id] == nil {
			exceptions[id] = map[dictionary.Date]bool{}
		}
		if runs, said := exceptions[id][date]; said && runs != (kind == "1") {
			row.Fail("service %q is both added and removed on %s", id, date)
		}
		exceptions[id][date] = kind == "1"
	}
	for _, id := range slices.Sorted(maps.Keys(exceptions)) {
		weekly, listed := f.services[id]
		if !listed && !slices.Contains(slices.Collect(maps.Values(exceptions[id])), true) {
			f.tally("calendar_dates.txt removes dates from services that have none, whose names may be mistyped", id)
		}
		f.services[id] = weekly.Except(exceptions[id])
	}
}
