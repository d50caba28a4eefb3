package v1

import (
	"cmp"
	"slices"
	"time"

	"railpool/api"

	"railpool/internal/kit/fault"
	"railpool/internal/office"
	"railpool/internal/office/cashier"
	"railpool/internal/people/account"
	"railpool/internal/rail/money"
	"railpool/orderpool"
)

type shiftView struct {
	Window     string        `json:"window" doc:"The name of the holder"`
	Till       string        `json:"till" doc:"The ID of the holder"`
	Number     int           `json:"number" doc:"Counts the window's shifts from 1"`
	OpenedAt   time.Time     `json:"opened_at,omitzero" doc:"When its first money moved"`
	ClosedAt   time.Time     `json:"closed_at,omitzero"`
	ClosedBy   string        `json:"closed_by,omitempty"`
	Counted    *money.Amount `json:"counted_cash,omitempty"`
	Difference *money.Amount `json:"difference,omitempty" doc:"The counted cash less cash: below zero if the drawer was short"`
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
	CountedCash  *money.Amount `json:"counted_cash,omitempty" minimum:"-1000000000000000" maximum:"1000000000000000" doc:"What is in the drawer, less the float"`
}

func (s *Sales) closeShift(c *api.Call, till cashier.Till, k Keyed, body *closeRequest) (shiftView, error) {
	body = cmp.Or(body, &closeRequest{})
	shift, err := s.Cashier.CloseShift(c, request(c, k), till, cashier.Closing{Expected: shown(body.ExpectedCash), Counted: shown(body.CountedCash)})
	return s.viewShift(&shift), err
}

// till returns the window, conductor's device or member of staff that has an ID or a name.
func (s *Sales) till(c *api.Call, idOrName string) (cashier.Till, error) {
	key, err := s.Accounts.Holder(c, idOrName, account.Window, account.Conductor)
	if !fault.Is(err, fault.NotFound) {
		return cashier.Till{ID: key.ID, Name: key.Name}, err
	}
	member, err := s.Accounts.Member(c, idOrName)
	if fault.Is(err, fault.NotFound) {
		err = fault.New(fault.NotFound, "no window, conductor or member of staff has this ID or name")
	}
	return cashier.Till{ID: member.ID, Name: member.Name}, err
}

func (s *Sales) openShifts(c *api.Call, in *Paged) (view shiftsView, err error) {
	tills, err := s.Orders.OpenTills(c)
	if err != nil {
		return view, err
	}
	tills = slices.DeleteFunc(tills, func(till string) bool { return till <= in.After })
	if len(tills) > in.Limit {
		tills, view.Next = tills[:in.Limit], tills[in.Limit-1]
	}
	view.Shifts = make([]shiftView, len(tills))
	return view, office.Each(tills, func(id string) error {
		till, err := s.till(c, id)
		if err != nil {
			return err
		}
		shift, err := s.Cashier.Shift(c, till)
		view.Shifts[slices.Index(tills, id)] = s.viewShift(&shift)
		return err
	})
}

type shiftsView struct {
	Shifts []shiftView `json:"shifts"`
	Next   string      `json:"next,omitempty" doc:"Absent on the last page"`
}

func (s *Sales) viewShift(shift *orderpool.Shift) shiftView {
	v := shiftView{Window: shift.Window, Till: shift.Till, Number: shift.Number, OpenedAt: s.Local(shift.Opened), ClosedAt: s.Local(shift.Closed)}
	if v.ClosedBy, v.Counted = shift.ClosedBy, shift.Counted; shift.Counted != nil {
		v.Difference = new(*shift.Counted - shift.Main().Cash)
	}
	if all := each(shift.Takings, func(t orderpool.Takings) Takings { return Takings(t) }); len(all) > 0 {
		v.Takings, v.Others = all[0], all[1:]
	} else if d := s.Remaining.Dictionary(); d != nil {
		v.Currency = d.Currency
	}
	return v
}

func (s *Sales) registerShifts() {
	api.Route(s.Server, api.Endpoint{ID: "getShift", Route: "GET /v1/window/shift", Tag: "window", Summary: "Get the totals of this window's open shift", Needs: account.Till},
		func(c *api.Call, _ *struct{}) (shiftView, error) {
			shift, err := s.Cashier.Shift(c, cashier.Till{ID: c.ID, Name: c.Name})
			return s.viewShift(&shift), err
		})

	api.Route(s.Server, api.Endpoint{ID: "closeShift", Route: "POST /v1/window/shift/close", Tag: "window", Summary: "Close this window's shift, and open the next", Needs: account.Till},
		func(c *api.Call, in *struct {
			Keyed
			Body *closeRequest
		}) (shiftView, error) {
			return s.closeShift(c, cashier.Till{ID: c.ID, Name: c.Name}, in.Keyed, in.Body)
		})

	api.Route(s.Server, api.Endpoint{ID: "listOpenShifts", Route: "GET /v1/shifts/open", Tag: "books", Summary: "List every till's open shift in which money has moved", Needs: account.ReadBooks},
		s.openShifts)

	api.Route(s.Server, api.Endpoint{ID: "closeAnyShift", Route: "POST /v1/shifts/{id}/close", Tag: "books", Summary: "Close any till's shift", Needs: account.Supervise},
		func(c *api.Call, in *struct {
			Named
			Keyed
			Body *closeRequest
		}) (shiftView, error) {
			till, err := s.till(c, in.ID)
			if err != nil {
				return shiftView{}, err
			}
			return s.closeShift(c, till, in.Keyed, in.Body)
		})

	api.Route(s.Server, api.Endpoint{
		ID: "listShifts", Route: "GET /v1/window/shifts", Tag: "window", Summary: "List closed shifts, newest first: a window's own, or all for whoever reads the books",
		Needs: account.Look,
	}, func(c *api.Call, in *struct {
		Paged
		Till string `query:"till" maxLength:"64" doc:"For whoever reads the books: only this window's"`
	}) (shiftsView, error) {
		if !c.May(account.ReadBooks) {
			in.Till = c.ID
		}
		shifts, next, err := s.Orders.Shifts(c, in.Till, in.After, in.Limit)
		return shiftsView{each(shifts, s.viewShift), next}, err
	})
}
