package v1

import (
	"cmp"
	"context"

	"railpool/api"

	"railpool/api/v1/report"
	"railpool/dictionary"
	"railpool/internal/people/account"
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

func (s *Operations) registerRuns() {
	api.Route(s.Server, api.Endpoint{ID: "listRuns", Route: "GET /v1/runs", Tag: "runs", Summary: "List a day's runs, with their state and load", Needs: account.ReadRuns},
		func(_ *api.Call, in *runsInput) (report.RunList, error) {
			start, err := s.searchDate(cmp.Or(in.Date, dictionary.DateOf(s.Clock()).String()))
			if err != nil {
				return report.RunList{}, err
			}
			return s.Reports.Runs(start, in.Train, in.Kept, in.After, in.Limit), nil
		})
	api.Route(s.Server, api.Endpoint{ID: "getRun", Route: "GET /v1/runs/{date}/{train}", Tag: "runs", Summary: "Get a run's calls, load, quotas, blocked places and log", Needs: account.ReadRuns},
		readRun(s, s.Reports.Run))
	api.Route(s.Server, api.Endpoint{ID: "chartRun", Route: "GET /v1/runs/{date}/{train}/chart", Tag: "runs", Summary: "Get which ticket spans which legs of each place", Needs: account.ReadRuns},
		readRun(s, s.Reports.Chart))

	s.registerReplans()
}
