package v1

import (
	"cmp"
	"time"

	"railpool/api"
	"railpool/internal/office/helpdesk"
	"railpool/internal/people/account"
	"railpool/internal/people/traveller"
	"railpool/internal/rail/identity"
)

type deskQuery struct {
	Number   string `json:"number,omitempty" maxLength:"100" doc:"Of an order or a ticket. Give this or one of the others"`
	Type     string `json:"id_type,omitempty" example:"resident" doc:"One of the documents in /v1/railway"`
	IDNumber string `json:"id_number,omitempty" maxLength:"100"`
	Country  string `json:"country,omitempty" maxLength:"10" doc:"The issuer of a passport, in ISO 3166-1 alpha-2"`
	Group    string `json:"group,omitempty" maxLength:"300" doc:"A group's whole name"`
	Phone    string `json:"phone,omitempty" maxLength:"100"`
	Email    string `json:"email,omitempty" maxLength:"300"`
	Username string `json:"username,omitempty" maxLength:"300"`
	Name     string `json:"name,omitempty" maxLength:"300" doc:"A passenger's whole name, with date"`
	Date     string `json:"date,omitempty" maxLength:"100" doc:"The day of boarding"`
}

type customerView struct {
	ID        string `json:"id"`
	Username  string `json:"username"`
	Suspended bool   `json:"suspended"`
}

type barView struct {
	Since  time.Time `json:"since"`
	Until  time.Time `json:"until,omitzero"`
	Reason string    `json:"reason"`
}

func (s *base) viewBar(bar *traveller.Bar) *barView {
	if bar == nil {
		return nil
	}
	return &barView{s.Local(bar.Since), s.Local(bar.Until), bar.Reason}
}

type foundView struct {
	Orders   []*orderView   `json:"orders" doc:"Newest first"`
	Next     string         `json:"next,omitempty" doc:"Absent on the last page"`
	Accounts []customerView `json:"accounts" doc:"Those that match, and the owner of an order that was found by its number"`
	Bar      *barView       `json:"bar,omitempty" doc:"On the holder of the document"`
}

type correction struct {
	Name    string `json:"name,omitempty"`
	Type    string `json:"id_type,omitempty" example:"resident" doc:"One of the documents in /v1/railway"`
	Number  string `json:"id_number,omitempty" maxLength:"100"`
	Country string `json:"country,omitempty" maxLength:"10" doc:"The issuer of a passport, in ISO 3166-1 alpha-2"`
	Reason  string `json:"reason,omitempty" doc:"Needed to change both, or to correct a ticket again"`
}

type resendRequest struct {
	Email string `json:"email,omitempty" maxLength:"300" doc:"Send it here alone, this once"`
}

type explanation struct {
	Reason string `json:"reason" doc:"For the journal, which leaves out anything like an ID number"`
}

type suspension struct {
	Suspended bool   `json:"suspended"`
	Reason    string `json:"reason,omitempty" doc:"Needed to suspend"`
}

type barRequest struct {
	Identity
	Barred bool      `json:"barred"`
	Until  time.Time `json:"until,omitzero" doc:"Without it, until the bar is lifted"`
	Reason string    `json:"reason,omitempty" doc:"Needed to bar"`
}

type erasure struct {
	Identity
	Reason string `json:"reason,omitempty"`
}

type erasedView struct {
	Orders int `json:"orders" doc:"How many named the person"`
}

type personView struct {
	Travellers []Passenger  `json:"travellers" doc:"Each way in which the orders name the person, as stored"`
	Orders     []*orderView `json:"orders" doc:"With only that person's tickets"`
	Bar        *barView     `json:"bar,omitempty"`
}

func atDesk(id, route, summary string, needs account.Permission) api.Endpoint {
	return api.Endpoint{ID: id, Route: route, Tag: "desk", Summary: summary, Needs: needs}
}

func (s *Sales) registerDesk() {
	api.Route(s.Server, atDesk("searchDesk", "POST /v1/desk/search", "Find bookings by a number, a document, a phone, an email, a username, or a name and date", account.Serve), s.searchDesk)

	api.Route(s.Server, atDesk("correct", "POST /v1/tickets/{id}/correct", "Correct a passenger's name or document", account.Serve), func(c *api.Call, in *struct {
		TicketPath
		Keyed
		Body correction
	}) (*orderView, error) {
		to := helpdesk.Correction{Name: in.Body.Name, Document: identity.Document{Type: in.Body.Type, Number: in.Body.Number, Country: in.Body.Country}, Reason: in.Body.Reason}
		if err := s.Helpdesk.Correct(c, request(c, in.Keyed), in.ID, to); err != nil {
			return nil, err
		}
		return s.order(c)(s.Office.Find(c, c.Caller, in.ID.Order()))
	})
	api.RouteEmpty(s.Server, atDesk("resend", "POST /v1/orders/{id}/resend", "Send an order's tickets, or its request to pay, again", account.Serve), func(c *api.Call, in *struct {
		OrderPath
		Keyed
		Body *resendRequest
	}) error {
		return s.Helpdesk.Resend(c, request(c, in.Keyed), in.ID, cmp.Or(in.Body, &resendRequest{}).Email)
	})
	api.Route(s.Server, atDesk("reprint", "POST /v1/window/reprint", "Print a lost ticket anew, and end the lost one's code", account.Serve),
		func(c *api.Call, in *printInput) (*ticketView, error) {
			t, err := s.Collection.Reprint(c, request(c, in.Keyed), identity.Document(in.Body.Identity), in.Body.Ticket)
			if err != nil {
				return nil, err
			}
			return s.viewPaper(t), nil
		})
	api.Route(s.Server, atDesk("waive", "POST /v1/tickets/{id}/waive", "Give back the fees that were kept on a ticket", account.Supervise), func(c *api.Call, in *struct {
		TicketPath
		Keyed
		Body explanation
	}) (refundTermsView, error) {
		return refundTerms(s.Cashier.Waive(c, request(c, in.Keyed), in.ID, in.Body.Reason))
	})
	s.registerPeople()
}

func (s *Sales) searchDesk(c *api.Call, in *struct {
	Paged
	Body deskQuery
}) (foundView, error) {
	q := &in.Body
	found, err := s.Helpdesk.Search(c, helpdesk.Query{
		Number: q.Number, Document: identity.Document{Type: q.Type, Number: q.IDNumber, Country: q.Country}, Phone: q.Phone, Email: q.Email, Username: q.Username,
		Group: q.Group, Name: q.Name, Date: q.Date, After: in.After, Limit: in.Limit,
	})
	if err != nil {
		return foundView{}, err
	}
	orders, err := s.viewOrders(c, s.Office, found.Orders...)
	return foundView{orders, found.Next, each(found.Accounts, func(a account.Customer) customerView { return customerView(a) }), s.viewBar(found.Bar)}, err
}

func (s *Sales) registerPeople() {
	api.RouteEmpty(s.Server, atDesk("suspend", "PUT /v1/desk/accounts/{id}/suspension", "Suspend a passenger's account, or reinstate it", account.Supervise), func(c *api.Call, in *struct {
		ID   string `path:"id" maxLength:"64"`
		Body suspension
	}) error {
		return s.Accounts.Suspend(c, in.ID, in.Body.Suspended, in.Body.Reason)
	})
	api.RouteEmpty(s.Server, atDesk("bar", "POST /v1/desk/bar", "Bar a person from buying, or lift their bar", account.Supervise), func(c *api.Call, in *struct{ Body barRequest }) error {
		return s.Helpdesk.SetBar(c, identity.Document(in.Body.Identity), in.Body.Barred, in.Body.Until, in.Body.Reason)
	})
	api.Route(s.Server, atDesk("exportPerson", "POST /v1/desk/export", "Get all that the orders hold about a person", account.Supervise), func(c *api.Call, in *holderInput) (personView, error) {
		found, err := s.Helpdesk.Export(c, identity.Document(in.Body))
		if err != nil {
			return personView{}, err
		}
		orders, err := s.viewOrders(c, s.Office, found.Orders...)
		return personView{travellers(found.Orders), orders, s.viewBar(found.Bar)}, err
	})
	api.Route(s.Server, atDesk("erasePerson", "POST /v1/desk/erase", "Erase a person from every order that names them", account.Supervise), func(c *api.Call, in *struct{ Body erasure }) (erasedView, error) {
		orders, err := s.Upkeep.ForgetPerson(c, identity.Document(in.Body.Identity), in.Body.Reason)
		return erasedView{orders}, err
	})
}
