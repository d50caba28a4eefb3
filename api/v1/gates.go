package v1

import (
	"net/http"

	"railpool/api"
	"railpool/internal/office/boarding"
	"railpool/internal/people/account"
	"railpool/internal/rail/identity"
	"railpool/internal/rail/inventory"
	"railpool/pickuppool"
)

// Shown is what a passenger shows: a ticket's code, or their document.
type Shown struct {
	Code    string `json:"code,omitempty" maxLength:"100" doc:"The text of a QR code. Give this, or id_type and id_number"`
	Type    string `json:"id_type,omitempty" example:"resident" doc:"One of the documents in /v1/railway"`
	Number  string `json:"id_number,omitempty" maxLength:"100"`
	Country string `json:"country,omitempty" maxLength:"10" doc:"The issuer of a passport, in ISO 3166-1 alpha-2"`
}

type boardingRequest struct {
	Station string          `json:"station,omitempty" maxLength:"200" doc:"Where the gate is"`
	Run     inventory.RunID `json:"run,omitempty" maxLength:"200" doc:"In place of station: the run on which a conductor checks tickets"`
	Shown
}

type exitRequest struct {
	Station string `json:"station" maxLength:"200"`
	Shown
}

func (s Shown) at(station string, run inventory.RunID, leaving bool) boarding.Showing {
	return boarding.Showing{Code: s.Code, Holder: identity.Document{Type: s.Type, Number: s.Number, Country: s.Country}, Station: station, Run: run, Leaving: leaving}
}

// scanned shows the ticket that the boarding desk returned. A gate's screen faces the public, so it gets a masked name.
func (s *Sales) scanned(c *api.Call) func(*pickuppool.Ticket, error) (*ticketView, error) {
	return func(t *pickuppool.Ticket, err error) (*ticketView, error) {
		if err != nil {
			return nil, err
		}
		view := s.viewAtKiosk(t)
		if c.Role != account.Gate {
			view.Passenger.Name, view.Assistance = t.Passenger.Name, t.Assistance
		}
		return view, nil
	}
}

func (s *Sales) registerGates() {
	api.Route(s.Server, api.Endpoint{
		ID: "board", Route: "POST /v1/boardings", Tag: "boarding", Summary: "Let a passenger in, once, by their document or a ticket's code",
		Needs: account.Check, Status: http.StatusCreated,
	}, func(c *api.Call, in *struct {
		Keyed
		Body boardingRequest
	}) (*ticketView, error) {
		return s.scanned(c)(s.Boarding.Admit(c, request(c, in.Keyed), in.Body.at(in.Body.Station, in.Body.Run, false)))
	})
	api.Route(s.Server, api.Endpoint{
		ID: "alight", Route: "POST /v1/exits", Tag: "boarding", Summary: "Let a passenger out of a station, once", Needs: account.Check, Status: http.StatusCreated,
	}, func(c *api.Call, in *struct {
		Keyed
		Body exitRequest
	}) (*ticketView, error) {
		return s.scanned(c)(s.Boarding.Admit(c, request(c, in.Keyed), in.Body.at(in.Body.Station, "", true)))
	})
	api.Route(s.Server, api.Endpoint{
		ID: "unboard", Route: "POST /v1/tickets/{id}/unboard", Tag: "boarding", Summary: "Undo a ticket's last scan; a gate can undo only its own", Needs: account.Check,
	}, func(c *api.Call, in *struct {
		TicketPath
		Keyed
	}) (*ticketView, error) {
		return s.scanned(c)(s.Boarding.Undo(c, request(c, in.Keyed), in.ID))
	})
}
