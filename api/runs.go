package api

import (
	"cmp"
	"context"
	"strconv"

	"railpool/dictionary"
	"railpool/internal/booking"
	"railpool/internal/ops/report"
	"railpool/internal/rail/inventory"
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

// RunEdit is the input of a request that changes one run.
type RunEdit struct {
	RunPath
	Keyed
	Revision string `query:"expected_revision" pattern:"^[0-9]{1,9}$" doc:"Refuse with version_changed unless the run is at this revision"`
}

func (in RunEdit) edit(c *call) booking.Edit { return c.edit(in.Keyed, given(in.Revision)) }

// given returns a number from a query, or nil if there is none. As an int, 0 could not be told from none.
func given(text string) *int {
	if number, err := strconv.Atoi(text); err == nil {
		return &number
	}
	return nil
}

// RunBody is a RunEdit with a body.
type RunBody[B any] struct {
	RunEdit
	Body B
}

type seatRequest struct {
	Seat dictionary.SeatID `json:"seat" maxLength:"20" example:"02-05A"`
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
		func(c *call, run inventory.RunID, in *RunEdit) error { return office.StopSales(c, in.edit(c), run) })
	routeAction(s, "resumeRun", "resume", "Sell a stopped run again",
		func(c *call, run inventory.RunID, in *RunEdit) error { return office.ResumeSales(c, in.edit(c), run) })
	routeAction(s, "cancelRun", "cancel", "Cancel a run for good, and refund each unfinished ride in full",
		func(c *call, run inventory.RunID, in *RunEdit) error { return office.CancelRun(c, in.edit(c), run) })
	routeAction(s, "blockSeat", "block", "Take a place off sale; tickets already sold for it stand",
		func(c *call, run inventory.RunID, in *RunBody[seatRequest]) error {
			return office.Block(c, in.edit(c), run, in.Body.Seat)
		})
	routeAction(s, "unblockSeat", "unblock", "Put a blocked place back on sale",
		func(c *call, run inventory.RunID, in *RunBody[seatRequest]) error {
			return office.Unblock(c, in.edit(c), run, in.Body.Seat)
		})
	routeAction(s, "addCar", "cars", "Add a car, whose places go to the waitlist first",
		func(c *call, run inventory.RunID, in *RunBody[dictionary.Car]) error {
			return office.AddCar(c, in.edit(c), run, in.Body)
		})
	routeAction(s, "retimeRun", "retime", "Move a run's times; its tickets follow",
		func(c *call, run inventory.RunID, in *RunBody[booking.Retiming]) error {
			return office.Retime(c, in.edit(c), run, in.Body)
		})
}
