package dictionary

import (
	"cmp"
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

// Station returns the station of that name or code, in any letter case, or nil.
func (d *Dictionary) Station(nameOrCode string) *Station {
	if s := d.byName[nameOrCode]; s != nil {
		return s
	}
	return lookUp(d.byFolded, nameOrCode)
}

// City returns the stations of a city, by name.
func (d *Dictionary) City(name string) []*Station { return lookUp(d.cities, name) }

// spelling is the ways in which a station may be typed.
type spelling struct {
	station *Station
	forms   [5]string // name, code, pinyin, initials, city: the order of preference
	calls   int
}

func (d *Dictionary) spell() []spelling {
	calls := map[string]int{}
	for _, t := range d.Trains {
		for i := range t.Calls {
			calls[t.Calls[i].Station]++
		}
	}
	spellings := make([]spelling, len(d.Stations))
	for i, s := range d.Stations {
		forms := [...]string{typed(s.Name), typed(s.Code), s.Pinyin, s.Initials, typed(s.City)}
		spellings[i] = spelling{s, forms, calls[s.Name]}
	}
	slices.SortStableFunc(spellings, func(a, b spelling) int { return cmp.Compare(b.calls, a.calls) })
	return spellings
}

// FindStations returns up to limit stations for what a person has typed so far.
// Whole matches of a name, code, pinyin or initials come first, then prefixes,
// then stations of a matching city, then names that hold the query. Among
// equals the busier station comes first.
func (d *Dictionary) FindStations(query string, limit int) []*Station {
	query = typed(query)
	var ranked [noMatch][]*Station
	spellings := d.spellings()
	for i := range spellings {
		if rank := spellings[i].rank(query); rank < noMatch && len(ranked[rank]) < limit {
			ranked[rank] = append(ranked[rank], spellings[i].station)
		}
	}
	found := slices.Concat(ranked[:]...)
	return found[:max(0, min(limit, len(found)))]
}

const (
	wholeName = iota
	wholeForm
	prefixOfForm
	prefixOfCity
	insideName
	noMatch
)

func (s *spelling) rank(query string) int {
	name, own, city := s.forms[0], s.forms[:4], s.forms[4]
	switch {
	case query == "":
		return prefixOfForm
	case name == query:
		return wholeName
	case slices.Contains(own, query):
		return wholeForm
	case slices.ContainsFunc(own, func(form string) bool { return strings.HasPrefix(form, query) }):
		return prefixOfForm
	case strings.HasPrefix(city, query):
		return prefixOfCity
	case strings.Contains(name, query):
		return insideName
	}
	return noMatch
}
