package dictionary

import (
	"cmp"
	"iter"
	"maps"
	"slices"
)

// Rename gives the station of one call a new name.
type Rename struct {
	Call int    `bson:"call"`
	Name string `bson:"name"`
}

// Successor returns what d calls a station of an older dictionary, or "" if it has no such station.
// A station has been renamed if its code has passed to a new name. Its old name may then go to a
// new station with a new code. Otherwise the name decides, since some feeds number their stations anew.
func (d *Dictionary) Successor(old *Dictionary, name string) string {
	was, namesake := old.Exact(name), d.byFolded[fold(name)]
	if same := d.byName[name]; same != nil || namesake != nil && fold(namesake.Name) != fold(name) {
		namesake = same
	}
	if heir := d.coded(was.Code); heir != nil && old.byName[heir.Name] == nil {
		if namesake == nil || old.coded(namesake.Code) == nil {
			return heir.Name
		}
	}
	if namesake == nil {
		return ""
	}
	return namesake.Name
}

// coded returns the station that has a code, or nil.
func (d *Dictionary) coded(code string) *Station {
	if s := d.byFolded[fold(code)]; s != nil && code != "" && fold(s.Code) == fold(code) {
		return s
	}
	return nil
}

// Renamed returns a copy of the train with some renames applied in turn. Its calls keep their keys.
func (t *Train) Renamed(renames []Rename) *Train {
	altered := *t
	altered.Calls, altered.former = slices.Clone(t.Calls), map[string]string{}
	last := map[string]int{}
	for _, r := range renames {
		last[altered.Calls[r.Call].Station] = r.Call
		altered.Calls[r.Call].Station = r.Name
	}
	for name, call := range last {
		altered.former[name] = altered.Calls[call].Station
	}
	altered.compile()
	return &altered
}

// FormerNames yields each name that a station of the train has had, with its present one.
func (t *Train) FormerNames() iter.Seq2[string, string] { return maps.All(t.former) }

// PresentName returns what the train now calls a station that a ticket or a request named earlier.
func (t *Train) PresentName(station string) string { return cmp.Or(t.former[station], station) }
