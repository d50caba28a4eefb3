package v1

import (
	"fmt"

	"railpool/api"
	"railpool/api/v1/report"
	"railpool/internal/kit/fault"
	"railpool/internal/office/books"
	"railpool/internal/people/account"
	"railpool/internal/rail/money"
	"railpool/orderpool"
)

type agenciesView struct {
	Agencies []report.Agency `json:"agencies"`
}

type termsChange struct {
	Credit            *money.Amount `json:"credit,omitempty" doc:"It cannot be less than the agency is using"`
	CommissionPercent *float64      `json:"commission_percent,omitempty" doc:"Of the fares of new orders, with at most two decimals"`
	WebhookURL        *string       `json:"webhook_url,omitempty" doc:"Empty to end the webhook"`
	NewSecret         bool          `json:"new_secret,omitempty" doc:"Sign the webhook with a new secret from now on"`
}

type termsView struct {
	report.Agency
	WebhookSecret string `json:"webhook_secret,omitempty" doc:"If a new one was made. It cannot be shown again"`
}

type transferRequest struct {
	Kind      orderpool.EntryKind `json:"kind" enum:"deposit,withdrawal,commission_paid" doc:"The agency has paid the railway; the railway has paid the agency; commission goes into its balance"`
	Amount    money.Amount        `json:"amount,omitempty" doc:"For commission, all that is due by default"`
	Reference string              `json:"reference,omitempty" maxLength:"64" doc:"Such as the bank's, for the statement"`
}

type statementView struct {
	report.Statement
	Lines []report.Movement `json:"lines" doc:"Oldest first"`
	Next  string            `json:"next,omitempty" doc:"Absent on the last page"`
}

func ofAgencies(id, route, summary string, needs account.Permission) api.Endpoint {
	return api.Endpoint{ID: id, Route: route, Tag: "agencies", Summary: summary, Needs: needs}
}

func (s *Operations) registerAgencies() {
	api.Route(s.Server, ofAgencies("listAgencies", "GET /v1/agencies", "List the agencies, with their terms and balances", account.ReadBooks),
		func(c *api.Call, _ *struct{}) (agenciesView, error) {
			agencies, err := s.Reports.Agencies(c)
			return agenciesView{agencies}, err
		})
	api.Route(s.Server, ofAgencies("setTerms", "PATCH /v1/agencies/{id}", "Change an agency's credit, commission or webhook", account.KeepBooks), s.setTerms)
	api.Route(s.Server, created(ofAgencies("transfer", "POST /v1/agencies/{id}/transfers", "Book a deposit, a withdrawal or a payment of commission", account.KeepBooks)),
		func(c *api.Call, in *struct {
			Named
			Keyed
			Body transferRequest
		}) (report.Agency, error) {
			agency, err := s.Reports.Agency(c, in.ID)
			if err == nil {
				_, err = s.Books.Transfer(c, request(c, in.Keyed), agency.ID, books.Transfer(in.Body))
			}
			if err != nil {
				return agency, err
			}
			return s.Reports.Agency(c, agency.ID)
		})

	e := ofAgencies("statement", "GET /v1/agencies/{id}/statement", "Get an agency's statement", account.ReadBooks)
	api.Route(s.Server, e, func(c *api.Call, in *struct {
		Named
		report.Days
		Paged
	}) (statementView, error) {
		return s.statement(c, in.ID, in.Days, in.Paged)
	})
	routeList(s.Server, e, func(c *api.Call, in *struct {
		Named
		report.Days
	}) (*report.List[report.Movement], error) {
		return s.movements(c, in.ID, in.Days)
	})

	api.Route(s.Server, ofAgencies("ownAgency", "GET /v1/agency", "Get the caller's own terms and balance", account.OwnAgency),
		func(c *api.Call, _ *struct{}) (report.Agency, error) { return s.Reports.Agency(c, c.ID) })
	e = ofAgencies("ownStatement", "GET /v1/agency/statement", "Get the caller's own statement", account.OwnAgency)
	api.Route(s.Server, e, func(c *api.Call, in *struct {
		report.Days
		Paged
	}) (statementView, error) {
		return s.statement(c, c.ID, in.Days, in.Paged)
	})
	routeList(s.Server, e, func(c *api.Call, in *report.Days) (*report.List[report.Movement], error) {
		return s.movements(c, c.ID, *in)
	})
}

func (s *Operations) setTerms(c *api.Call, in *struct {
	Named
	Body termsChange
}) (view termsView, err error) {
	terms := books.Terms{Credit: in.Body.Credit, WebhookURL: in.Body.WebhookURL, NewSecret: in.Body.NewSecret}
	if percent := in.Body.CommissionPercent; percent != nil {
		rate, err := money.ParsePercent(fmt.Sprint(*percent))
		if terms.Rate = &rate; err != nil {
			return view, fault.Field("commission_percent", "%v", err)
		}
	}
	if view.Agency, err = s.Reports.Agency(c, in.ID); err == nil {
		view.WebhookSecret, err = s.Books.SetTerms(c, view.ID, terms)
	}
	if err == nil {
		view.Agency, err = s.Reports.Agency(c, view.ID)
	}
	return view, err
}

func (s *Operations) movements(c *api.Call, id string, days report.Days) (*report.List[report.Movement], error) {
	agency, err := s.Reports.Agency(c, id)
	if err != nil {
		return nil, err
	}
	return s.Reports.Movements(agency, days)
}

func (s *Operations) statement(c *api.Call, id string, days report.Days, p Paged) (view statementView, err error) {
	agency, err := s.Reports.Agency(c, id)
	if err == nil {
		view.Statement, err = s.Reports.Statement(c, agency, days)
	}
	if err != nil {
		return view, err
	}
	lines, err := s.Reports.Movements(agency, days)
	view.Lines, view.Next, err = page(c, p, lines, err)
	return view, err
}
