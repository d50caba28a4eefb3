package api

import (
	"railpool/internal/people/account"
	"railpool/remainpool"
)

type remainingInput struct {
	TrainNumber
	Date string `query:"date" required:"true" doc:"The day on which the run starts"`
	From string `query:"from" maxLength:"200" doc:"With to: only this pair, with its seat IDs one by one"`
	To   string `query:"to" maxLength:"200"`
}

type remainingView struct {
	remainpool.Document
	Load []remainpool.LegLoad `json:"load" doc:"How full each leg is"`
}

func (s *Server) registerRemaining() {
	route(s, endpoint{
		id: "remaining", route: "GET /v1/trains/{train}/remaining", tag: "search", summary: "Get a run's stored remaining document",
		roles: []account.Role{account.Window, account.Operator},
	}, s.remaining)
}

func (s *Server) remaining(c *call, in *remainingInput) (*remainingView, error) {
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
	return &remainingView{*document, remainpool.Load(run)}, nil
}
