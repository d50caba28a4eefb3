package v1

import (
	"railpool/api"
	"railpool/internal/office/sales"
	"railpool/internal/people/account"
	"railpool/internal/people/roster"
	"railpool/internal/rail/rules"
	"railpool/internal/rail/ticket"
)

type naming struct {
	Passenger
	Ticket ticket.ID `json:"ticket,omitempty" maxLength:"64" doc:"Without it, they get an unnamed ticket on each of the group's rides"`
}

type namesRequest struct {
	Passengers []naming `json:"passengers" minItems:"1" maxItems:"100"`
}

type assistanceRequest struct {
	Assistance ticket.Assistance `json:"assistance,omitempty" enum:"wheelchair,mobility,sight,hearing,other" doc:"Without it, the request is withdrawn"`
}

type rosterInput struct {
	Type     string `query:"id_type" maxLength:"40" doc:"For numbers that name no type and could be of several"`
	Encoding string `query:"encoding" maxLength:"40" doc:"Of text that is not Unicode, such as gbk"`
	RawBody  []byte
}

type rosterRow struct {
	Line      int            `json:"line"`
	Passenger Passenger      `json:"passenger"`
	Fare      rules.FareType `json:"fare,omitempty"`
	Problem   string         `json:"problem,omitempty" doc:"Why it cannot be ordered as it stands"`
}

type rosterView struct {
	Rows []rosterRow `json:"rows"`
}

func (s *Sales) registerGroups() {
	endpoint := func(id, route, summary string) api.Endpoint {
		return api.Endpoint{ID: id, Route: route, Tag: "orders", Summary: summary, Needs: account.Order}
	}
	e := endpoint("readRoster", "POST /v1/groups/list", "Read a pasted list, a CSV file or a workbook of passengers, and store nothing")
	e.Raw, e.MaxBody, e.Needs = true, roster.MaxBytes, account.Groups
	api.Route(s.Server, e, func(_ *api.Call, in *rosterInput) (rosterView, error) {
		rows, err := roster.Reader{Documents: s.Documents, Fares: &s.Office.Rules().Fare, Type: in.Type, Encoding: in.Encoding}.Read(in.RawBody)
		return rosterView{each(rows, func(r roster.Row) rosterRow { return rosterRow{r.Line, viewPassenger(r.Passenger), r.Fare, r.Problem} })}, err
	})

	e = endpoint("nameGroup", "POST /v1/orders/{id}/names", "Name the passengers of a group's tickets, all or nothing")
	e.MaxBody, e.Needs = maxOrderBody, account.Groups
	api.Route(s.Server, e, func(c *api.Call, in *struct {
		OrderPath
		Keyed
		Body namesRequest
	}) (*orderView, error) {
		members := each(in.Body.Passengers, func(m naming) sales.Member { return sales.Member{Passenger: m.read(), Ticket: m.Ticket} })
		return s.order(c)(s.Desk.Name(c, request(c, in.Keyed), in.ID, members))
	})

	api.Route(s.Server, endpoint("dropTicket", "POST /v1/tickets/{id}/drop", "Take one ticket out of an unpaid order"), func(c *api.Call, in *struct {
		TicketPath
		Keyed
	}) (*orderView, error) {
		return s.order(c)(s.Desk.Drop(c, request(c, in.Keyed), in.ID))
	})

	api.Route(s.Server, endpoint("assist", "PUT /v1/tickets/{id}/assistance", "Ask for help on a journey, or stop asking"), func(c *api.Call, in *struct {
		TicketPath
		Body assistanceRequest
	}) (*orderView, error) {
		return s.order(c)(s.Desk.Assist(c, request(c, Keyed{}), in.ID, in.Body.Assistance))
	})
}
