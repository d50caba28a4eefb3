package v1

import (
	"slices"
	"time"

	"railpool/api"
	"railpool/dictionary"
	"railpool/internal/rail/inventory"
)

// TrainNumber is embedded in the input of each search about one train.
type TrainNumber struct {
	Train string `path:"train" maxLength:"200" doc:"Any number that the train goes by"`
}

// RunQuery is embedded in the input of each search about one run.
type RunQuery struct {
	Run inventory.RunID `query:"run" maxLength:"200" doc:"As a search gives it; needed where the train and date name more than one"`
}

type timetableInput struct {
	TrainNumber
	RunQuery
	Date string `query:"date" required:"true" doc:"The day on which the run starts or, with from, leaves that station"`
	From string `query:"from" maxLength:"200"`
}

type timetableView struct {
	Train   string              `json:"train"`
	Run     inventory.RunID     `json:"run"`
	Date    dictionary.Date     `json:"date" doc:"The day on which the run starts."`
	State   string              `json:"state" enum:"planned,selling,stopped,cancelled" doc:"A planned run is not open yet."`
	Mode    modeView            `json:"mode,omitempty"`
	Retimed bool                `json:"retimed,omitempty"`
	Calls   []timetableCallView `json:"calls"`
}

type timetableCallView struct {
	Station string    `json:"station"`
	Number  string    `json:"number" doc:"The train's number from here on."`
	Route   string    `json:"route,omitempty" doc:"The name of the line or service from here on."`
	Arrives time.Time `json:"arrives,omitzero"`
	Departs time.Time `json:"departs,omitzero"`
	Km      *float64  `json:"km,omitempty"`
	Board   bool      `json:"board"`
	Alight  bool      `json:"alight"`
	Closed  bool      `json:"closed,omitempty" doc:"The timetable has it, but this run does not serve it."`
}

func viewTimetable(run *inventory.Run, details *dictionary.Train, planned bool) *timetableView {
	table := &timetableView{Train: run.Train.Name, Run: run.ID, Date: run.Start, State: string(run.Shown()), Retimed: len(run.Times) > 0}
	table.Mode = modeView(details.Mode)
	if planned {
		table.State = "planned"
	}
	for i, call := range run.Train.Calls {
		row := timetableCallView{Station: call.Station, Number: call.Number, Route: details.Route(i), Closed: slices.Contains(run.Closed, i)}
		if i > 0 {
			row.Arrives, row.Alight = run.Arrives(i), call.Alight
		}
		if i < run.Legs() {
			row.Departs, row.Board = run.Departs(i), call.Board
		}
		if call.Km != dictionary.NoKm {
			row.Km = &call.Km
		}
		table.Calls = append(table.Calls, row)
	}
	return table
}

func (s *Search) registerTimetable() {
	api.Route(s.Server, api.Endpoint{ID: "timetable", Route: "GET /v1/trains/{train}", Tag: "search", Summary: "Get a train's calls on a date", InMemory: true},
		func(_ *api.Call, in *timetableInput) (*timetableView, error) {
			date, err := s.searchDate(in.Date)
			if err != nil {
				return nil, err
			}
			run, planned, err := s.Remaining.Timetable(in.Train, in.Run, date, in.From)
			if err != nil {
				return nil, err
			}
			return viewTimetable(run, s.Remaining.Details(run), planned), nil
		})
}
