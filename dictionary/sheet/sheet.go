// Package sheet reads a timetable that is one table, as CSV or as an Excel
// workbook, with Chinese or English headings.
package sheet

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding"

	"railpool/dictionary"
	"railpool/dictionary/table"
)

var (
	// The order column may number the rows of the whole sheet, so it only sorts the stops within each train.
	order   = table.Column{Name: "order", Aliases: "no 序号 顺序 | s_no sl_no sr_no serial_no islno"}
	dates   = table.Column{Name: "dates", Aliases: "date running_dates running_days runs days 开行日期 运行日期 始发日期 开行日 运行日 日期"}
	consist = table.Column{Name: "consist", Aliases: "编组"}
	tariff  = table.Column{Name: "tariff"}

	columns = slices.Concat([]table.Column{
		table.Train.Needed(), table.Station.Needed(), table.Arrive.Needed(), table.Depart.Needed(),
		table.Sequence, table.Day, table.Km, table.Number, table.Board, table.Alight,
		table.FirstDate, table.LastDate, table.Weekdays, order, dates, consist, tariff, table.Mode, table.Route,
	}, fareColumns())
)

// Columns lists the names of the columns that a sheet may have.
func Columns() []string { return table.Names(columns) }

// ParseHeadings reads what a user says that a sheet's headings mean, each as HEADING=COLUMN.
func ParseHeadings(entries []string) (table.HeadingMap, error) {
	return table.ParseHeadingMap(entries, columns)
}

// ReadCSV reads a sheet saved as text. Legacy is its encoding if that is not Unicode.
func ReadCSV(name string, data []byte, legacy encoding.Encoding, given table.HeadingMap, draft *dictionary.Draft) {
	if grids := table.CSV(draft, name, data, legacy); grids != nil {
		read([]*table.Table{table.Find(grids, columns, given)}, given, draft)
	}
}

// run is the rows of one train with one calendar.
type run struct {
	dictionary.TrainDraft
	calendar string           // the cells that gave its dates
	fares    map[int]rowFares // by line
}

type reader struct {
	draft *dictionary.Draft
	runs  []*run
	named map[string][]*run // within the table being read
	last  *run
}

// read reads every table that has the columns, or says what the nearest one lacks.
func read(tables []*table.Table, given table.HeadingMap, draft *dictionary.Draft) {
	r := &reader{draft: draft}
	nearest := slices.MaxFunc(tables, func(a, b *table.Table) int { return cmp.Compare(a.Found(), b.Found()) })
	if unused := given.Unused(tables); unused != nil {
		draft.AbandonWith(nearest.HeaderProblem("the header has no heading %.100q to map", unused[0]))
		return
	}
	if !slices.ContainsFunc(tables, func(t *table.Table) bool { return len(t.Missing()) == 0 }) {
		draft.AbandonWith(nearest.HeaderProblem("no header has the column %s; a timetable sheet needs train (车次), station (站名), "+
			"arrive (到站时间) and depart (发车时间)", strings.Join(nearest.Missing(), ", ")))
		return
	}
	for _, t := range tables {
		// A list of trains also has three of the columns, but only a timetable numbers its stops.
		if missing := t.Missing(); len(missing) > 1 || len(missing) == 1 && !t.Has(table.Sequence.Name) {
			draft.Note("%s is ignored: it has no column %s", t.At().File, strings.Join(missing, ", "))
			continue
		}
		if rivalry := t.Rivalry(); rivalry != "" {
			draft.AbandonWith(t.HeaderProblem("%s; map one to another column or to ignore, or rename it", rivalry))
			continue
		}
		for _, heading := range t.Unknown {
			draft.Note("%s: the column %.40q is ignored", t.At().File, heading)
		}
		r.named, r.last = map[string][]*run{}, nil
		for row := range t.Rows(draft) {
			r.readRow(row)
		}
	}
	r.finish()
}

func (r *reader) readRow(row *table.Row) {
	name := trainName(row)
	if name != "" && row.Text(table.Station.Name) == "" && row.Value(table.Arrive.Name)+row.Value(table.Depart.Name) == "" {
		r.last = r.runOf(row, name) // a row that only announces the train
		return
	}
	stop := row.Stop()
	switch {
	case name == "" && r.last == nil:
		row.Fail("train is blank, and no row above names one")
		return
	case name == "":
		r.last = r.runOf(row, r.last.Name)
	case r.continues(stop) && (len(r.named[key(name)]) == 0 || r.last.carries(name)):
		stop.Number = cmp.Or(stop.Number, dictionary.Numbers(name)[0])
	default:
		r.last = r.runOf(row, name)
	}
	if stop.Sequence == dictionary.Unset {
		stop.Sequence = int32(row.Int(order.Name, dictionary.Unset))
	}
	r.last.Stops = append(r.last.Stops, stop)
	r.last.readFares(row)
}

// trainName reads G1011 from "G1011" or "G1011次", and 12 from the "12.0" of a program that took it for a number.
func trainName(row *table.Row) string {
	name := strings.TrimSpace(strings.TrimSuffix(row.Text(table.Train.Name), "次"))
	if whole, ok := strings.CutSuffix(name, ".0"); ok && whole != "" && strings.Trim(whole, "0123456789") == "" {
		return whole
	}
	return name
}

func key(name string) string { return strings.ToUpper(dictionary.Numbers(name)[0]) }

// continues reports whether a stop is plainly the next of the train above,
// whatever number its row shows: a train may change its number on the way.
func (r *reader) continues(stop dictionary.StopDraft) bool {
	if r.last == nil || len(r.last.Stops) == 0 || stop.Sequence == dictionary.Unset {
		return false
	}
	stops := r.last.Stops
	before := stops[len(stops)-1]
	return stop.Sequence == before.Sequence+1 && before.Depart != dictionary.Unset && stop.Arrive != dictionary.Unset &&
		stop.Km >= before.Km
}

// carries reports whether the run already goes by a number.
func (u *run) carries(name string) bool { return key(u.Name) == key(name) }

// runOf returns the run that a row belongs to. Dates need only be on a train's
// first row, and other dates start another variant.
func (r *reader) runOf(row *table.Row, name string) *run {
	var cells []string
	for _, column := range []table.Column{dates, table.FirstDate, table.LastDate, table.Weekdays} {
		cells = append(cells, row.Value(column.Name))
	}
	calendar := strings.Trim(strings.Join(cells, "|"), "|")
	if calendar == "" && r.last != nil && r.last.carries(name) {
		return r.last
	}
	variants := r.named[key(name)]
	if i := slices.IndexFunc(variants, func(u *run) bool { return u.calendar == calendar }); i >= 0 {
		return variants[i]
	}
	if len(variants) > dictionary.MaxVariants {
		return variants[0] // AddTrain refuses the train
	}
	u := &run{calendar: calendar, TrainDraft: dictionary.TrainDraft{
		At: row.At, Name: name, Calendar: calendarOf(row), Consist: row.Text(consist.Name), Tariff: row.Text(tariff.Name),
		Mode: row.Mode(), Route: row.Label(table.Route.Name),
	}}
	r.named[key(name)], r.runs = append(variants, u), append(r.runs, u)
	return u
}

func (r *reader) finish() {
	total, seen := map[string]int{}, map[string]int{}
	for _, u := range r.runs {
		total[key(u.Name)]++
	}
	for _, u := range r.runs {
		if seen[key(u.Name)]++; total[key(u.Name)] > 1 {
			u.Variant = strconv.Itoa(seen[key(u.Name)])
		}
		dictionary.SortStops(u.Stops)
		if len(u.Stops) > 0 && u.Stops[0].Day == 1 { // the sheet counts days from 1
			for i := range u.Stops {
				u.Stops[i].Day = max(dictionary.Unset, u.Stops[i].Day-1)
			}
		}
		u.Fares = u.fareRules(r.draft)
		r.draft.AddTrain(&u.TrainDraft)
	}
}
