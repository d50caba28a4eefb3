package dictionary

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Difference is what a new dictionary would change.
type Difference struct {
	Settings []string `json:"settings"`
	Trains   Changes  `json:"trains"`
	Stations Changes  `json:"stations"`
}

// Changes lists things by name, in order.
type Changes struct {
	Added   []string `json:"added"`
	Removed []string `json:"removed"`
	Changed []Change `json:"changed"`
}

// Change says in words how one train or station differs.
type Change struct {
	Name string   `json:"name"`
	What []string `json:"what"`
}

// Diff compares two dictionaries. Before is nil ahead of the first import.
func Diff(before, after *Dictionary) Difference {
	d := Difference{Settings: []string{}}
	if before == nil {
		before = &Dictionary{}
	} else {
		settings := changeList{}
		settings.compare("currency", before.Currency, after.Currency)
		settings.compare("fare step", before.FareStep.Format(before.Currency), after.FareStep.Format(after.Currency))
		settings.compare("time zone", before.Zone.String(), after.Zone.String())
		settings.compare("agency", before.Agency, after.Agency)
		settings.compare("language", before.Language, after.Language)
		settings.transfers(before.Transfers, after.Transfers)
		d.Settings = settings
	}
	d.Trains = changesOf(before.Trains, after.Trains, (*Train).Label, trainChanges)
	d.Stations = changesOf(before.Stations, after.Stations, func(s *Station) string { return s.Name }, stationChanges)
	return d
}

func changesOf[T any](before, after []*T, nameOf func(*T) string, compare func(a, b *T) []string) Changes {
	changes := Changes{Added: []string{}, Removed: []string{}, Changed: []Change{}}
	unmatched := make(map[string]*T, len(before))
	for _, item := range before {
		unmatched[nameOf(item)] = item
	}
	for _, item := range after {
		name := nameOf(item)
		if old := unmatched[name]; old == nil {
			changes.Added = append(changes.Added, name)
		} else if what := compare(old, item); len(what) > 0 {
			changes.Changed = append(changes.Changed, Change{name, what})
		}
		delete(unmatched, name)
	}
	for _, item := range before {
		if unmatched[nameOf(item)] != nil {
			changes.Removed = append(changes.Removed, nameOf(item))
		}
	}
	return changes
}

// Empty reports whether nothing that passengers can see would change.
func (d Difference) Empty() bool { return len(d.Settings)+d.Trains.count()+d.Stations.count() == 0 }

func (c Changes) count() int { return len(c.Added) + len(c.Removed) + len(c.Changed) }

// String writes the difference for a terminal, with at most 20 lines of each kind and no final newline.
func (d Difference) String() string {
	if d.Empty() {
		return "no changes"
	}
	return strings.Join(slices.Concat(d.Settings, d.Trains.lines("trains"), d.Stations.lines("stations")), "\n")
}

func (c Changes) lines(noun string) []string {
	const shown = 20
	if c.count() == 0 {
		return nil
	}
	lines := []string{fmt.Sprintf("%s: %d added, %d removed, %d changed", noun, len(c.Added), len(c.Removed), len(c.Changed))}
	changed := each(c.Changed, func(c Change) string { return c.Name + ": " + strings.Join(c.What, "; ") })
	for i, items := range [][]string{c.Added, c.Removed, changed} {
		mark := "  " + "+-~"[i:i+1] + " "
		for _, item := range items[:min(shown, len(items))] {
			lines = append(lines, mark+item)
		}
		if len(items) > shown {
			lines = append(lines, fmt.Sprintf("%sand %d more", mark, len(items)-shown))
		}
	}
	return lines
}

type changeList []string

func (l *changeList) compare(what, before, after string) {
	if before != after {
		*l = append(*l, fmt.Sprintf("%s %s → %s", what, cmp.Or(before, "none"), cmp.Or(after, "none")))
	}
}

// list adds a line that names the first few of some items, if there are any.
func (l *changeList) list(what string, items []string) {
	if len(items) > 0 {
		*l = append(*l, what+" "+Examples(items))
	}
}

func stationChanges(a, b *Station) []string {
	var l changeList
	l.compare("code", a.Code, b.Code)
	l.compare("city", a.City, b.City)
	l.compare("pinyin", a.Pinyin, b.Pinyin)
	l.compare("other names", a.otherNames(), b.otherNames())
	l.compare("sale time", a.SaleClock(), b.SaleClock())
	l.compare("transfer minutes", fmt.Sprint(a.Transfer.Minutes()), fmt.Sprint(b.Transfer.Minutes()))
	l.compare("time zone", ZoneName(a.Zone, nil), ZoneName(b.Zone, nil))
	l.compare("coordinates", a.Coordinates.String(), b.Coordinates.String())
	return l
}

func (s *Station) otherNames() string {
	return strings.Join(each(s.Names, func(n OtherName) string { return label(n.Name, n.Language) }), ", ")
}

func (l *changeList) transfers(before, after []Transfer) {
	onlyIn := func(these, others []Transfer) (rules []string) {
		known := make(map[Transfer]bool, len(others))
		for _, rule := range others {
			known[rule] = true
		}
		for _, rule := range these {
			if !known[rule] {
				rules = append(rules, rule.String())
			}
		}
		return rules
	}
	known := len(*l)
	l.list("transfers added:", onlyIn(after, before))
	l.list("transfers removed:", onlyIn(before, after))
	if len(*l) == known && !slices.Equal(before, after) {
		*l = append(*l, "the order of transfers")
	}
}
