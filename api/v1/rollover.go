package v1

import (
	"maps"
	"net/http"
	"slices"
	"time"

	"railpool/api"
	"railpool/api/v1/report"
	"railpool/internal/people/account"
	"railpool/internal/rail/inventory"

	"railpool/dictionary"
)

// longTimeout is for an operator's requests that reach many runs or orders. What they have begun is finished even if it passes.
const longTimeout = 10 * time.Minute

type rolloverRequest struct {
	Extra []dictionary.Date `json:"extra,omitempty" maxItems:"366" doc:"Start dates beyond the sale window, to be opened and sold at once"`
}

type overviewView struct {
	Today      dictionary.Date `json:"today"`
	LastOnSale dictionary.Date `json:"last_on_sale" doc:"The last boarding date of the sale window"`
	Dictionary int             `json:"dictionary" doc:"The newest version, or 0 before the first import"`
	Days       []openDayView   `json:"days" doc:"The start dates that are open or being opened, in order"`
	NextRun    time.Time       `json:"next_run" doc:"By the schedule"`
	Running    bool            `json:"running"`
	Progress   progressView    `json:"progress"`
	Last       *resultView     `json:"last,omitempty"`
}

type openDayView struct {
	Date       dictionary.Date `json:"date"`
	Dictionary int             `json:"dictionary" doc:"The version that its unsold runs follow, or 0 until it is open"`
	Extra      bool            `json:"extra" doc:"Opened ahead of the sale window"`
	Kept       int             `json:"kept" doc:"Its runs that differ from the newest timetable, and keep their own"`
}

type progressView struct {
	Step  string `json:"step" example:"opening 2027-03-20"`
	Done  int    `json:"done"`
	Total int    `json:"total" doc:"0 if it is not known"`
}

type resultView struct {
	Started     time.Time   `json:"started"`
	Finished    time.Time   `json:"finished"`
	Dictionary  int         `json:"dictionary"`
	Runs        changesView `json:"runs"`
	Archived    int         `json:"archived" doc:"Orders"`
	Erased      int         `json:"erased" doc:"Archived orders past their retention"`
	Retired     int         `json:"retired" doc:"Days"`
	Error       string      `json:"error,omitempty"`
	SourceError string      `json:"pickup_error,omitempty" doc:"Why the configured timetable was refused when last tried"`
}

type changesView struct {
	Opened    int               `json:"opened"`
	Updated   int               `json:"updated"`
	Withdrawn int               `json:"withdrawn"`
	Kept      int               `json:"kept" doc:"Runs that differ but keep their version: they have tickets, a waitlist or an operator's changes"`
	KeptRuns  []inventory.RunID `json:"kept_runs" doc:"The first 1,000 of them"`
}

func (s *Operations) overview(c *api.Call) (*overviewView, error) {
	o, err := s.Rollover.Overview(c)
	v := &overviewView{
		Today: dictionary.DateOf(s.Clock()), LastOnSale: o.LastOnSale, Dictionary: o.Dictionary, NextRun: o.NextRun,
		Running: o.Running, Progress: progressView(o.Progress),
	}
	kept := map[dictionary.Date]int{}
	for run := range s.Remaining.All() {
		if report.Kept(run) {
			kept[run.Start]++
		}
	}
	for _, date := range slices.Sorted(maps.Keys(o.Days)) {
		v.Days = append(v.Days, openDayView{date, o.Days[date].Dictionary, o.Days[date].Extra, kept[date]})
	}
	if r, zone := o.Last, s.Clock().Location(); r != nil {
		v.Last = &resultView{r.Started.In(zone), r.Finished.In(zone), r.Dictionary, changesView(r.Runs), r.Archived, r.Erased, r.Retired, r.Error, r.SourceError}
	}
	return v, err
}

func (s *Operations) registerRollover() {
	api.Route(s.Server, api.Endpoint{ID: "getRollover", Route: "GET /v1/rollover", Tag: "timetable", Summary: "Get the sale window, the open days and the nightly job's state", Needs: account.ReadRuns},
		func(c *api.Call, _ *struct{}) (*overviewView, error) { return s.overview(c) })

	api.Route(s.Server, api.Endpoint{
		ID: "startRollover", Route: "POST /v1/rollover", Tag: "timetable", Summary: "Start the nightly job now, and do not wait for it",
		Needs: account.Dispatch, Status: http.StatusAccepted,
	}, func(c *api.Call, in *struct{ Body *rolloverRequest }) (*overviewView, error) {
		if in.Body != nil {
			if err := s.Rollover.AddExtra(c, in.Body.Extra, operator(c)); err != nil {
				return nil, err
			}
		}
		defer s.Rollover.Wake(true)
		return s.overview(c)
	})
}
