package v1

import (
	"cmp"
	"time"

	"railpool/api"

	"railpool/internal/people/account"
	"railpool/internal/rail/money"
	"railpool/orderpool"
)

type shiftView struct {
	Window   string    `json:"window" doc:"The name of the window's key"`
	Till     string    `json:"till" doc:"The ID of the window's key"`
	Number   int       `json:"number" doc:"Counts the window's shifts from 1"`
	OpenedAt time.Time `json:"opened_at,omitzero" doc:"When its first money moved"`
	ClosedAt time.Time `json:"closed_at,omitzero"`
	Takings
	Others []Takings `json:"other_currencies,omitempty" doc:"Only if the railway has changed its currency"`
}

// Takings is a shift's money in one currency.
type Takings struct {
	Currency string       `json:"currency"`
	Cash     money.Amount `json:"cash" doc:"Cash taken less cash paid out"`
	Card     money.Amount `json:"card" doc:"Card payments less card refunds"`
	Fees     money.Amount `json:"fees" doc:"Refund and change fees charged at the window"`
	Sales    money.Amount `json:"sales" doc:"All money taken, including sales that were voided"`
	Refunds  money.Amount `json:"refunds" doc:"Money paid out, apart from voids"`
	Voids    money.Amount `json:"voids" doc:"Money paid out for voided sales"`
}

type closeRequest struct {
	ExpectedCash *money.Amount `json:"expected_cash,omitempty" doc:"Refuse with price_changed if the shift's cash is anything else"`
}

type shiftsView struct {
	Shifts []shiftView `json:"shifts"`
	Next   string      `json:"next,omitempty" doc:"Absent on the last page"`
}

func (s *Sales) viewShift(shift *orderpool.Shift) shiftView {
	v := shiftView{Window: shift.Window, Till: shift.Till, Number: shift.Number, OpenedAt: s.Local(shift.Opened), ClosedAt: s.Local(shift.Closed)}
	if all := each(shift.Takings, func(t orderpool.Takings) Takings { return Takings(t) }); len(all) > 0 {
		v.Takings, v.Others = all[0], all[1:]
	} else if d := s.Remaining.Dictionary(); d != nil {
		v.Currency = d.Currency
	}
	return v
}

func (s *Sales) registerShifts() {
	api.Route(s.Server, api.Endpoint{ID: "getShift", Route: "GET /v1/window/shift", Tag: "window", Summary: "Get the totals of this window's open shift", Roles: tills},
		func(c *api.Call, _ *struct{}) (shiftView, error) {
			shift, err := s.Cashier.Shift(c, request(c, Keyed{}))
			return s.viewShift(&shift), err
		})

	api.Route(s.Server, api.Endpoint{ID: "closeShift", Route: "POST /v1/window/shift/close", Tag: "window", Summary: "Close this window's shift, and open the next", Roles: tills},
		func(c *api.Call, in *struct {
			Keyed
			Body *closeRequest
		}) (shiftView, error) {
			shift, err := s.Cashier.CloseShift(c, request(c, in.Keyed), shown(cmp.Or(in.Body, &closeRequest{}).ExpectedCash))
			return s.viewShift(&shift), err
		})

	api.Route(s.Server, api.Endpoint{
		ID: "listShifts", Route: "GET /v1/window/shifts", Tag: "window", Summary: "List closed shifts, newest first: a window's own, or all for the operator",
		Roles: staff,
	}, func(c *api.Call, in *struct {
		Paged
		Till string `query:"till" maxLength:"64" doc:"For the operator: only this window's"`
	}) (shiftsView, error) {
		if c.Role != account.Operator {
			in.Till = c.ID
		}
		shifts, next, err := s.Orders.Shifts(c, in.Till, in.After, in.Limit)
		return shiftsView{each(shifts, s.viewShift), next}, err
	})
}
