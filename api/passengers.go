package api

import (
	"net/http"

	"railpool/internal/people/account"
	"railpool/orderpool"
)

type passengersView struct {
	Passengers []account.SavedPassenger `json:"passengers"`
}

// PassengerPath is embedded in the input of each request about one saved passenger.
type PassengerPath struct {
	ID string `path:"id" maxLength:"64"`
}

func (s *Server) registerPassengers() {
	route(s, endpoint{id: "listPassengers", route: "GET /v1/account/passengers", tag: "accounts", summary: "List the saved passengers, in full", roles: passengers},
		func(c *call, _ *struct{}) (passengersView, error) {
			saved, err := s.Office.Accounts.Passengers(c, c.ID)
			return passengersView{saved}, err
		})

	route(s, endpoint{id: "addPassenger", route: "POST /v1/account/passengers", tag: "accounts", summary: "Save a passenger", roles: passengers, status: http.StatusCreated},
		func(c *call, in *struct{ Body orderpool.Rider }) (account.SavedPassenger, error) {
			p, err := toSave("", in.Body)
			if err != nil {
				return p, err
			}
			return s.Office.Accounts.AddPassenger(c, c.ID, p)
		})

	route(s, endpoint{id: "updatePassenger", route: "PUT /v1/account/passengers/{id}", tag: "accounts", summary: "Replace a saved passenger", roles: passengers},
		func(c *call, in *struct {
			PassengerPath
			Body orderpool.Rider
		}) (account.SavedPassenger, error) {
			p, err := toSave(in.ID, in.Body)
			if err != nil {
				return p, err
			}
			return p, s.Office.Accounts.UpdatePassenger(c, c.ID, p)
		})

	routeEmpty(s, endpoint{id: "removePassenger", route: "DELETE /v1/account/passengers/{id}", tag: "accounts", summary: "Remove a saved passenger", roles: passengers},
		func(c *call, in *PassengerPath) error { return s.Office.Accounts.RemovePassenger(c, c.ID, in.ID) })
}

func toSave(id string, r orderpool.Rider) (account.SavedPassenger, error) {
	p, err := r.Normalize()
	return account.SavedPassenger{ID: id, Name: p.Name, IDType: p.Type, IDNumber: p.Number, Phone: p.Phone, Email: p.Email, Fare: string(r.Fare)}, err
}
