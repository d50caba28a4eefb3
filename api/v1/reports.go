package v1

import (
	"io"

	"railpool/api"
	"railpool/api/v1/report"
	"railpool/internal/people/account"
	"railpool/internal/rail/inventory"
)

func (s *Operations) registerReports() {
	const run = "/v1/runs/{date}/{train}/"
	routeReport(s, reading("passengerList", run+"passengers", "List a run's passengers, with their ID numbers masked", account.ReadPassengers),
		withRun(s, func(c *api.Call, id inventory.RunID, _ *RunPath) (*report.PassengerList, error) {
			list, err := s.Reports.Passengers(c, id)
			if err != nil {
				return nil, err
			}
			return list, s.Helpdesk.Listed(c, c.Caller, id)
		}))
	routeReport(s, reading("runLoad", run+"load", "Get a run's load on each leg, also after it has been retired", account.ReadRuns), readRun(s, s.Reports.Load))
	routeReport(s, reading("runRefusals", run+"refusals", "Count the orders that a run was too full for", account.ReadRuns), readRun(s, s.Reports.Refusals))
	routeReport(s, reading("boardings", run+"boardings", "Count who has boarded a run, and who has not", account.ReadRuns), readRun(s, s.Reports.Boardings))
	routeReport(s, reading("sales", "/v1/reports/sales", "Get a day's sales, or sales over time", account.ReadBooks),
		func(c *api.Call, in *report.SalesQuery) (*report.Sales, error) { return s.Reports.Sales(c, *in) })
	routeReport(s, reading("split", "/v1/reports/split", "Split some days' sales by train, station pair, class, channel, agency or clerk", account.ReadBooks),
		func(c *api.Call, in *report.SplitQuery) (*report.Split, error) { return s.Reports.Split(c, *in) })
}

func reading(id, path, summary string, needs account.Permission) api.Endpoint {
	return api.Endpoint{ID: id, Route: "GET " + path, Tag: "reports", Summary: summary, Needs: needs}
}

// routeReport adds a report as JSON, and as CSV.
func routeReport[I any, R report.Table](s *Operations, e api.Endpoint, read func(*api.Call, *I) (R, error)) {
	api.Route(s.Server, e, read)
	routeCSV(s.Server, e, func(c *api.Call, in *I, w io.Writer) (string, error) {
		table, err := read(c, in)
		if err != nil {
			return "", err
		}
		return table.Title(), report.WriteCSV(w, table)
	})
}

// routeCSV adds the twin of an endpoint, at its path with .csv.
func routeCSV[I any](server *api.Server, e api.Endpoint, write func(*api.Call, *I, io.Writer) (title string, err error)) {
	e.ID, e.Route, e.Summary = e.ID+"CSV", e.Route+".csv", e.Summary+", as CSV"
	routeFile(server, e, "text/csv; charset=utf-8", func(c *api.Call, in *I, w io.Writer) (string, error) {
		title, err := write(c, in, w)
		return title + ".csv", err
	})
}

// maxRows is the most rows of a list that is downloaded. A command has no limit.
const maxRows = 200_000

// routeList adds the CSV twin of an endpoint that gives a list page by page.
func routeList[I, V any](server *api.Server, e api.Endpoint, open func(*api.Call, *I) (*report.List[V], error)) {
	routeCSV(server, e, func(c *api.Call, in *I, w io.Writer) (string, error) {
		list, err := open(c, in)
		if err != nil {
			return "", err
		}
		return list.Name, list.WriteCSV(c, w, maxRows)
	})
}
