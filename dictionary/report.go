package dictionary

import (
	"fmt"
	"slices"
	"strings"

	"railpool/internal/kit/fault"
)

// Counts is the size of a dictionary. Each variant counts as a train.
type Counts struct {
	Trains   int `bson:"trains" json:"trains"`
	Stations int `bson:"stations" json:"stations"`
	Stops    int `bson:"stops" json:"stops"`
}

// Counts returns the dictionary's size.
func (d *Dictionary) Counts() Counts {
	counts := Counts{Trains: len(d.Trains), Stations: len(d.Stations)}
	for _, t := range d.Trains {
		counts.Stops += len(t.Calls)
	}
	return counts
}

// Report describes a timetable that was read.
type Report struct {
	Format Format `json:"format"`
	Counts
	Currency string       `json:"currency"`
	Timezone string       `json:"timezone"`
	Sellable bool         `json:"sellable"`        // whether it can be imported as it is
	Needs    []string     `json:"needs"`           // what selling every train still needs
	Notes    []string     `json:"notes"`           // what was assumed or left out
	Modes    map[Mode]int `json:"modes,omitempty"` // how many trains have each mode; absent if none names one
	Period
}

// String writes the report for a terminal, with no final newline.
func (r Report) String() string {
	text := fmt.Sprintf("%s: %d trains, %d stations, %d stops (%s, %s)",
		r.Format, r.Trains, r.Stations, r.Stops, r.Timezone, r.Currency)
	if dates := r.dates(); dates != "" {
		text += "\nruns " + dates
	}
	for _, need := range r.Needs {
		text += "\nneeds: " + need
	}
	for _, note := range r.Notes {
		text += "\nnote: " + note
	}
	return text
}

func (b *builder) report() Report {
	d := b.dictionary
	if unused := d.unusedConsists(); len(unused) > 0 {
		b.Note("no train has the consist %s", Examples(unused))
	}
	modes := d.countModes()
	b.noteModes(modes)
	b.noteLookalikes()
	return Report{
		Modes: modes, Period: d.period(),
		Format: b.Format, Counts: d.Counts(), Currency: d.Currency, Timezone: d.Zone.String(),
		Sellable: d.Sellable() == nil, Needs: d.needs(), Notes: append([]string{}, b.Notes...),
	}
}

// unusedConsists matter because a slip in one row's name takes that car off its trains.
func (d *Dictionary) unusedConsists() (names []string) {
	used := map[*Consist]bool{}
	for _, t := range d.Trains {
		used[t.Consist] = true
	}
	for _, c := range d.Consists {
		if !used[c] {
			names = append(names, c.Name)
		}
	}
	return names
}

// Sellable refuses a dictionary in which a train has no consist or none has a price.
func (d *Dictionary) Sellable() error {
	if slices.ContainsFunc(d.Trains, (*Train).lacksConsist) || !slices.ContainsFunc(d.Trains, (*Train).hasPrice) {
		return fault.New(fault.Invalid, "this timetable cannot be sold yet. It needs:\n%s", strings.Join(d.needs(), "\n")).Because(fault.Unsellable)
	}
	return nil
}

func (t *Train) lacksConsist() bool { return t.Consist == nil }

func (t *Train) hasPrice() bool {
	if t.Consist == nil {
		return t.Tariff != nil || len(t.Fares) > 0
	}
	return slices.Contains(t.priced, true)
}

func (t *Train) lacksKm() bool {
	return t.Tariff != nil && len(t.Fares) == 0 &&
		slices.ContainsFunc(t.Tariff.Rates, func(r Rate) bool { return r.PerKm > 0 }) &&
		slices.ContainsFunc(t.Calls, func(c Call) bool { return c.Km == NoKm })
}

func (d *Dictionary) needs() []string {
	needs := []string{}
	need := func(what, remedy string, lacks func(*Train) bool) {
		var names []string
		for _, t := range d.Trains {
			if lacks(t) {
				names = append(names, t.Label())
			}
		}
		if len(names) > 0 {
			needs = append(needs, fmt.Sprintf("%s for %s: %s", what, Examples(names), remedy))
		}
	}
	need("a consist", "add consists.csv (and trains.csv, to choose among several), or use the built-in defaults",
		(*Train).lacksConsist)
	need("prices", "add fares.csv or tariffs.csv, or use the built-in defaults",
		func(t *Train) bool { return !t.hasPrice() && !t.lacksKm() })
	need("km at every stop", "a tariff by distance prices no ride without them", (*Train).lacksKm)
	need("a price in every class", "a class with no price is not sold",
		func(t *Train) bool { return t.hasPrice() && slices.Contains(t.priced, false) })
	return needs
}

// Examples names the first few of a list: "G1, G2, G3 and 7 more".
func Examples(names []string) string {
	const shown = 3
	if len(names) <= shown {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
}
