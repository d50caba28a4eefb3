package api

import (
	"time"

	"railpool/internal/people/account"
	"railpool/orderpool"
)

type shiftView struct {
	Window   string    `json:"window" doc:"The name of the window's key"`
	Till     string    `json:"till" doc:"The ID of the window's key"`
	Number   int       `json:"number" doc:"Counts the window's shifts from 1"`
	OpenedAt time.Time `json:"opened_at,omitzero" required:"false" doc:"When its first money moved"`
	ClosedAt time.Time `json:"closed_at,omitzero" required:"false"`
	orderpool.Takings
	Others []orderpool.Takings `json:"other_currencies,omitempty" doc:"Only if the railway has changed its currency"`
}

type shiftsView struct {
	Shifts []shiftView `json:"shifts"`
	Next   string      `json:"next,omitempty" doc:"Absent on the last page"`
}

func (s *Server) viewShift(shift *orderpool.Shift) shiftView {
	v := shiftView{Window: shift.Window, Till: shift.Till, Number: shift.Number, OpenedAt: s.local(shift.Opened), ClosedAt: s.local(shift.Closed)}
	if len(shift.Takings) > 0 {
		v.Takings, v.Others = shift.Takings[0], shift.Takings[1:]
	} else if d := s.Remaining.Dictionary(); d != nil {
		v.Currency = d.Currency
	}
	return v
}

func (s *Server) registerShifts() {
	route(s, endpoint{id: "getShift", route: "GET /v1/window/shift", tag: "window", summary: "Get the totals of this window's open shift", roles: windows},
		func(c *call, _ *struct{}) (shiftView, error) {
			shift, err := s.Office.Shift(c, c.request(Keyed{}))
			if err != nil {
				return shiftView{}, err
			}
			return s.viewShift(shift), nil
		})

	route(s, endpoint{id: "closeShift", route: "POST /v1/window/shift/close", tag: "window", summary: "Close this window's shift, and open the next", roles: windows},
		func(c *call, in *Keyed) (shiftView, error) {
			shift, err := s.Office.CloseShift(c, c.request(*in))
			return s.viewShift(&shift), err
		})

	route(s, endpoint{
		id: "listShifts", route: "GET /v1/window/shifts", tag: "window", summary: "List closed shifts, newest first: a window's own, or all for the operator",
		roles: bookkeepers,
	}, func(c *call, in *struct {
		Paged
		Till string `query:"till" maxLength:"64" doc:"For the operator: only this window's"`
	}) (shiftsView, error) {
		if c.Role == account.Window {
			in.Till = c.ID
		}
		shifts, next, err := s.Office.Orders.Shifts(c, in.Till, in.After, in.Limit)
		return shiftsView{viewAll(shifts, s.viewShift), next}, err
	})
}
