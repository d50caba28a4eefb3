// Package dictionary owns the static facts of a railway: stations, trains,
// consists and fares. It validates them, and stores them as immutable versions.
//
// A Dictionary and all that it points to never change once built, so any number
// of goroutines may read them. Package source reads one from files.
package dictionary

import (
	"slices"
	"strings"
	"sync"
	"time"

	"railpool/internal/rail/money"
)

// Dictionary is one version of the timetable.
type Dictionary struct {
	Version   int    // 0 unless it was loaded from a Store
	Agency    string // the railway's name for journey planners; may be empty
	Language  string // of its names, as a tag such as zh; may be empty
	Currency  string
	FareStep  money.Amount   // tariff prices are multiples of this
	Zone      *time.Location // of trains that name none
	OwnZone   bool           // Zone is the timetable's own, and not the railway's default
	Trains    []*Train       // by name, then variant
	Stations  []*Station     // by name
	Consists  []*Consist     // by name
	Tariffs   []*Tariff      // by name
	Transfers []Transfer     // the first that fits a change decides

	byName     map[string]*Station
	byFolded   map[string]*Station // by code, or else by name
	cities     map[string][]*Station
	numbers    map[string][]*Train
	named      map[string][]*Train
	spellings  func() *spellings
	transfers  transfers
	detailed   bool // some train has a mode, a route or a group
	longestRun int
}

// index readies a dictionary whose exported fields are valid.
func (d *Dictionary) index() {
	slices.SortFunc(d.Stations, func(a, b *Station) int { return strings.Compare(a.Name, b.Name) })
	slices.SortFunc(d.Consists, func(a, b *Consist) int { return strings.Compare(a.Name, b.Name) })
	slices.SortFunc(d.Tariffs, func(a, b *Tariff) int { return strings.Compare(a.Name, b.Name) })
	slices.SortFunc(d.Trains, compareTrains)
	d.indexStations()
	d.indexTransfers()
	d.spellings = sync.OnceValue(d.spell)

	d.named = make(map[string][]*Train, len(d.Trains))
	d.numbers = make(map[string][]*Train, len(d.Trains))
	for _, t := range d.Trains {
		t.currency, t.fareStep = d.Currency, d.FareStep
		t.compile()
		d.detailed = d.detailed || t.detailed()
		d.named[fold(t.Name)] = append(d.named[fold(t.Name)], t)
		d.numbers[fold(t.Name)] = append(d.numbers[fold(t.Name)], t)
		d.longestRun = max(d.longestRun, int(t.Calls[len(t.Calls)-1].Arrive)/secondsPerDay+1)
	}
	for _, t := range d.Trains {
		for _, alias := range t.Aliases {
			d.addNumber(alias, t)
		}
		for i := range t.Calls {
			if number := t.NewNumber(i); number != "" {
				d.addNumber(number, t)
			}
		}
	}
}

func (d *Dictionary) addNumber(number string, t *Train) {
	key := fold(number)
	trains := d.numbers[key]
	if key == fold(t.Name) || len(trains) > 0 && trains[len(trains)-1] == t {
		return
	}
	d.numbers[key] = append(trains, t)
}

// Variants returns the trains that go by a number: first those of that name,
// then those that carry it on part of their way. Letter case does not matter.
func (d *Dictionary) Variants(number string) []*Train {
	number, _, _ = strings.Cut(number, "/")
	return lookUp(d.numbers, number)
}

// Train returns the variant of the named train that starts on a date, or nil.
func (d *Dictionary) Train(name string, start Date) *Train {
	for _, t := range lookUp(d.named, name) {
		if t.RunsOn(start) {
			return t
		}
	}
	return nil
}

// Details returns the train from which to take a run's mode, routes and groups. Those are no part of a fingerprint,
// so a run does not move when they change: if d has the train that the run was planned from, it has their latest state.
// d may be nil.
func (d *Dictionary) Details(planned *Train, start Date) *Train {
	if d == nil || !d.detailed && !planned.detailed() {
		return planned
	}
	if t := d.Train(planned.Name, start); t != nil && t.fingerprint == planned.fingerprint {
		return t
	}
	return planned
}

// LongestRun returns the most calendar days that one run touches: 1 if no
// train passes midnight, 2 if one passes it once.
func (d *Dictionary) LongestRun() int { return d.longestRun }

// fold is the form in which names that differ only in ASCII case are equal.
func fold(name string) string {
	if !strings.ContainsFunc(name, func(r rune) bool { return 'a' <= r && r <= 'z' }) {
		return name
	}
	return string(appendFolded(nil, name))
}

func appendFolded(dst []byte, name string) []byte {
	for i := range len(name) {
		c := name[i]
		if 'a' <= c && c <= 'z' {
			c -= 'a' - 'A'
		}
		dst = append(dst, c)
	}
	return dst
}

// lookUp finds a name among folded keys without allocating.
func lookUp[V any](index map[string]V, name string) V {
	var buffer [128]byte
	return index[string(appendFolded(buffer[:0], name))]
}
