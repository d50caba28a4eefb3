package v1

import (
	"railpool/api"
	"railpool/api/v1/report"
	"railpool/internal/people/account"
	"railpool/internal/rail/inventory"
)

type remainingInput struct {
	TrainNumber
	Date string `query:"date" required:"true" doc:"The day on which the run starts"`
	From string `query:"from" maxLength:"200" doc:"With to: only this pair, with its seat IDs one by one"`
	To   string `query:"to" maxLength:"200"`
}

type remainingView struct {
	Run       inventory.RunID                             `json:"run"`
	Version   int64                                       `json:"version"`
	Remaining map[string]map[string]map[string]placesView `json:"remaining"` // by from, to and class
	Load      []report.LegLoad                            `json:"load" doc:"How full each leg is"`
}

type placesView struct {
	Count int      `json:"count"`
	Seats []string `json:"seats"`
}

func (s *Operations) registerRemaining() {
	api.Route(s.Server, api.Endpoint{
		ID: "remaining", Route: "GET /v1/trains/{train}/remaining", Tag: "search", Summary: "Get a run's stored remaining document",
		Needs: account.Look,
	}, s.remaining)
}

func (s *Operations) remaining(c *api.Call, in *remainingInput) (*remainingView, error) {
	start, err := s.searchDate(in.Date)
	if err != nil {
		return nil, err
	}
	run, err := s.Remaining.Numbered(in.Train, start)
	if err != nil {
		return nil, err
	}
	document, err := s.Remaining.Document(c, run.ID)
	if err == nil && in.From+in.To != "" {
		err = s.Remaining.Narrow(document, in.From, in.To)
	}
	if err != nil {
		return nil, err
	}
	view := &remainingView{document.ID, document.Version, map[string]map[string]map[string]placesView{}, report.Legs(run)}
	for from, ends := range document.Remaining {
		view.Remaining[from] = map[string]map[string]placesView{}
		for to, classes := range ends {
			view.Remaining[from][to] = map[string]placesView{}
			for class, places := range classes {
				view.Remaining[from][to][class] = placesView(places)
			}
		}
	}
	return view, nil
}
