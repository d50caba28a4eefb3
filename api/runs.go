package api

import (
	"cmp"
	"context"

	"railpool/dictionary"
	"railpool/internal/booking"
	"railpool/internal/inventory"
	"railpool/internal/report"
	"railpool/seatpool"
)

// RunPath is embedded in the input of each request about one run.
type RunPath struct {
	Date string `path:"date" doc:"The day on which the run starts"`
	TrainNumber
}

type runsInput struct {
	Date  string `query:"date" doc:"The day on which the runs start; today by default"`
	Train string `query:"train" maxLength:"200" doc:"Only trains whose names hold this"`
	Paged
}

// RunBody is the input of a request that changes one run.
type RunBody[B any] struct {
	RunPath
	Body B
}

type seatRequest struct {
	Seat dictionary.SeatID `json:"seat" maxLength:"20" example:"02-05A"`
}

type quotaList struct {
	Quotas []seatpool.Quota `json:"quotas" maxItems:"50"`
}

// onRun is an input that names a run.
type onRun interface{ path() RunPath }

func (p RunPath) path() RunPath { return p }

// withRun gives a handler the ID of the run that its input names.
func withRun[I onRun, B any](s *Server, handle func(*call, inventory.RunID, *I) (B, error)) func(*call, *I) (B, error) {
	return func(c *call, in *I) (body B, err error) {
		path := (*in).path()
		start, err := s.searchDate(path.Date)
		if err != nil {
			return body, err
		}
		return handle(c, report.Of(s.Office).RunID(start, path.Train), in)
	}
}

// readRun turns a report on a run into a handler.
func readRun[B any](s *Server, read func(context.Context, inventory.RunID) (B, error)) func(*call, *RunPath) (B, error) {
	return withRun(s, func(c *call, id inventory.RunID, _ *RunPath) (B, error) { return read(c, id) })
}

// routeAction adds an endpoint that changes a run, and answers with the run as it then stands.
func routeAction[I onRun](s *Server, id, action, summary string, act func(*call, inventory.RunID, *I) error) {
	route(s, endpoint{id: id, route: "POST /v1/runs/{date}/{train}/" + action, tag: "runs", summary: summary, roles: operators, timeout: longTimeout},
		withRun(s, func(c *call, run inventory.RunID, in *I) (*report.RunDetail, error) {
			if err := act(c, run, in); err != nil {
				return nil, err
			}
			return report.Of(s.Office).Run(c, run)
		}))
}

func (s *Server) registerRuns() {
	office, reader := s.Office, report.Of(s.Office)
	route(s, endpoint{id: "listRuns", route: "GET /v1/runs", tag: "runs", summary: "List a day's runs, with their state and load", roles: operators},
		func(_ *call, in *runsInput) (report.RunList, error) {
			start, err := s.searchDate(cmp.Or(in.Date, dictionary.DateOf(s.Clock()).String()))
			if err != nil {
				return report.RunList{}, err
			}
			return reader.Runs(start, in.Train, in.After, in.Limit), nil
		})
	route(s, endpoint{id: "getRun", route: "GET /v1/runs/{date}/{train}", tag: "runs", summary: "Get a run's calls, load, quotas, blocked places and log", roles: operators},
		readRun(s, reader.Run))
	route(s, endpoint{id: "chartRun", route: "GET /v1/runs/{date}/{train}/chart", tag: "runs", summary: "Get which ticket spans which legs of each place", roles: operators},
		readRun(s, reader.Chart))

	routeAction(s, "stopRun", "stop", "Stop selling a run; its tickets and holds stand",
		func(c *call, run inventory.RunID, _ *RunPath) error { return office.StopSales(c, c.operator(), run) })
	routeAction(s, "resumeRun", "resume", "Sell a stopped run again",
		func(c *call, run inventory.RunID, _ *RunPath) error { return office.ResumeSales(c, c.operator(), run) })
	routeAction(s, "cancelRun", "cancel", "Cancel a run for good, and refund its tickets in full",
		func(c *call, run inventory.RunID, _ *RunPath) error { return office.CancelRun(c, c.operator(), run) })
	routeAction(s, "blockSeat", "block", "Take a place off sale; tickets already sold for it stand",
		func(c *call, run inventory.RunID, in *RunBody[seatRequest]) error {
			return office.Block(c, c.operator(), run, in.Body.Seat)
		})
	routeAction(s, "unblockSeat", "unblock", "Put a blocked place back on sale",
		func(c *call, run inventory.RunID, in *RunBody[seatRequest]) error {
			return office.Unblock(c, c.operator(), run, in.Body.Seat)
		})
	routeAction(s, "addCar", "cars", "Add a car, whose places go to the waitlist first",
		func(c *call, run inventory.RunID, in *RunBody[dictionary.Car]) error {
			return office.AddCar(c, c.operator(), run, in.Body)
		})
	routeAction(s, "retimeRun", "retime", "Move a run's times; its tickets follow",
		func(c *call, run inventory.RunID, in *RunBody[booking.Retiming]) error {
			return office.Retime(c, c.operator(), run, in.Body)
		})
}

func (s *Server) registerQuotas() {
	get := func(c *call, in *TrainNumber) (quotaList, error) {
		quotas, err := s.Office.Quotas(c, in.Train)
		return quotaList{quotas}, err
	}
	route(s, endpoint{id: "getQuotas", route: "GET /v1/trains/{train}/quotas", tag: "runs", summary: "Get the places that a train keeps for channels and long rides", roles: operators}, get)
	route(s, endpoint{id: "setQuotas", route: "PUT /v1/trains/{train}/quotas", tag: "runs", summary: "Replace a train's quotas, on its open runs and those to come", roles: operators},
		func(c *call, in *struct {
			TrainNumber
			Body quotaList
		}) (quotaList, error) {
			if err := s.Office.SetQuotas(c, c.operator(), in.Train, in.Body.Quotas); err != nil {
				return quotaList{}, err
			}
			return get(c, &in.TrainNumber)
		})
}
