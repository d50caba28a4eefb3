package api

import (
	"io"

	"railpool/internal/ops/report"
)

func (s *Server) registerReports() {
	reader := report.Of(s.Office)
	routeReport(s, "passengerList", "/v1/runs/{date}/{train}/passengers", "List a run's passengers, with their ID numbers masked", readRun(s, reader.Passengers))
	routeReport(s, "runLoad", "/v1/runs/{date}/{train}/load", "Get a run's load on each leg", readRun(s, reader.Load))
	routeReport(s, "sales", "/v1/reports/sales", "Get a day's sales, or sales over time",
		func(c *call, in *report.SalesQuery) (*report.Sales, error) { return reader.Sales(c, *in) })
}

// routeReport adds a report as JSON at a path, and as CSV at the path with .csv.
func routeReport[I any, R report.Table](s *Server, id, path, summary string, read func(*call, *I) (R, error)) {
	e := endpoint{id: id, route: "GET " + path, tag: "reports", summary: summary, roles: operators}
	route(s, e, read)
	e.id, e.route, e.summary = id+"CSV", e.route+".csv", summary+", as CSV"
	routeFile(s, e, "text/csv; charset=utf-8", func(c *call, in *I, w io.Writer) (string, error) {
		table, err := read(c, in)
		if err != nil {
			return "", err
		}
		return table.Title() + ".csv", report.WriteCSV(w, table)
	})
}
