package v1

import (
	"io"

	"railpool/api"

	"railpool/api/v1/report"
)

func (s *Operations) registerReports() {
	routeReport(s, "passengerList", "/v1/runs/{date}/{train}/passengers", "List a run's passengers, with their ID numbers masked", readRun(s, s.Reports.Passengers))
	routeReport(s, "runLoad", "/v1/runs/{date}/{train}/load", "Get a run's load on each leg", readRun(s, s.Reports.Load))
	routeReport(s, "boardings", "/v1/runs/{date}/{train}/boardings", "Count who has boarded a run, and who has not", readRun(s, s.Reports.Boardings))
	routeReport(s, "sales", "/v1/reports/sales", "Get a day's sales, or sales over time",
		func(c *api.Call, in *report.SalesQuery) (*report.Sales, error) { return s.Reports.Sales(c, *in) })
}

// routeReport adds a report as JSON at a path, and as CSV at the path with .csv.
func routeReport[I any, R report.Table](s *Operations, id, path, summary string, read func(*api.Call, *I) (R, error)) {
	e := api.Endpoint{ID: id, Route: "GET " + path, Tag: "reports", Summary: summary, Roles: operators}
	api.Route(s.Server, e, read)
	e.ID, e.Route, e.Summary = id+"CSV", e.Route+".csv", summary+", as CSV"
	routeFile(s.Server, e, "text/csv; charset=utf-8", func(c *api.Call, in *I, w io.Writer) (string, error) {
		table, err := read(c, in)
		if err != nil {
			return "", err
		}
		return table.Title() + ".csv", report.WriteCSV(w, table)
	})
}
