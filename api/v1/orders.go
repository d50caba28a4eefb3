package v1

import (
	"net/http"

	"railpool/api"

	"railpool/internal/rail/money"
	"railpool/internal/rail/ticket"
)

// OrderPath is embedded in the input of each request about one order.
type OrderPath struct {
	ID ticket.OrderID `path:"id" maxLength:"64"`
}

// Paged is embedded in the input of each request for a list.
type Paged struct {
	After string `query:"after" maxLength:"200" doc:"The next of the page before"`
	Limit int    `query:"limit" default:"20" minimum:"1" maximum:"200"`
}

type quoteView struct {
	Total    money.Amount `json:"total"`
	Currency string       `json:"currency"`
}

type ordersView struct {
	Orders []*orderView `json:"orders"`
	Next   string       `json:"next,omitempty" doc:"Absent on the last page"`
}

func (s *Sales) registerOrders() {
	api.Route(s.Server, api.Endpoint{
		ID: "order", Route: "POST /v1/orders", Tag: "orders", Summary: "Hold places, all or nothing",
		Roles: buyers, Status: http.StatusCreated, SelfChecked: true, SelfTimed: true,
	}, func(c *api.Call, in *struct {
		Keyed
		Body orderRequest
	}) (*orderView, error) {
		return s.order(s.Relay.Order(c, placing(c, in.Keyed, &in.Body), in.Body.read()))
	})

	api.Route(s.Server, api.Endpoint{ID: "quoteOrder", Route: "POST /v1/orders/quote", Tag: "orders", Summary: "Learn what an order would come to now", Roles: buyers, SelfChecked: true},
		func(c *api.Call, in *struct{ Body orderRequest }) (quoteView, error) {
			quote, err := s.Desk.QuoteOrder(c, c.Caller, in.Body.read())
			return quoteView(quote), err
		})
	api.Route(s.Server, api.Endpoint{ID: "listOrders", Route: "GET /v1/orders", Tag: "orders", Summary: "List the caller's orders and their tickets, newest first", Roles: buyers},
		func(c *api.Call, in *Paged) (ordersView, error) {
			orders, next, err := s.Orders.Owned(c, c.ID, in.After, in.Limit)
			return ordersView{each(orders, s.viewOrder), next}, err
		})

	api.Route(s.Server, api.Endpoint{ID: "getOrder", Route: "GET /v1/orders/{id}", Tag: "orders", Summary: "Get an order, live or archived", Roles: buyers},
		func(c *api.Call, in *OrderPath) (*orderView, error) {
			return s.order(s.Office.Find(c, c.Caller, in.ID))
		})

	api.Route(s.Server, api.Endpoint{ID: "cancelOrder", Route: "POST /v1/orders/{id}/cancel", Tag: "orders", Summary: "Cancel an unpaid order, or withdraw from the waitlist", Roles: buyers},
		func(c *api.Call, in *OrderPath) (*orderView, error) {
			return s.order(s.Relay.Cancel(c, request(c, Keyed{}), in.ID))
		})
}
