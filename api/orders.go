package api

import (
	"net/http"

	"railpool/internal/booking"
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

type ordersView struct {
	Orders []*orderView `json:"orders"`
	Next   string       `json:"next,omitempty" doc:"Absent on the last page"`
}

func (s *Server) registerOrders() {
	route(s, endpoint{
		id: "order", route: "POST /v1/orders", tag: "orders", summary: "Hold places, all or nothing",
		roles: buyers, status: http.StatusCreated, selfChecked: true, selfTimed: true,
	}, func(c *call, in *struct {
		Keyed
		Body booking.OrderRequest
	}) (*orderView, error) {
		return s.placeOrder(c, in.Keyed, &in.Body)
	})

	route(s, endpoint{id: "quoteOrder", route: "POST /v1/orders/quote", tag: "orders", summary: "Learn what an order would come to now", roles: buyers, selfChecked: true},
		func(c *call, in *struct{ Body booking.OrderRequest }) (booking.Quote, error) {
			return s.Office.QuoteOrder(c, c.Caller, &in.Body)
		})
	route(s, endpoint{id: "listOrders", route: "GET /v1/orders", tag: "orders", summary: "List the caller's orders and their tickets, newest first", roles: buyers},
		func(c *call, in *Paged) (ordersView, error) {
			orders, next, err := s.Office.Orders.Owned(c, c.ID, in.After, in.Limit)
			return ordersView{viewAll(orders, s.viewOrder), next}, err
		})

	route(s, endpoint{id: "getOrder", route: "GET /v1/orders/{id}", tag: "orders", summary: "Get an order, live or archived", roles: buyers},
		func(c *call, in *OrderPath) (*orderView, error) { return s.order(s.Office.Find(c, c.Caller, in.ID)) })

	route(s, endpoint{id: "cancelOrder", route: "POST /v1/orders/{id}/cancel", tag: "orders", summary: "Cancel an unpaid order, or withdraw from the waitlist", roles: buyers},
		func(c *call, in *OrderPath) (*orderView, error) { return s.cancelOrder(c, in.ID) })
}
