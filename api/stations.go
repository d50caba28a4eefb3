package api

import "railpool/dictionary"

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

func (s *Server) registerStations() {
	route(s, endpoint{id: "stations", route: "GET /v1/stations", tag: "search", summary: "Find stations, best match first", inMemory: true},
		func(_ *call, in *stationsInput) (view stationsView, _ error) {
			if d := s.Remaining.Dictionary(); d != nil {
				view.Stations = viewAll(d.FindStations(in.Query, in.Limit), func(s *dictionary.Station) stationView {
					return stationView{s.Name, s.Code, s.City, s.Pinyin, s.Initials}
				})
			}
			return view, nil
		})
}
