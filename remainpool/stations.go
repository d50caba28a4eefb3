package remainpool

import (
	"strings"

	"railpool/dictionary"
	"railpool/internal/kit/fault"
)

// The methods of this file need mu.

// stations appends the names of the stations that text stands for. A name as it is or
// was written wins over one that is only spelt alike.
func (p *Pool) stations(dst []string, field, text string, city bool) ([]string, error) {
	if text = strings.TrimSpace(text); text == "" {
		return nil, fault.Field(field, "is required")
	}
	d := p.newest
	if d != nil {
		if city && d.City(text) != nil {
			return appendNames(dst, d.City(text)), nil
		}
		if station := d.Exact(text); station != nil {
			return p.appendStation(dst, station, city), nil
		}
	}
	switch {
	case p.former[text] != "": // the station has been renamed, and old tickets still carry this name
		return append(dst, p.former[text]), nil
	case len(p.stops[text]) > 0: // only runs of an older dictionary call there
		return append(dst, text), nil
	case d == nil:
		return nil, noSuchStation(field, text)
	}
	switch meant, members := d.Spelt(text), d.CitySpelt(text); {
	case city && members != nil:
		return appendNames(dst, members), nil
	case len(meant) == 1:
		return p.appendStation(dst, meant[0], city), nil
	case len(meant) > 1:
		choices := dictionary.Examples(appendNames(nil, meant))
		return nil, fault.Field(field, "%.40q could be several stations; name one of %s", text, choices).Because(fault.NoSuchStation)
	case members != nil || d.City(text) != nil:
		return nil, fault.Field(field, "%.40q is a city: name one of its stations, or search with city=true", text).Because(fault.CityNotStation)
	}
	return nil, noSuchStation(field, text)
}

func noSuchStation(field, text string) error {
	return fault.Field(field, "there is no station %.40q", text).Because(fault.NoSuchStation)
}

// appendStation appends a station or, with city, all those of its city.
func (p *Pool) appendStation(dst []string, station *dictionary.Station, city bool) []string {
	if city && station.City != "" {
		return appendNames(dst, p.newest.City(station.City))
	}
	return append(dst, station.Name)
}

func appendNames(dst []string, stations []*dictionary.Station) []string {
	for _, s := range stations {
		dst = append(dst, s.Name)
	}
	return dst
}

// ends appends the stations at each end of a query.
func (p *Pool) ends(origins, destinations []string, q *Query) (from, to []string, err error) {
	if from, err = p.stations(origins, "from", q.From, q.City); err == nil {
		to, err = p.stations(destinations, "to", q.To, q.City)
	}
	return from, to, err
}

// Station returns the name of the one station that some text means. field names the text in a refusal.
func (p *Pool) Station(field, text string) (string, error) {
	p.mu.RLock()
	defer p.mu.RUnlock()
	names, err := p.stations(make([]string, 0, 1), field, text, false)
	if err != nil {
		return "", err
	}
	return names[0], nil
}
