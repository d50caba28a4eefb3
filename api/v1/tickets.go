package v1

import (
	"cmp"
	"io"
	"net/http"

	"railpool/api"
	"railpool/orderpool"
	"railpool/pickuppool"

	"railpool/internal/kit/fault"
	"railpool/internal/kit/qr"
	"railpool/internal/office"
	"railpool/internal/office/cashier"
	"railpool/internal/people/account"
	"railpool/internal/rail/money"
	"railpool/internal/rail/ticket"
)

// TicketPath is embedded in the input of each request about one ticket.
type TicketPath struct {
	ID ticket.ID `path:"id" maxLength:"64"`
}

type ticketView struct {
	RideView
	StandingView
	Order    ticket.OrderID    `json:"order"`
	Status   pickuppool.Status `json:"status" enum:"valid,refunded,changed"`
	Currency string            `json:"currency"`
	Payment  string            `json:"payment" doc:"The method; after a change paid another way it is both, as in cash+alipay"`
	Prints   int               `json:"prints,omitempty"`
}

// viewTicket shows a ticket, with its line in its order unless that is nil.
func (s *base) viewTicket(t *pickuppool.Ticket, survey office.Survey, order *orderpool.Order) *ticketView {
	return &ticketView{
		RideView: viewRide(t.ID, &t.Details), StandingView: s.viewStanding(survey, order, order.Ticket(t.ID), t),
		Order: t.ID.Order(), Status: t.Status, Currency: t.Currency, Payment: t.Payment, Prints: len(t.Prints),
	}
}

func (s *Sales) viewTickets(c *api.Call, tickets ...*pickuppool.Ticket) ([]*ticketView, error) {
	orders, err := s.Orders.Orders(c, orderIDs(tickets))
	if err != nil {
		return nil, err
	}
	byID := map[ticket.OrderID]*orderpool.Order{}
	for _, order := range orders {
		byID[order.ID] = order
	}
	survey, err := s.Office.Survey(c, c.Caller, orders...)
	return each(tickets, func(t *pickuppool.Ticket) *ticketView {
		return s.viewTicket(t, survey, byID[t.ID.Order()])
	}), err
}

// ticket shows the ticket that a desk returned.
func (s *Sales) ticket(c *api.Call) func(*pickuppool.Ticket, error) (*ticketView, error) {
	return func(t *pickuppool.Ticket, err error) (*ticketView, error) {
		if err != nil {
			return nil, err
		}
		views, err := s.viewTickets(c, t)
		if err != nil {
			return nil, err
		}
		return views[0], nil
	}
}

func (s *Sales) readTicket(c *api.Call, id ticket.ID) (*ticketView, error) {
	order, t, err := s.Collection.FindTicket(c, c.Caller, id)
	if err == nil {
		err = s.Helpdesk.Opened(c, c.Caller, order)
	}
	return s.ticket(c)(t, err)
}

type changeInput struct {
	TicketPath
	Keyed
	Body changeRequest
}

type changeTermsView struct {
	Price    money.Amount `json:"price" doc:"Of the new tickets"`
	Fee      money.Amount `json:"fee"`
	Due      money.Amount `json:"due"`
	Refunded money.Amount `json:"refunded"`
	Currency string       `json:"currency"`
	Returns  []shareView  `json:"returns,omitempty" doc:"The ways in which the money goes back"`
	Tickets  []quotedView `json:"tickets"`
}

type shareView struct {
	Method string       `json:"method" doc:"Cash and card are handed over at a window"`
	Amount money.Amount `json:"amount"`
}

func viewShare(s orderpool.Share) shareView { return shareView(s) }

type refundRequest struct {
	ExpectedRefund *money.Amount `json:"expected_refund,omitempty" doc:"Refuse with price_changed if anything else would come back"`
}

type refundTermsView struct {
	Fee      money.Amount `json:"fee"`
	Refunded money.Amount `json:"refunded"`
	Currency string       `json:"currency"`
	Returns  []shareView  `json:"returns,omitempty" doc:"The ways in which the money goes back"`
	Discount money.Amount `json:"return_discount,omitempty" doc:"The part of the fee that is the discount on the way back"`
}

func (r *refundRequest) read() office.Expected {
	return office.Expected{Refund: shown(cmp.Or(r, &refundRequest{}).ExpectedRefund)}
}

func refundTerms(terms cashier.RefundTerms, err error) (refundTermsView, error) {
	return refundTermsView{terms.Fee, terms.Refunded, terms.Currency, each(terms.Returns, viewShare), terms.Discount}, err
}

func (s *Sales) registerTickets() {
	api.Route(s.Server, api.Endpoint{ID: "getTicket", Route: "GET /v1/tickets/{id}", Tag: "tickets", Summary: "Get a paid ticket, live or archived", Needs: account.Order},
		func(c *api.Call, in *TicketPath) (*ticketView, error) {
			return s.readTicket(c, in.ID)
		})

	routeFile(s.Server, api.Endpoint{ID: "ticketCode", Route: "GET /v1/tickets/{id}/code.png", Tag: "tickets", Summary: "Get a picture of a ticket's QR code", Needs: account.Pay},
		"image/png", func(c *api.Call, in *TicketPath, w io.Writer) (string, error) {
			t, err := s.readTicket(c, in.ID)
			if err != nil {
				return "", err
			} else if t.Code == "" {
				return "", fault.New(fault.NotValid, "the ticket is not good for travel, so it has no code")
			}
			return string(t.ID) + ".png", qr.WritePNG(w, t.Code)
		})
	api.Route(s.Server, api.Endpoint{ID: "quoteRefund", Route: "GET /v1/tickets/{id}/refund", Tag: "tickets", Summary: "Learn what a refund would come to now", Needs: account.Pay},
		func(c *api.Call, in *TicketPath) (refundTermsView, error) {
			return refundTerms(s.Cashier.QuoteRefund(c, c.Caller, in.ID))
		})

	api.Route(s.Server, api.Endpoint{ID: "refund", Route: "POST /v1/tickets/{id}/refund", Tag: "tickets", Summary: "Refund a ticket", Needs: account.Pay, SelfChecked: true},
		func(c *api.Call, in *struct {
			TicketPath
			Keyed
			Body *refundRequest
		}) (refundTermsView, error) {
			return refundTerms(s.Relay.Refund(c, request(c, in.Keyed), in.ID, in.Body.read()))
		})

	api.Route(s.Server, api.Endpoint{ID: "quoteChange", Route: "POST /v1/tickets/{id}/change/quote", Tag: "tickets", Summary: "Learn what a change would come to now", Needs: account.Pay},
		func(c *api.Call, in *changeInput) (changeTermsView, error) {
			t, err := s.Desk.QuoteChange(c, c.Caller, in.ID, in.Body.read())
			return changeTermsView{t.Price, t.Fee, t.Due, t.Refunded, t.Currency, each(t.Returns, viewShare), each(t.Tickets, viewQuoted)}, err
		})

	api.Route(s.Server, api.Endpoint{
		ID: "change", Route: "POST /v1/tickets/{id}/change", Tag: "tickets", Summary: "Change a ticket, or a party's; with nothing due, the new order is paid at once",
		Needs: account.Pay, Status: http.StatusCreated,
	}, func(c *api.Call, in *changeInput) (*orderView, error) {
		return s.order(c)(s.Relay.Change(c, placing(c, in.Keyed, []any{in.ID, &in.Body}), in.ID, in.Body.read()))
	})
}
