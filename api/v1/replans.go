package v1

import (
	"cmp"
	"strconv"

	"railpool/api"
	"railpool/api/v1/report"
	"railpool/dictionary"
	"railpool/internal/kit/fault"
	"railpool/internal/office/dispatch"
	"railpool/internal/people/account"
	"railpool/internal/rail/inventory"
)

// RunEdit is the input of a request that changes a run.
type RunEdit struct {
	RunPath
	Keyed
	Revision string `query:"expected_revision" pattern:"^[0-9]{1,9}$" doc:"Refuse with version_changed unless the run is at this revision"`
	Through  string `query:"through" maxLength:"40" doc:"Make the same change to the train's runs on each later start date up to this one"`
	DryRun   bool   `query:"dry_run" doc:"Give the effect on passengers, and change nothing"`
}

func (in RunEdit) edit() RunEdit { return in }

// given returns a number from a query, or nil if there is none. As an int, 0 could not be told from none.
func given(text string) *int {
	if number, err := strconv.Atoi(text); err == nil {
		return &number
	}
	return nil
}

// optionalDate reads a date from a query, or gives zero if there is none.
func optionalDate(field, text string) (dictionary.Date, error) {
	date, err := dictionary.ParseDate(text)
	if err != nil && text != "" {
		return 0, fault.Field(field, "must be a date such as 2027-03-20")
	}
	return date, nil
}

// RunBody is a RunEdit with a body.
type RunBody[B any] struct {
	RunEdit
	Body B
}

type seatRequest struct {
	Seat dictionary.SeatID `json:"seat" maxLength:"20" example:"02-05A"`
}

type withdrawal struct {
	Car  *int              `json:"car,omitempty" doc:"Give either this or seat"`
	Seat dictionary.SeatID `json:"seat,omitempty" maxLength:"20" example:"02-05A"`
}

type retiming struct {
	From    string `json:"from,omitempty" maxLength:"200" doc:"The first station affected; by default the whole run"`
	Minutes int    `json:"minutes" doc:"Later than the timetable, by up to 2,880, or earlier if negative, by up to 1,440"`
}

type trainset struct {
	Cars    []dictionary.Car `json:"cars,omitempty" maxItems:"500" doc:"The whole new trainset"`
	Consist string           `json:"consist,omitempty" maxLength:"200" doc:"In place of cars: the name of a consist in the newest timetable"`
}

type closedCalls struct {
	Closed []string `json:"closed" maxItems:"127" doc:"All the stations that are not served; none restores them"`
	Start  string   `json:"start,omitempty" maxLength:"200" doc:"Also close every call before this station"`
	End    string   `json:"end,omitempty" maxLength:"200" doc:"Also close every call after this station"`
}

type rebooking struct {
	Any bool     `json:"rebook,omitempty" doc:"Move passengers to whichever runs make their rides within 24 h, instead of refunding them"`
	To  []string `json:"rebook_to,omitempty" maxItems:"50" doc:"Move them to these only: each a run, or a train that starts on the same date"`
}

type updateInput struct {
	Date    string `query:"date" maxLength:"40" doc:"The first start date; by default the earliest"`
	Through string `query:"through" maxLength:"40" doc:"The last start date; by default the latest"`
	Version string `query:"expected_version" pattern:"^[0-9]{1,9}$" doc:"Refuse with version_changed unless this is the newest timetable"`
	DryRun  bool   `query:"dry_run" doc:"Give the effect on passengers, and change nothing"`
}

// editing is an input that embeds RunEdit.
type editing interface {
	onRun
	edit() RunEdit
}

// routeChange adds an endpoint that changes a run, and answers with the run as it then stands and the effect on its passengers.
func routeChange[I editing](s *Operations, id, action, summary string, change func(*I) dispatch.Change) {
	api.Route(s.Server, api.Endpoint{ID: id, Route: "POST /v1/runs/{date}/{train}/" + action, Tag: "runs", Summary: summary, Needs: account.Dispatch, Timeout: longTimeout},
		withRun(s, func(c *api.Call, run inventory.RunID, in *I) (*report.ChangedRun, error) {
			e := (*in).edit()
			through, err := optionalDate("through", e.Through)
			if err != nil {
				return nil, err
			}
			scope := dispatch.Scope{Run: run, Through: through, DryRun: e.DryRun}
			results, err := s.Dispatch.Replan(c, edit(c, e.Keyed, given(e.Revision)), scope, change(in))
			if err != nil {
				return nil, err
			}
			return s.Reports.Changed(c, results, e.DryRun)
		}))
}

func (s *Operations) registerReplans() {
	routeChange(s, "stopRun", "stop", "Stop selling a run; its tickets and holds stand", func(*RunEdit) dispatch.Change { return dispatch.Stop() })
	routeChange(s, "resumeRun", "resume", "Sell a stopped run again", func(*RunEdit) dispatch.Change { return dispatch.Resume() })
	routeChange(s, "cancelRun", "cancel", "Cancel a run for good, and refund each unfinished ride in full or move it to another run",
		func(in *RunBody[*rebooking]) dispatch.Change {
			return s.Dispatch.Cancel(dispatch.Rebooking(*cmp.Or(in.Body, &rebooking{})))
		})
	routeChange(s, "blockSeat", "block", "Take a place off sale; tickets already sold for it stand",
		func(in *RunBody[seatRequest]) dispatch.Change { return dispatch.Block(in.Body.Seat, true) })
	routeChange(s, "unblockSeat", "unblock", "Put a blocked place back on sale",
		func(in *RunBody[seatRequest]) dispatch.Change { return dispatch.Block(in.Body.Seat, false) })
	routeChange(s, "withdrawPlaces", "withdraw", "Take a car or a place out of use, and seat its passengers elsewhere",
		func(in *RunBody[withdrawal]) dispatch.Change {
			return dispatch.Withdraw(in.Body.Car, in.Body.Seat, true)
		})
	routeChange(s, "reinstatePlaces", "reinstate", "Put a withdrawn car or place back in use",
		func(in *RunBody[withdrawal]) dispatch.Change {
			return dispatch.Withdraw(in.Body.Car, in.Body.Seat, false)
		})
	routeChange(s, "addCar", "cars", "Add a car, whose places go to the displaced and the waitlist first",
		func(in *RunBody[dictionary.Car]) dispatch.Change { return dispatch.AddCar(in.Body) })
	routeChange(s, "swapTrainset", "consist", "Give a run another trainset, and seat its passengers anew",
		func(in *RunBody[trainset]) dispatch.Change { return dispatch.Swap(in.Body.Cars, in.Body.Consist) })
	routeChange(s, "closeCalls", "calls", "Have a run skip stops, start late or terminate short",
		func(in *RunBody[closedCalls]) dispatch.Change { return s.Dispatch.Close(dispatch.Calls(in.Body)) })
	routeChange(s, "retimeRun", "retime", "Move a run's times; its tickets follow",
		func(in *RunBody[retiming]) dispatch.Change { return s.Dispatch.Retime(in.Body.From, in.Body.Minutes) })
	routeChange(s, "updateRun", "update", "Move a kept run to the newest timetable, or cancel it if that has dropped it",
		func(*RunEdit) dispatch.Change { return dispatch.Update() })
	routeChange(s, "undoChange", "undo", "Take back the latest change to a run's plan", func(*RunEdit) dispatch.Change { return dispatch.Undo() })
	api.Route(s.Server, api.Endpoint{
		ID: "updateRuns", Route: "POST /v1/runs/update", Tag: "runs", Summary: "Move all kept runs that have not left to the newest timetable",
		Needs: account.Dispatch, Timeout: longTimeout,
	}, s.updateRuns)
}

func (s *Operations) updateRuns(c *api.Call, in *updateInput) (none report.Effects, _ error) {
	first, badFirst := optionalDate("date", in.Date)
	last, badLast := optionalDate("through", in.Through)
	if err := cmp.Or(badFirst, badLast); err != nil {
		return none, err
	}
	results, err := s.Dispatch.UpdateAll(c, edit(c, Keyed{}, given(in.Version)), first, last, in.DryRun)
	return s.Reports.Effects(results, in.DryRun), err
}
