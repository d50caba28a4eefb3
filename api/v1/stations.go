package v1

import (
	"railpool/api"
	"railpool/dictionary"
)

type stationsInput struct {
	Query string `query:"q" maxLength:"200" doc:"The beginning of a name, code, pinyin, initials or city; the busiest stations if left out"`
	Limit int    `query:"limit" default:"10" minimum:"1" maximum:"200"`
}

type stationsView struct {
	Stations []stationView `json:"stations"`
}

type stationView struct {
	Name     string `json:"name"`
	Code     string `json:"code,omitempty"`
	City     string `json:"city,omitempty"`
	Pinyin   string `json:"pinyin,omitempty"`
	Initials string `json:"initials,omitempty"`
}

func (s *Search) registerStations() {
	api.Route(s.Server, api.Endpoint{ID: "stations", Route: "GET /v1/stations", Tag: "search", Summary: "Find stations, best match first", InMemory: true},
		func(_ *api.Call, in *stationsInput) (view stationsView, _ error) {
			if d := s.Remaining.Dictionary(); d != nil {
				view.Stations = each(d.FindStations(in.Query, in.Limit), func(s *dictionary.Station) stationView {
					return stationView{s.Name, s.Code, s.City, s.Pinyin, s.Initials}
				})
			}
			return view, nil
		})
}
