package folder

import (
	"strings"

	"railpool/dictionary"
	"railpool/dictionary/table"
)

func trainOf(row *table.Row) *dictionary.TrainDraft {
	return &dictionary.TrainDraft{
		At: row.At, Name: row.Need("train"), Variant: row.Text("variant"),
		Consist: row.Text("consist"), Tariff: row.Text("tariff"), Calendar: row.Calendar(), Zone: row.Zone("timezone"),
		Mode: row.Mode(), Route: row.Label(table.Route.Name),
	}
}

func (r reader) readTrains() {
	for row := range r.rows(Trains) {
		if t := trainOf(row); t.Name != "" {
			r.draft.AddTrain(t)
		}
	}
}

// variants returns the trains that a row is about. A blank variant means the
// train's unnamed variant or, if it has none, all of them.
func (r reader) variants(row *table.Row) []*dictionary.TrainDraft {
	name, variant := row.Need("train"), row.Text("variant")
	all := r.draft.Named(name)
	for i, t := range all {
		if strings.EqualFold(t.Variant, variant) {
			return all[i : i+1]
		}
	}
	switch {
	case name == "" || r.draft.Unreadable:
	case len(all) == 0:
		row.Fail("train %s is not in %s", name, r.trainsFile())
	case variant != "":
		row.Fail("train %s has no variant %q in %s", name, variant, r.trainsFile())
	default:
		return all
	}
	return nil
}

func (r reader) trainsFile() string {
	if r.draft.Format == dictionary.Folder {
		return Trains
	}
	return "the timetable"
}

// readStops gives a variant with no stops of its own those that name no variant.
func (r reader) readStops() {
	shared := map[*dictionary.TrainDraft][]dictionary.StopDraft{} // by first variant
	for row := range r.rows(Stops) {
		stop := row.Stop()
		stop.Groups = strings.Fields(row.Text(groups.Name))
		switch trains := r.variants(row); {
		case len(trains) == 0:
		case row.Text("variant") == "":
			first := r.draft.Named(trains[0].Name)[0]
			shared[first] = append(shared[first], stop)
		default:
			trains[0].Stops = append(trains[0].Stops, stop)
		}
	}
	used := map[*dictionary.TrainDraft]bool{}
	for _, t := range r.draft.Trains {
		if first := r.draft.Named(t.Name)[0]; len(t.Stops) == 0 {
			t.Stops, used[first] = shared[first], true
		}
	}
	for _, t := range r.draft.Trains {
		if stops := shared[t]; len(stops) > 0 && !used[t] {
			r.draft.Problems.Add(stops[0].At, "variant is blank, but each variant of %s has stops of its own", t.Name)
		}
	}
}

func (r reader) readExceptions() {
	said := map[*dictionary.TrainDraft]map[dictionary.Date]bool{}
	for row := range r.rows(exceptions) {
		row.NeedValue("date")
		row.NeedValue("runs")
		date, runs, trains := row.Date("date"), row.Bool("runs", false), r.variants(row)
		if runs && len(trains) > 1 {
			row.Fail("train %s has several variants; name the one that runs", trains[0].Name)
		}
		if row.Faulty {
			continue
		}
		for _, t := range trains {
			if before, ok := said[t][date]; ok && before != runs {
				row.Fail("an earlier row says the opposite of %s on %s", t.Name, date)
			}
			if said[t] == nil {
				said[t] = map[dictionary.Date]bool{}
			}
			said[t][date] = runs
		}
	}
	for t, runs := range said {
		t.Calendar = t.Calendar.Except(runs)
	}
}
