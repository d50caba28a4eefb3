package folder

import (
	"cmp"
	"strings"

	"railpool/dictionary"
	"railpool/dictionary/table"
)

// Complete adds to a feed or a sheet what a folder has for it, apart from the
// settings. There trains.csv only assigns consists, tariffs, modes and routes. A train that it
// does not match takes the folder's only consist and tariff, or those named "default".
func Complete(files *table.Files, draft *dictionary.Draft) {
	r := reader{files, draft}
	r.assign()
	r.readRest()
	consist := fallback(draft.Cars, func(c dictionary.CarDraft) string { return c.Consist })
	tariff := fallback(draft.Rates, func(r dictionary.RateDraft) string { return r.Tariff })
	for _, t := range draft.Trains {
		t.Consist, t.Tariff = cmp.Or(t.Consist, consist), cmp.Or(t.Tariff, tariff)
	}
}

// assign gives each train what it lacks from the row that names it, or
// else from the longest pattern that fits, such as G* or *.
func (r reader) assign() {
	give := func(t, from *dictionary.TrainDraft) {
		t.Consist, t.Tariff = cmp.Or(t.Consist, from.Consist), cmp.Or(t.Tariff, from.Tariff)
		t.Mode, t.Route = cmp.Or(t.Mode, from.Mode), cmp.Or(t.Route, from.Route)
	}
	patterns := map[string]*dictionary.TrainDraft{}
	for row := range r.rows(Trains) {
		given := trainOf(row)
		if c := given.Calendar; c.First != 0 || c.Last != 0 || c.Weekdays != dictionary.Daily || given.Zone != nil {
			row.Fail("beside a feed or a sheet, %s gives only consists, tariffs, modes and routes; dates go in %s", Trains, exceptions)
		}
		if prefix, ok := strings.CutSuffix(given.Name, "*"); ok {
			patterns[strings.ToUpper(prefix)] = given
			continue
		}
		for _, t := range r.variants(row) {
			give(t, given)
		}
	}
	for _, t := range r.draft.Trains {
		name := strings.ToUpper(t.Name)
		for end := len(name); end >= 0; end-- {
			if given := patterns[name[:end]]; given != nil {
				give(t, given)
			}
		}
	}
}

func fallback[Row any](rows []Row, nameOf func(Row) string) string {
	names := map[string]bool{}
	for _, row := range rows {
		names[strings.ToLower(nameOf(row))] = true
	}
	switch {
	case names["default"]:
		return "default"
	case len(names) == 1:
		return nameOf(rows[0])
	}
	return ""
}

// overlay fills what a folder's station leaves blank from the feed's.
func overlay(feed, s dictionary.StationDraft) dictionary.StationDraft {
	s.Code, s.Zone, s.Transfer = cmp.Or(s.Code, feed.Code), cmp.Or(s.Zone, feed.Zone), cmp.Or(s.Transfer, feed.Transfer)
	s.Coordinates = cmp.Or(s.Coordinates, feed.Coordinates)
	return s
}
