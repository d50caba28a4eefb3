package api

import (
	"railpool/internal/rail/inventory"
	"railpool/remainpool"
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

func (s *Server) registerTimetable() {
	route(s, endpoint{id: "timetable", route: "GET /v1/trains/{train}", tag: "search", summary: "Get a train's calls on a date", inMemory: true},
		func(_ *call, in *timetableInput) (*remainpool.Timetable, error) {
			date, err := s.searchDate(in.Date)
			if err != nil {
				return nil, err
			}
			return s.Remaining.Timetable(in.Train, in.Run, date, in.From)
		})
}
