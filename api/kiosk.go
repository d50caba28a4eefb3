package api

import (
	"log/slog"

	"railpool/internal/people/account"
	"railpool/internal/rail/identity"
	"railpool/internal/rail/ticket"
	"railpool/pickuppool"
)

type holderInput struct{ Body identity.Document }

type printRequest struct {
	identity.Document
	Ticket ticket.ID `json:"ticket" maxLength:"64"`
}

type printInput struct {
	Keyed
	Body printRequest
}

type verifyRequest struct {
	Code string `json:"code" maxLength:"100"`
}

type toCollectView struct {
	Tickets []*ticketView `json:"tickets" doc:"The first 200, by departure"`
	More    bool          `json:"more,omitempty" doc:"Others follow once these are collected"`
}

type findInput struct {
	After string `query:"after" maxLength:"200" doc:"The next of the page before"`
	Limit int    `query:"limit" default:"200" minimum:"1" maximum:"200"`
	Body  identity.Document
}

type ticketsView struct {
	Tickets []*ticketView `json:"tickets" doc:"Those that are good for travel come first"`
	Next    string        `json:"next,omitempty" doc:"Absent on the last page"`
}

func (s *Server) registerKiosk() {
	route(s, endpoint{id: "lookUp", route: "POST /v1/kiosk/lookup", tag: "kiosk", summary: "List a person's tickets that are still to collect", roles: kiosks},
		func(c *call, in *holderInput) (toCollectView, error) {
			tickets, more, err := s.Office.ToCollect(c, in.Body)
			logKiosk(c, "look-up", err, "found", len(tickets))
			return toCollectView{viewAll(tickets, s.viewAtKiosk), more}, err
		})

	route(s, endpoint{id: "collect", route: "POST /v1/kiosk/collect", tag: "kiosk", summary: "Collect a ticket, once, and get what to print", roles: kiosks},
		func(c *call, in *printInput) (*ticketView, error) {
			t, err := s.Office.Collect(c, c.request(in.Keyed), in.Body.Document, in.Body.Ticket)
			if err != nil {
				logKiosk(c, "collection", err)
				return nil, err
			}
			logKiosk(c, "collection", nil, "ticket", t.ID, "print", len(t.Prints))
			view := s.viewAtKiosk(t)
			view.Code = s.Office.Code(t)
			return view, nil
		})

	route(s, endpoint{id: "failPrint", route: "POST /v1/kiosk/print-failed", tag: "kiosk", summary: "Report that a ticket did not come out, so that it can be collected again", roles: kiosks},
		func(c *call, in *printInput) (*ticketView, error) {
			t, err := s.Office.FailPrint(c, c.request(in.Keyed), in.Body.Document, in.Body.Ticket)
			if err != nil {
				logKiosk(c, "failed print", err)
				return nil, err
			}
			logKiosk(c, "failed print", nil, "ticket", t.ID)
			return s.viewAtKiosk(t), nil
		})

	route(s, endpoint{id: "findTickets", route: "POST /v1/window/find", tag: "window", summary: "List a person's tickets in any state, archived ones too", roles: windows},
		func(c *call, in *findInput) (ticketsView, error) {
			tickets, next, err := s.Office.History(c, in.Body, in.After, in.Limit)
			return ticketsView{viewAll(tickets, s.viewTicket), next}, err
		})

	route(s, endpoint{id: "verify", route: "POST /v1/window/verify", tag: "window", summary: "Get the ticket whose current print bears a QR code", roles: windows},
		func(c *call, in *struct{ Body verifyRequest }) (*ticketView, error) {
			return s.ticket(s.Office.Verify(c, in.Body.Code))
		})
}

// viewAtKiosk also masks the name, as anyone can type a number at a kiosk.
func (s *Server) viewAtKiosk(t *pickuppool.Ticket) *ticketView {
	view := s.viewTicket(t)
	view.Passenger.Name = identity.MaskName(view.Passenger.Name)
	return view
}

// logKiosk records what a kiosk did, with nothing that the person typed.
func logKiosk(c *call, what string, err error, details ...any) {
	if c.Role != account.Kiosk {
		return
	}
	if err != nil {
		details = []any{"refused", problem(err).Code}
	}
	slog.Info("kiosk "+what, append(details, "kiosk", c.Name, "key", c.ID)...)
}
