package v1

import (
	"cmp"
	"net/http"
	"strings"

	"railpool/api"
	"railpool/orderpool"

	"railpool/internal/office"
	"railpool/internal/people/account"
	"railpool/internal/rail/money"
	"railpool/internal/rail/pricing"
	"railpool/internal/rail/rules"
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
	Backup   bool         `json:"backup,omitempty" doc:"The tickets are sold out, and this is for the backup plan"`
	Tickets  []quotedView `json:"tickets,omitempty" doc:"In the order of the request; a waitlist request has none"`
}

type quotedView struct {
	Replaces  ticket.ID      `json:"replaces,omitempty"`
	Fare      rules.FareType `json:"fare" example:"adult"`
	Level     string         `json:"level,omitempty"`
	Price     money.Amount   `json:"price"`
	Breakdown *breakdownView `json:"breakdown,omitempty" doc:"Absent if the price is the timetable's fare"`
}

type breakdownView struct {
	Base  money.Amount `json:"base" doc:"The timetable's fare"`
	Parts []partView   `json:"parts" doc:"What was added to it or taken off it, in turn"`
}

type partView struct {
	Kind   pricing.PartKind `json:"kind" enum:"rule,fare,return,promotion,waitlist,railway,on_board"`
	Name   string           `json:"name,omitempty" doc:"Of the rule, fare type or promotion"`
	Amount money.Amount     `json:"amount"`
}

func viewBreakdown(q pricing.Quote) *breakdownView {
	if len(q.Parts) == 0 {
		return nil
	}
	return &breakdownView{q.Base, each(q.Parts, func(p pricing.Part) partView { return partView(p) })}
}

// maxOrderBody has room for a group's tickets and their backups.
const maxOrderBody = 256 << 10

func viewQuoted(t orderpool.Ticket) quotedView {
	return quotedView{t.Replaces, t.Fare, t.Level, t.Price, viewBreakdown(t.Quote)}
}

func viewQuote(q office.Quote, err error) (quoteView, error) {
	return quoteView{q.Total, q.Currency, q.Backup, each(q.Tickets, viewQuoted)}, err
}

type ordersView struct {
	Orders []*orderView `json:"orders"`
	Next   string       `json:"next,omitempty" doc:"Absent on the last page"`
}

func (s *Sales) registerOrders() {
	api.Route(s.Server, api.Endpoint{
		ID: "order", Route: "POST /v1/orders", Tag: "orders", Summary: "Hold places, all or nothing",
		Needs: account.Order, Status: http.StatusCreated, SelfChecked: true, SelfTimed: true, MaxBody: maxOrderBody,
	}, func(c *api.Call, in *struct {
		Keyed
		Body orderRequest
	}) (*orderView, error) {
		return s.order(c)(s.Relay.Order(c, placing(c, in.Keyed, &in.Body), in.Body.read()))
	})

	api.Route(s.Server, api.Endpoint{ID: "quoteOrder", Route: "POST /v1/orders/quote", Tag: "orders", Summary: "Learn what an order would come to now", Needs: account.Order, SelfChecked: true, MaxBody: maxOrderBody},
		func(c *api.Call, in *struct{ Body orderRequest }) (quoteView, error) {
			return viewQuote(s.Desk.QuoteOrder(c, c.Caller, in.Body.read()))
		})
	api.Route(s.Server, api.Endpoint{ID: "listOrders", Route: "GET /v1/orders", Tag: "orders", Summary: "List the caller's orders and their tickets, newest first", Needs: account.Order},
		func(c *api.Call, in *struct {
			Paged
			Reference string `query:"reference" maxLength:"300" doc:"Only those to which the caller gave this reference"`
		}) (ordersView, error) {
			orders, next, err := s.Orders.Owned(c, c.ID, in.Reference, in.After, in.Limit)
			views, unread := s.viewOrders(c, s.Office, orders...)
			return ordersView{views, next}, cmp.Or(err, unread)
		})

	api.Route(s.Server, api.Endpoint{ID: "getOrder", Route: "GET /v1/orders/{id}", Tag: "orders", Summary: "Get a live or archived order, by its ID or a ticket's, in any letter case", Needs: account.Order},
		func(c *api.Call, in *OrderPath) (*orderView, error) {
			typed := ticket.ID(strings.ToUpper(strings.TrimSpace(string(in.ID))))
			order, err := s.Office.Find(c, c.Caller, typed.Order())
			if err == nil && string(typed) != string(order.ID) {
				_, err = office.VisibleTicket(c.Caller, order, typed)
			}
			if err == nil {
				err = s.Helpdesk.Opened(c, c.Caller, order)
			}
			return s.order(c)(order, err)
		})

	api.Route(s.Server, api.Endpoint{ID: "cancelOrder", Route: "POST /v1/orders/{id}/cancel", Tag: "orders", Summary: "Cancel an unpaid order, or withdraw from the waitlist", Needs: account.Order},
		func(c *api.Call, in *OrderPath) (*orderView, error) {
			return s.order(c)(s.Relay.Cancel(c, request(c, Keyed{}), in.ID))
		})
}
