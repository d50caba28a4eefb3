package v1

import (
	"net/http"
	"time"

	"railpool/api"

	"railpool/internal/people/account"
	"railpool/internal/rail/identity"
	"railpool/internal/rail/inventory"
	"railpool/orderpool"
)

type waitView struct {
	Status     string       `json:"status" enum:"unpaid,waiting,served,withdrawn,lapsed"`
	From       string       `json:"from"`
	To         string       `json:"to"`
	Deadline   time.Time    `json:"deadline"`
	Passengers []waiter     `json:"passengers"`
	Choices    []choiceView `json:"choices"`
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

func (s *base) viewWait(o *orderpool.Order) *waitView {
	if o.Wait == nil {
		return nil
	}
	status := map[orderpool.Status]string{
		orderpool.Unpaid: "unpaid", orderpool.Paid: "served", orderpool.Cancelled: "withdrawn", orderpool.Expired: "lapsed",
	}[o.Status]
	if o.Waiting() {
		status = "waiting"
	}
	passengers := each(o.Passengers(), func(p identity.Passenger) waiter { return waiter{Passenger: viewPassenger(p.Masked())} })
	for i := 0; i < len(passengers) && len(o.Tickets) == 0; i++ { // once it is served, the tickets tell
		passengers[i].Fare, passengers[i].Assistance = o.Wait.Passengers[i].Fare, o.Wait.Passengers[i].Assistance
	}
	return &waitView{
		Status: status, From: o.Wait.Choices[0].From, To: o.Wait.Choices[0].To, Deadline: s.Local(o.Wait.Deadline),
		Passengers: passengers,
		Choices:    each(o.Wait.Choices, func(c orderpool.Choice) choiceView { return choiceView{c.Run, c.Train, c.Date, c.Class} }),
	}
}

func (s *Sales) registerWaitlist() {
	api.Route(s.Server, api.Endpoint{
		ID: "wait", Route: "POST /v1/waitlist", Tag: "waitlist", Summary: "Make an order that, once prepaid, waits for places",
		Needs: account.Order, Status: http.StatusCreated,
	}, func(c *api.Call, in *struct {
		Keyed
		Body waitRequest
	}) (*orderView, error) {
		return s.order(c)(s.Waitlist.Wait(c, placing(c, in.Keyed, &in.Body), in.Body.read()))
	})

	api.Route(s.Server, api.Endpoint{ID: "quoteWait", Route: "POST /v1/waitlist/quote", Tag: "waitlist", Summary: "Learn what a waitlist request would prepay now", Needs: account.Order},
		func(c *api.Call, in *struct{ Body waitRequest }) (quoteView, error) {
			return viewQuote(s.Waitlist.QuoteWait(c, c.Caller, in.Body.read()))
		})
	api.Route(s.Server, api.Endpoint{ID: "getWait", Route: "GET /v1/waitlist/{id}", Tag: "waitlist", Summary: "Get a waitlist request's state and position", Needs: account.Order},
		func(c *api.Call, in *OrderPath) (*positionView, error) {
			order, position, err := s.Waitlist.Position(c, c.Caller, in.ID)
			view, err := s.order(c)(order, err)
			if err != nil {
				return nil, err
			}
			return &positionView{view.Waitlist.Status, position, view}, nil
		})
}
