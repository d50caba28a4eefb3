package dictionary

import (
	"cmp"
	"slices"
	"strings"
)

// spellings finds a dictionary's stations by what people type. It is built when it is first needed.
type spellings struct {
	list   []spelling // the busiest first
	whole  map[string]meaning
	cities map[string]string // a typed city → its name, or "" if it could be several
	latin  map[string]string
}

// meaning is the stations to which a form is closest.
type meaning struct {
	closeness int
	stations  []*Station
}

func (d *Dictionary) spell() *spellings {
	calls := map[string]int{}
	for _, t := range d.Trains {
		for i := range t.Calls {
			calls[t.Calls[i].Station]++
		}
	}
	all := &spellings{whole: map[string]meaning{}, cities: map[string]string{}, latin: map[string]string{}}
	for _, s := range d.Stations {
		sp := spellingOf(s)
		sp.calls = calls[s.Name]
		all.add(sp)
	}
	slices.SortStableFunc(all.list, func(a, b spelling) int { return cmp.Compare(b.calls, a.calls) })
	return all
}

func (all *spellings) add(sp spelling) {
	s := sp.station
	all.list = append(all.list, sp)
	for closeness, forms := range sp.forms[:abbreviated] {
		for _, form := range forms {
			if known, ok := all.whole[form]; !ok || closeness < known.closeness {
				all.whole[form] = meaning{closeness, []*Station{s}}
			} else if closeness == known.closeness {
				all.whole[form] = meaning{closeness, append(known.stations, s)}
			}
		}
	}
	for _, form := range sp.city {
		if city, known := all.cities[form]; !known {
			all.cities[form] = s.City
		} else if fold(city) != fold(s.City) {
			all.cities[form] = ""
		}
	}
	if name := s.latin(); name != "" {
		all.latin[s.Name] = name
	}
}

// keysOf returns the forms that some text may stand for, the likeliest first. Only in pinyin is ü a v.
func keysOf(text string) []string {
	key := typed(text)
	keys := append([]string{key}, stemsOf(key)...)
	if lower := strings.ToLower(text); strings.Contains(lower, "lü") || strings.Contains(lower, "nü") {
		keys = append(keysOf(strings.ReplaceAll(lower, "ü", "v")), keys...)
	}
	return keys
}

// Spelt returns the stations that some text names in full, whatever its case, spaces and accents: by their names in
// any language or by their pinyin, with or without the word for a station. The caller must not change the slice.
func (d *Dictionary) Spelt(text string) []*Station {
	for _, key := range keysOf(text) {
		if m, ok := d.spellings().whole[key]; ok {
			return m.stations
		}
	}
	return nil
}

// CitySpelt is City for a name that is written in another way, such as in pinyin.
func (d *Dictionary) CitySpelt(text string) []*Station {
	return d.City(d.spellings().cities[typed(text)])
}

// FindStations returns up to limit stations for what a person has typed so far.
// Whole matches of a name, code, pinyin or initials come first, then prefixes,
// then stations of a matching city, then names that hold the query. Among
// equals the busier station comes first.
func (d *Dictionary) FindStations(query string, limit int) []*Station {
	keys, list := keysOf(query), d.spellings().list
	var ranked [noMatch][]*Station
	for i := range list {
		rank := noMatch
		for _, key := range keys {
			rank = min(rank, list[i].rank(key))
		}
		if rank < noMatch && len(ranked[rank]) < limit {
			ranked[rank] = append(ranked[rank], list[i].station)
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
	beforeStationWord // as "Wuhan Sta" is, on the way to "Wuhan Station"
	noMatch
)

func (s *spelling) rank(query string) int {
	if query == "" {
		return prefixOfForm
	}
	best := noMatch
	for closeness, forms := range s.forms {
		for _, form := range forms {
			switch rest, begins := strings.CutPrefix(query, form); {
			case form == query && closeness == ownName:
				return wholeName
			case form == query:
				return wholeForm
			case strings.HasPrefix(form, query):
				best = prefixOfForm
			case closeness <= otherName && strings.Contains(form, query):
				best = min(best, insideName)
			case begins && closeness != abbreviated && anyBegins(stationWords, rest):
				best = min(best, beforeStationWord)
			}
		}
	}
	if anyBegins(s.city, query) {
		return min(best, prefixOfCity)
	}
	return best
}

func anyBegins(words []string, prefix string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.HasPrefix(word, prefix) })
}
