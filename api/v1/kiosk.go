package v1

import (
	"log/slog"

	"railpool/api"
	"railpool/orderpool"

	"railpool/internal/office/helpdesk"
	"railpool/internal/people/account"
	"railpool/internal/rail/identity"
	"railpool/internal/rail/ticket"
	"railpool/pickuppool"
)

type holderInput struct{ Body Identity }

type printRequest struct {
	Identity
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
	Body  Identity
}

type ticketsView struct {
	Tickets []*ticketView `json:"tickets" doc:"Those that are good for travel come first"`
	Orders  []*orderView  `json:"orders,omitempty" doc:"On the first page: the person's unpaid holds, and orders with money to collect"`
	Next    string        `json:"next,omitempty" doc:"Absent on the last page"`
}

func (s *Sales) registerKiosk() {
	api.Route(s.Server, api.Endpoint{ID: "lookUp", Route: "POST /v1/kiosk/lookup", Tag: "kiosk", Summary: "List a person's tickets that are still to collect", Needs: account.Print},
		func(c *api.Call, in *holderInput) (toCollectView, error) {
			tickets, more, err := s.Collection.ToCollect(c, identity.Document(in.Body))
			if logKiosk(c, "look-up", err, "found", len(tickets)); err == nil && c.Role != account.Kiosk {
				err = s.Helpdesk.Witness(c, "document", orderIDs(tickets)...)
			}
			return toCollectView{each(tickets, s.viewAtKiosk), more}, err
		})

	api.Route(s.Server, api.Endpoint{ID: "collect", Route: "POST /v1/kiosk/collect", Tag: "kiosk", Summary: "Collect a ticket, once, and get what to print", Needs: account.Print},
		func(c *api.Call, in *printInput) (*ticketView, error) {
			t, err := s.Collection.Collect(c, request(c, in.Keyed), identity.Document(in.Body.Identity), in.Body.Ticket)
			if err != nil {
				logKiosk(c, "collection", err)
				return nil, err
			}
			logKiosk(c, "collection", nil, "ticket", t.ID, "print", len(t.Prints))
			return s.viewPaper(t), nil
		})

	api.Route(s.Server, api.Endpoint{ID: "failPrint", Route: "POST /v1/kiosk/print-failed", Tag: "kiosk", Summary: "Report that a ticket did not come out, so that it can be collected again", Needs: account.Print},
		func(c *api.Call, in *printInput) (*ticketView, error) {
			t, err := s.Collection.FailPrint(c, request(c, in.Keyed), identity.Document(in.Body.Identity), in.Body.Ticket)
			if err != nil {
				logKiosk(c, "failed print", err)
				return nil, err
			}
			logKiosk(c, "failed print", nil, "ticket", t.ID)
			return s.viewAtKiosk(t), nil
		})

	api.Route(s.Server, api.Endpoint{ID: "findTickets", Route: "POST /v1/window/find", Tag: "window", Summary: "List a person's tickets in any state, archived ones too", Needs: account.Serve},
		s.find)

	api.Route(s.Server, api.Endpoint{ID: "verify", Route: "POST /v1/window/verify", Tag: "window", Summary: "Get the ticket that bears a QR code, and use nothing up", Needs: account.Serve},
		func(c *api.Call, in *struct{ Body verifyRequest }) (*ticketView, error) {
			t, err := s.Collection.Verify(c, in.Body.Code)
			if err == nil {
				err = s.Helpdesk.Witness(c, "code", t.ID.Order())
			}
			return s.ticket(c)(t, err)
		})
}

func (s *Sales) find(c *api.Call, in *findInput) (view ticketsView, err error) {
	tickets, next, err := s.Collection.History(c, identity.Document(in.Body), in.After, in.Limit)
	if view.Next = next; err == nil {
		view.Tickets, err = s.viewTickets(c, tickets...)
	}
	var orders []*orderpool.Order
	if err == nil && in.After == "" {
		orders, err = s.Collection.Unfinished(c, identity.Document(in.Body))
	}
	if err == nil {
		view.Orders, err = s.viewOrders(c, s.Office, orders...)
	}
	if err != nil {
		return view, err
	}
	return view, s.Helpdesk.Witness(c, "document", append(orderIDs(tickets), helpdesk.IDs(orders)...)...)
}

// viewPaper shows a ticket that has just been collected, with its code and its passenger's whole name.
func (s *Sales) viewPaper(t *pickuppool.Ticket) *ticketView {
	view := s.viewAtKiosk(t)
	view.Code, view.Passenger.Name = s.Office.Code(t.ID, len(t.Prints)+t.Reissues), t.Passenger.Name
	return view
}

func orderIDs(tickets []*pickuppool.Ticket) []ticket.OrderID {
	return each(tickets, func(t *pickuppool.Ticket) ticket.OrderID { return t.ID.Order() })
}

// viewAtKiosk also masks the name and any request for help, as anyone can type a number at a kiosk.
func (s *Sales) viewAtKiosk(t *pickuppool.Ticket) *ticketView {
	view := s.viewTicket(t, s.Office.Fresh(account.Caller{}), nil)
	view.Passenger.Name, view.Assistance = identity.MaskName(view.Passenger.Name), ""
	return view
}

// logKiosk records what a kiosk did, with nothing that the person typed.
func logKiosk(c *api.Call, what string, err error, details ...any) {
	if c.Role != account.Kiosk {
		return
	}
	if err != nil {
		details = []any{"refused", api.ProblemOf(err).Code}
	}
	slog.Info("kiosk "+what, append(details, "kiosk", c.Name, "key", c.ID)...)
}
