package v1

import (
	"railpool/api"
	"railpool/dictionary"
)

type stationsInput struct {
	Query string `query:"q" maxLength:"200" doc:"The beginning of any name, code, pinyin, initials or city; the busiest stations if left out"`
	Limit int    `query:"limit" default:"10" minimum:"1" maximum:"200"`
}

type stationsView struct {
	Stations []stationView `json:"stations"`
}

type stationView struct {
	Name     string          `json:"name"`
	Code     string          `json:"code,omitempty"`
	City     string          `json:"city,omitempty"`
	Pinyin   string          `json:"pinyin,omitempty"`
	Initials string          `json:"initials,omitempty"`
	Names    []otherNameView `json:"names,omitempty" doc:"Its translations and other names"`
}

type otherNameView struct {
	Name     string `json:"name"`
	Language string `json:"language,omitempty" doc:"A tag in lower case, such as en or de-ch"`
}

type spellingsView struct {
	Spellings map[string]string `json:"spellings" doc:"By station: its English name, or else its pinyin, or else a transliteration"`
}

func viewStation(s *dictionary.Station) stationView {
	names := each(s.Names, func(n dictionary.OtherName) otherNameView { return otherNameView(n) })
	return stationView{s.Name, s.Code, s.City, s.Pinyin, s.Initials, names}
}

func (s *Search) registerStations() {
	api.Route(s.Server, api.Endpoint{ID: "stations", Route: "GET /v1/stations", Tag: "search", Summary: "Find stations, best match first", InMemory: true},
		func(_ *api.Call, in *stationsInput) (view stationsView, _ error) {
			if d := s.Remaining.Dictionary(); d != nil {
				view.Stations = each(d.FindStations(in.Query, in.Limit), viewStation)
			}
			return view, nil
		})

	api.Route(s.Server, api.Endpoint{
		ID: "stationSpellings", Route: "GET /v1/stations/spellings", Tag: "search", InMemory: true,
		Summary: "Spell in Latin letters the stations whose names are in another script",
	}, func(*api.Call, *struct{}) (spellingsView, error) {
		if d := s.Remaining.Dictionary(); d != nil {
			return spellingsView{d.LatinNames()}, nil
		}
		return spellingsView{map[string]string{}}, nil
	})
}
