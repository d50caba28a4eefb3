package dictionary

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// NoSaleTime is the SaleTime of a station that names none.
const NoSaleTime time.Duration = -1

// Station is a place where trains call.
type Station struct {
	Name, Code, City string
	Pinyin, Initials string         // lower case; derived from the name where not given
	SaleTime         time.Duration  // after midnight, or NoSaleTime
	Transfer         time.Duration  // the least time to change trains; 0 if it names none
	Zone             *time.Location // nil if it keeps the time of each train
	Names            []OtherName    // by language
	Coordinates      Coordinates    // zero if it names none
}

// OtherName is a translation of a station's name, or another by which it is known.
type OtherName struct {
	Name     string `bson:"name"`
	Language string `bson:"language,omitempty"` // a tag such as en or de-ch; empty if the name is no translation
}

// SaleClock writes the SaleTime as 08:15, or nothing if there is none.
func (s *Station) SaleClock() string {
	if s.SaleTime == NoSaleTime {
		return ""
	}
	return Clock(int32(s.SaleTime / time.Second))
}

func (d *Dictionary) indexStations() {
	d.byName = make(map[string]*Station, len(d.Stations))
	d.byFolded = make(map[string]*Station, 2*len(d.Stations))
	d.cities = map[string][]*Station{}
	for _, s := range d.Stations {
		d.byName[s.Name], d.byFolded[fold(s.Name)] = s, s
		if s.City != "" {
			d.cities[fold(s.City)] = append(d.cities[fold(s.City)], s)
		}
	}
	for _, s := range d.Stations {
		if s.Code != "" {
			d.byFolded[fold(s.Code)] = s
		}
	}
}

// Exact returns the station of that name or code, in any case of its ASCII letters, or nil.
func (d *Dictionary) Exact(nameOrCode string) *Station {
	if s := d.byName[nameOrCode]; s != nil {
		return s
	}
	return lookUp(d.byFolded, nameOrCode)
}

// Station returns the station that a person means by some text, or nil if there is none or it could be several.
func (d *Dictionary) Station(text string) *Station {
	if s := d.Exact(text); s != nil {
		return s
	}
	if meant := d.Spelt(text); len(meant) == 1 {
		return meant[0]
	}
	return nil
}

// City returns the stations of a city, by name.
func (d *Dictionary) City(name string) []*Station { return lookUp(d.cities, name) }

// buildNames gives stations their other names, of which the first in a language is the one shown.
func (b *builder) buildNames() {
	for _, row := range b.Names {
		s, name := lookUp(b.stations, row.Station), OtherName{row.Name, strings.ToLower(row.Language)}
		b.checkNames(row.At, "name", row.Name, "language", row.Language)
		switch {
		case s == nil:
			b.Problems.Add(row.At, "there is no station %s", row.Station)
		case slices.Contains(s.Names, name):
		case len(s.Names) == MaxOtherNames:
			b.Problems.Add(row.At, "station %s has more than %d other names", s.Name, MaxOtherNames)
		default:
			s.Names = append(s.Names, name)
		}
	}
	for _, s := range b.dictionary.Stations {
		slices.SortStableFunc(s.Names, func(x, y OtherName) int { return strings.Compare(x.Language, y.Language) })
	}
}

// noteLookalikes matters because a slip in a stop's name makes a station of its own, at which searches miss the train.
func (b *builder) noteLookalikes() {
	seen := make(map[string]string, len(b.dictionary.Stations))
	var pairs []string
	for _, s := range b.dictionary.Stations {
		key := typed(s.Name)
		if stems := stemsOf(key); stems != nil {
			key = stems[0]
		}
		if other := seen[key]; other != "" {
			pairs = append(pairs, fmt.Sprintf("%q and %q", other, s.Name))
		}
		seen[key] = s.Name
	}
	const listed = 20
	for _, pair := range pairs[:min(listed, len(pairs))] {
		b.Note("%s are two stations; if they are one, write its name in one way", pair)
	}
	if len(pairs) > listed {
		b.Note("%d more pairs of stations have almost the same name", len(pairs)-listed)
	}
}
