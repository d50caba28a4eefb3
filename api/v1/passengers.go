package v1

import (
	"net/http"

	"railpool/api"

	"railpool/internal/people/account"
	"railpool/internal/rail/identity"
	"railpool/internal/rail/rules"
)

type passengersView struct {
	Passengers []savedPassengerView `json:"passengers"`
}

type savedPassengerView struct {
	ID        string `json:"id"`
	Name      string `json:"name"`
	IDType    string `json:"id_type"`
	IDNumber  string `json:"id_number"`
	Phone     string `json:"phone,omitempty"`
	Email     string `json:"email,omitempty"`
	Fare      string `json:"fare,omitempty"`
	Country   string `json:"country,omitempty"`
	BirthDate string `json:"birth_date,omitempty"`
	Masked    string `json:"masked_number" doc:"The number as tickets show it"`
}

func viewSaved(p account.SavedPassenger) savedPassengerView {
	masked := identity.Document{Type: p.IDType, Number: p.IDNumber}.Masked()
	return savedPassengerView{p.ID, p.Name, p.IDType, p.IDNumber, p.Phone, p.Email, p.Fare, p.Country, p.BirthDate, masked.Number}
}

// PassengerPath is embedded in the input of each request about one saved passenger.
type PassengerPath struct {
	ID string `path:"id" maxLength:"64"`
}

func (s *Accounts) registerPassengers() {
	api.Route(s.Server, api.Endpoint{ID: "listPassengers", Route: "GET /v1/account/passengers", Tag: "accounts", Summary: "List the saved passengers, in full", Needs: account.OwnAccount},
		func(c *api.Call, _ *struct{}) (passengersView, error) {
			saved, err := s.Store.Passengers(c, c.ID)
			return passengersView{each(saved, viewSaved)}, err
		})

	api.Route(s.Server, api.Endpoint{ID: "addPassenger", Route: "POST /v1/account/passengers", Tag: "accounts", Summary: "Save a passenger", Needs: account.OwnAccount, Status: http.StatusCreated},
		func(c *api.Call, in *struct{ Body rider }) (savedPassengerView, error) {
			p, err := s.toSave("", in.Body)
			if err == nil {
				p, err = s.Store.AddPassenger(c, c.ID, p)
			}
			return viewSaved(p), err
		})

	api.Route(s.Server, api.Endpoint{ID: "updatePassenger", Route: "PUT /v1/account/passengers/{id}", Tag: "accounts", Summary: "Replace a saved passenger", Needs: account.OwnAccount},
		func(c *api.Call, in *struct {
			PassengerPath
			Body rider
		}) (savedPassengerView, error) {
			p, err := s.toSave(in.ID, in.Body)
			if err == nil {
				err = s.Store.UpdatePassenger(c, c.ID, p)
			}
			return viewSaved(p), err
		})

	api.RouteEmpty(s.Server, api.Endpoint{ID: "removePassenger", Route: "DELETE /v1/account/passengers/{id}", Tag: "accounts", Summary: "Remove a saved passenger", Needs: account.OwnAccount},
		func(c *api.Call, in *PassengerPath) error { return s.Store.RemovePassenger(c, c.ID, in.ID) })
}

func (s *Accounts) toSave(id string, r rider) (account.SavedPassenger, error) {
	p, err := s.Documents.Passenger(r.read())
	if _, sold := s.Office.Rules().Fare.Kind(r.Fare); err == nil && r.Fare != "" && !sold {
		_, err = s.Office.Rules().Fare.Type(r.Fare, rules.UnknownAge)
	}
	return account.SavedPassenger{
		ID: id, Name: p.Name, IDType: p.Type, IDNumber: p.Number, Phone: p.Phone, Email: p.Email, Fare: string(r.Fare), Country: p.Country, BirthDate: p.BirthDate,
	}, err
}
