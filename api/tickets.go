package api

import (
	"cmp"
	"net/http"

	"railpool/internal/booking"
	"railpool/internal/rail/ticket"
)

// TicketPath is embedded in the input of each request about one ticket.
type TicketPath struct {
	ID ticket.ID `path:"id" maxLength:"64"`
}

type changeInput struct {
	TicketPath
	Keyed
	Body booking.ChangeRequest
}

func (s *Server) registerTickets() {
	route(s, endpoint{id: "getTicket", route: "GET /v1/tickets/{id}", tag: "tickets", summary: "Get a paid ticket, live or archived", roles: buyers},
		func(c *call, in *TicketPath) (*ticketView, error) {
			return s.ticket(s.Office.FindTicket(c, c.Caller, in.ID))
		})

	route(s, endpoint{id: "quoteRefund", route: "GET /v1/tickets/{id}/refund", tag: "tickets", summary: "Learn what a refund would come to now", roles: payers},
		func(c *call, in *TicketPath) (booking.RefundTerms, error) {
			return s.Office.QuoteRefund(c, c.Caller, in.ID)
		})

	route(s, endpoint{id: "refund", route: "POST /v1/tickets/{id}/refund", tag: "tickets", summary: "Refund a ticket", roles: payers, selfChecked: true},
		func(c *call, in *struct {
			TicketPath
			Keyed
			Body *booking.RefundRequest
		}) (booking.RefundTerms, error) {
			return s.refundTicket(c, in.Keyed, in.ID, *cmp.Or(in.Body, &booking.RefundRequest{}))
		})

	route(s, endpoint{id: "quoteChange", route: "POST /v1/tickets/{id}/change/quote", tag: "tickets", summary: "Learn what a change would come to now", roles: payers},
		func(c *call, in *changeInput) (booking.ChangeTerms, error) {
			return s.Office.QuoteChange(c, c.Caller, in.ID, &in.Body)
		})

	route(s, endpoint{
		id: "change", route: "POST /v1/tickets/{id}/change", tag: "tickets", summary: "Change a ticket; with nothing due, the new order is paid at once",
		roles: payers, status: http.StatusCreated,
	}, func(c *call, in *changeInput) (*orderView, error) {
		return s.changeTicket(c, in.Keyed, in.ID, &in.Body)
	})
}
