package api

import "railpool/remainpool"

// TrainNumber is embedded in the input of each search about one train.
type TrainNumber struct {
	Train string `path:"train" maxLength:"200" doc:"Any number that the train goes by"`
}

type timetableInput struct {
	TrainNumber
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
			return s.Remaining.Timetable(in.Train, date, in.From)
		})
}
