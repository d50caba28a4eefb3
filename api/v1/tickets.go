package v1

import (
	"cmp"
	"net/http"

	"railpool/api"

	"railpool/internal/office"
	"railpool/internal/office/cashier"
	"railpool/internal/rail/money"
	"railpool/internal/rail/ticket"
)

// TicketPath is embedded in the input of each request about one ticket.
type TicketPath struct {
	ID ticket.ID `path:"id" maxLength:"64"`
}

type changeInput struct {
	TicketPath
	Keyed
	Body changeRequest
}

type changeTermsView struct {
	Price    money.Amount `json:"price" doc:"Of the new ticket"`
	Fee      money.Amount `json:"fee"`
	Due      money.Amount `json:"due"`
	Refunded money.Amount `json:"refunded"`
	Currency string       `json:"currency"`
}

type refundRequest struct {
	ExpectedRefund *money.Amount `json:"expected_refund,omitempty" doc:"Refuse with price_changed if anything else would come back"`
}

type refundTermsView struct {
	Fee      money.Amount `json:"fee"`
	Refunded money.Amount `json:"refunded"`
	Currency string       `json:"currency"`
}

func refundTerms(terms cashier.RefundTerms, err error) (refundTermsView, error) {
	return refundTermsView(terms), err
}

func (s *Sales) registerTickets() {
	api.Route(s.Server, api.Endpoint{ID: "getTicket", Route: "GET /v1/tickets/{id}", Tag: "tickets", Summary: "Get a paid ticket, live or archived", Roles: buyers},
		func(c *api.Call, in *TicketPath) (*ticketView, error) {
			return s.ticket(s.Collection.FindTicket(c, c.Caller, in.ID))
		})

	api.Route(s.Server, api.Endpoint{ID: "quoteRefund", Route: "GET /v1/tickets/{id}/refund", Tag: "tickets", Summary: "Learn what a refund would come to now", Roles: payers},
		func(c *api.Call, in *TicketPath) (refundTermsView, error) {
			return refundTerms(s.Cashier.QuoteRefund(c, c.Caller, in.ID))
		})

	api.Route(s.Server, api.Endpoint{ID: "refund", Route: "POST /v1/tickets/{id}/refund", Tag: "tickets", Summary: "Refund a ticket", Roles: payers, SelfChecked: true},
		func(c *api.Call, in *struct {
			TicketPath
			Keyed
			Body *refundRequest
		}) (refundTermsView, error) {
			expected := office.Expected{Refund: shown(cmp.Or(in.Body, &refundRequest{}).ExpectedRefund)}
			return refundTerms(s.Relay.Refund(c, request(c, in.Keyed), in.ID, expected))
		})

	api.Route(s.Server, api.Endpoint{ID: "quoteChange", Route: "POST /v1/tickets/{id}/change/quote", Tag: "tickets", Summary: "Learn what a change would come to now", Roles: payers},
		func(c *api.Call, in *changeInput) (changeTermsView, error) {
			terms, err := s.Desk.QuoteChange(c, c.Caller, in.ID, in.Body.read())
			return changeTermsView(terms), err
		})

	api.Route(s.Server, api.Endpoint{
		ID: "change", Route: "POST /v1/tickets/{id}/change", Tag: "tickets", Summary: "Change a ticket; with nothing due, the new order is paid at once",
		Roles: payers, Status: http.StatusCreated,
	}, func(c *api.Call, in *changeInput) (*orderView, error) {
		return s.order(s.Relay.Change(c, placing(c, in.Keyed, []any{in.ID, &in.Body}), in.ID, in.Body.read()))
	})
}
