package v1

import (
	"cmp"
	"context"
	"strconv"

	"railpool/api"

	"railpool/api/v1/report"
	"railpool/dictionary"
	"railpool/internal/office/dispatch"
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
	Kept  bool   `query:"kept" doc:"Only runs that differ from the newest timetable"`
	Paged
}

// RunEdit is the input of a request that changes one run.
type RunEdit struct {
	RunPath
	Keyed
	Revision string `query:"expected_revision" pattern:"^[0-9]{1,9}$" doc:"Refuse with version_changed unless the run is at this revision"`
}

func (in RunEdit) edit(c *api.Call) dispatch.Edit { return edit(c, in.Keyed, given(in.Revision)) }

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

type retiming struct {
	From    string `json:"from,omitempty" maxLength:"200" doc:"The first station affected; by default the whole run"`
	Minutes int    `json:"minutes" doc:"Later than the timetable, by up to 2,880, or earlier if negative, by up to 1,440"`
}

// onRun is an input that names a run.
type onRun interface{ path() RunPath }

func (p RunPath) path() RunPath { return p }

// withRun gives a handler the ID of the run that its input names.
func withRun[I onRun, B any](s *Operations, handle func(*api.Call, inventory.RunID, *I) (B, error)) func(*api.Call, *I) (B, error) {
	return func(c *api.Call, in *I) (body B, err error) {
		path := (*in).path()
		start, err := s.searchDate(path.Date)
		if err != nil {
			return body, err
		}
		return handle(c, s.Reports.RunID(start, path.Train), in)
	}
}

// readRun turns a report on a run into a handler.
func readRun[B any](s *Operations, read func(context.Context, inventory.RunID) (B, error)) func(*api.Call, *RunPath) (B, error) {
	return withRun(s, func(c *api.Call, id inventory.RunID, _ *RunPath) (B, error) { return read(c, id) })
}

// routeAction adds an endpoint that changes a run, and answers with the run as it then stands.
func routeAction[I onRun](s *Operations, id, action, summary string, act func(*api.Call, inventory.RunID, *I) error) {
	api.Route(s.Server, api.Endpoint{ID: id, Route: "POST /v1/runs/{date}/{train}/" + action, Tag: "runs", Summary: summary, Roles: operators, Timeout: longTimeout},
		withRun(s, func(c *api.Call, run inventory.RunID, in *I) (*report.RunDetail, error) {
			if err := act(c, run, in); err != nil {
				return nil, err
			}
			return s.Reports.Run(c, run)
		}))
}

func (s *Operations) registerRuns() {
	api.Route(s.Server, api.Endpoint{ID: "listRuns", Route: "GET /v1/runs", Tag: "runs", Summary: "List a day's runs, with their state and load", Roles: operators},
		func(_ *api.Call, in *runsInput) (report.RunList, error) {
			start, err := s.searchDate(cmp.Or(in.Date, dictionary.DateOf(s.Clock()).String()))
			if err != nil {
				return report.RunList{}, err
			}
			return s.Reports.Runs(start, in.Train, in.Kept, in.After, in.Limit), nil
		})
	api.Route(s.Server, api.Endpoint{ID: "getRun", Route: "GET /v1/runs/{date}/{train}", Tag: "runs", Summary: "Get a run's calls, load, quotas, blocked places and log", Roles: operators},
		readRun(s, s.Reports.Run))
	api.Route(s.Server, api.Endpoint{ID: "chartRun", Route: "GET /v1/runs/{date}/{train}/chart", Tag: "runs", Summary: "Get which ticket spans which legs of each place", Roles: operators},
		readRun(s, s.Reports.Chart))

	routeAction(s, "stopRun", "stop", "Stop selling a run; its tickets and holds stand",
		func(c *api.Call, run inventory.RunID, in *RunEdit) error {
			return s.Dispatch.StopSales(c, in.edit(c), run)
		})
	routeAction(s, "resumeRun", "resume", "Sell a stopped run again",
		func(c *api.Call, run inventory.RunID, in *RunEdit) error {
			return s.Dispatch.ResumeSales(c, in.edit(c), run)
		})
	routeAction(s, "cancelRun", "cancel", "Cancel a run for good, and refund each unfinished ride in full",
		func(c *api.Call, run inventory.RunID, in *RunEdit) error {
			return s.Dispatch.CancelRun(c, in.edit(c), run)
		})
	routeAction(s, "blockSeat", "block", "Take a place off sale; tickets already sold for it stand",
		func(c *api.Call, run inventory.RunID, in *RunBody[seatRequest]) error {
			return s.Dispatch.Block(c, in.edit(c), run, in.Body.Seat)
		})
	routeAction(s, "unblockSeat", "unblock", "Put a blocked place back on sale",
		func(c *api.Call, run inventory.RunID, in *RunBody[seatRequest]) error {
			return s.Dispatch.Unblock(c, in.edit(c), run, in.Body.Seat)
		})
	routeAction(s, "addCar", "cars", "Add a car, whose places go to the waitlist first",
		func(c *api.Call, run inventory.RunID, in *RunBody[dictionary.Car]) error {
			return s.Dispatch.AddCar(c, in.edit(c), run, in.Body)
		})
	routeAction(s, "retimeRun", "retime", "Move a run's times; its tickets follow",
		func(c *api.Call, run inventory.RunID, in *RunBody[retiming]) error {
			return s.Dispatch.Retime(c, in.edit(c), run, dispatch.Retiming(in.Body))
		})
}
