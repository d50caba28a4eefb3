package api

import (
	"net/http"
	"time"

	"railpool/dictionary"
	"railpool/internal/booking"
	"railpool/internal/ops/rollover"
)

// longTimeout is for an operator's requests that reach many runs or orders. What they have begun is finished even if it passes.
const longTimeout = 10 * time.Minute

type rolloverRequest struct {
	Extra []dictionary.Date `json:"extra,omitempty" maxItems:"366" doc:"Start dates beyond the sale window, to be opened and sold at once"`
}

func (s *Server) registerOperator() {
	s.registerRollover()
	s.registerDictionaries()
	s.registerRuns()
	s.registerQuotas()
	s.registerReports()
}

// operator names the caller in the records of who did what.
func (c *call) operator() string { return c.Name + " (" + c.ID + ")" }

func (c *call) edit(k Keyed, revision *int) booking.Edit {
	return booking.Edit{Request: c.request(k), By: c.operator(), Revision: revision}
}

func (s *Server) registerRollover() {
	route(s, endpoint{id: "getRollover", route: "GET /v1/rollover", tag: "timetable", summary: "Get the sale window, the open days and the nightly job's state", roles: operators},
		func(c *call, _ *struct{}) (*rollover.Overview, error) { return s.Rollover.Overview(c) })

	route(s, endpoint{
		id: "startRollover", route: "POST /v1/rollover", tag: "timetable", summary: "Start the nightly job now, and do not wait for it",
		roles: operators, status: http.StatusAccepted,
	}, func(c *call, in *struct{ Body *rolloverRequest }) (*rollover.Overview, error) {
		if in.Body != nil {
			if err := s.Rollover.AddExtra(c, in.Body.Extra, c.operator()); err != nil {
				return nil, err
			}
		}
		defer s.Rollover.Wake(true)
		return s.Rollover.Overview(c)
	})
}
