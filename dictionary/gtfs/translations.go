package gtfs

import (
	"cmp"
	"slices"

	"railpool/dictionary"
	"railpool/dictionary/table"
)

// translation is a name in a language, and the row that gave it.
type translation struct {
	dictionary.NameDraft
	byID bool
}

// readTranslations gives stations their names in other languages. It also reads the file's
// older form, whose trans_id is the text to translate wherever it stands.
func (f *feed) readTranslations() {
	byName := map[string][]*stop{}
	for _, s := range f.servedRoots() {
		byName[s.name] = append(byName[s.name], s)
	}
	found := map[*dictionary.StationDraft][]translation{}
	for row := range f.rows("translations.txt", "translation", "table_name field_name language record_id field_value trans_id lang") {
		if row.Raw("trans_id") == "" && (row.Value("table_name") != "stops" || row.Value("field_name") != "stop_name") {
			f.noteOnce("of translations.txt, only the names of stations are read")
			continue
		}
		language, err := table.ParseLanguage(cmp.Or(row.Value("language"), row.Value("lang")))
		if err != nil {
			f.tally("translations whose language is unknown are ignored", row.At.String())
			continue
		}
		id := row.Raw("record_id")
		stops := byName[cmp.Or(row.Text("field_value"), row.Text("trans_id"))]
		// A platform's name is its station's only if it reads the same.
		if s := f.stops[id]; s != nil && s.root.station != nil && s.name == s.root.name {
			stops = []*stop{s.root}
		} else if id != "" {
			stops = nil
		}
		name := dictionary.OtherName{Name: row.Label("translation"), Language: language}
		for _, s := range stops {
			if name.Name != "" && (id != "" || s.name != "") {
				t := translation{dictionary.NameDraft{At: row.At, Station: s.station.Name, OtherName: name}, id != ""}
				found[s.station] = t.addTo(found[s.station])
			}
		}
	}
	for _, s := range f.servedRoots() {
		for _, t := range found[s.station] {
			if t.Name != s.station.Name {
				f.draft.Names = append(f.draft.Names, t.NameDraft)
			}
		}
		delete(found, s.station)
	}
}

// addTo keeps one translation for each language. One that names its stop wins over one that names the text.
func (t translation) addTo(all []translation) []translation {
	i := slices.IndexFunc(all, func(other translation) bool { return other.Language == t.Language })
	if i < 0 && len(all) <= dictionary.MaxOtherNames { // the dictionary refuses the one too many
		return append(all, t)
	}
	if i >= 0 && t.byID && !all[i].byID {
		all[i] = t
	}
	return all
}
