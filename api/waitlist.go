package api

import (
	"net/http"
	"time"

	"railpool/internal/booking"
	"railpool/internal/rail/identity"
	"railpool/internal/rail/inventory"
	"railpool/orderpool"
)

type waitView struct {
	Status     string               `json:"status" enum:"unpaid,waiting,served,withdrawn,lapsed"`
	From       string               `json:"from"`
	To         string               `json:"to"`
	Deadline   time.Time            `json:"deadline"`
	Passengers []identity.Passenger `json:"passengers"`
	Choices    []choiceView         `json:"choices"`
}

type choiceView struct {
	Run   inventory.RunID `json:"run"`
	Train string          `json:"train"`
	Date  string          `json:"date" format:"date"`
	Class string          `json:"class"`
}

type positionView struct {
	Status   string     `json:"status" enum:"unpaid,waiting,served,withdrawn,lapsed"`
	Position int        `json:"position" doc:"The best place in the queue of any choice, from 1; 0 unless waiting"`
	Order    *orderView `json:"order"`
}

func (s *Server) viewWait(o *orderpool.Order) *waitView {
	if o.Wait == nil {
		return nil
	}
	status := map[orderpool.Status]string{
		orderpool.Unpaid: "unpaid", orderpool.Paid: "served", orderpool.Cancelled: "withdrawn", orderpool.Expired: "lapsed",
	}[o.Status]
	if o.Waiting() {
		status = "waiting"
	}
	return &waitView{
		Status: status, From: o.Wait.Choices[0].From, To: o.Wait.Choices[0].To, Deadline: s.local(o.Wait.Deadline),
		Passengers: viewAll(o.Passengers(), identity.Passenger.Masked),
		Choices:    viewAll(o.Wait.Choices, func(c orderpool.Choice) choiceView { return choiceView{c.Run, c.Train, c.Date, c.Class} }),
	}
}

func (s *Server) registerWaitlist() {
	route(s, endpoint{
		id: "wait", route: "POST /v1/waitlist", tag: "waitlist", summary: "Make an order that, once prepaid, waits for places",
		roles: buyers, status: http.StatusCreated,
	}, func(c *call, in *struct {
		Keyed
		Body booking.WaitRequest
	}) (*orderView, error) {
		return s.order(s.Office.Wait(c, c.request(in.Keyed), &in.Body))
	})

	route(s, endpoint{id: "quoteWait", route: "POST /v1/waitlist/quote", tag: "waitlist", summary: "Learn what a waitlist request would prepay now", roles: buyers},
		func(c *call, in *struct{ Body booking.WaitRequest }) (booking.Quote, error) {
			return s.Office.QuoteWait(c, c.Caller, &in.Body)
		})
	route(s, endpoint{id: "getWait", route: "GET /v1/waitlist/{id}", tag: "waitlist", summary: "Get a waitlist request's state and position", roles: buyers},
		func(c *call, in *OrderPath) (*positionView, error) {
			order, position, err := s.Office.Position(c, c.Caller, in.ID)
			if err != nil {
				return nil, err
			}
			view := s.viewOrder(order)
			return &positionView{view.Waitlist.Status, position, view}, nil
		})
}
