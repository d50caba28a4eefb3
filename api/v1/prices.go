package v1

import (
	"railpool/api"
	"railpool/api/v1/report"
	"railpool/internal/people/account"
	"railpool/internal/rail/pricing"
)

type promotionsView struct {
	Promotions []report.Promotion `json:"promotions"`
	Next       string             `json:"next,omitempty" doc:"Absent on the last page"`
}

func (s *Operations) registerPrices() {
	endpoint := func(id, route, summary string, needs account.Permission) api.Endpoint {
		return api.Endpoint{ID: id, Route: route, Tag: "prices", Summary: summary, Needs: needs}
	}
	prices := func(c *api.Call, _ *struct{}) (report.Prices, error) {
		list, err := s.Dispatch.Prices(c)
		return report.ViewPrices(list), err
	}
	api.Route(s.Server, endpoint("getPrices", "GET /v1/prices", "Get the rules by which prices move", account.ReadRuns), prices)
	api.Route(s.Server, endpoint("setPrices", "PUT /v1/prices", "Replace the rules by which prices move, for all new sales", account.Dispatch), func(c *api.Call, in *struct {
		Keyed
		Body report.Prices
	}) (report.Prices, error) {
		list, err := in.Body.Read()
		if err == nil {
			err = s.Dispatch.EditPrices(c, edit(c, in.Keyed, in.Body.Revision), list, func(stored *pricing.List) error {
				*stored = *list
				return nil
			})
		}
		if err != nil {
			return report.Prices{}, err
		}
		return prices(c, nil)
	})
	api.Route(s.Server, endpoint("previewPrices", "POST /v1/prices/preview", "Learn what a search would cost under other rules, and change nothing", account.Dispatch),
		func(_ *api.Call, in *struct{ Body report.PreviewQuery }) (*report.Preview, error) {
			if _, err := s.searchDate(in.Body.Date.String()); err != nil {
				return nil, err
			}
			return s.Reports.Preview(in.Body)
		})

	api.Route(s.Server, endpoint("listPromotions", "GET /v1/promotions", "List the promotion codes, with their uses", account.ReadRuns),
		func(c *api.Call, in *Paged) (promotionsView, error) {
			found, next, err := s.Orders.Promotions(c, in.After, in.Limit)
			return promotionsView{each(found, report.ViewPromotion), next}, err
		})
	api.Route(s.Server, endpoint("setPromotion", "PUT /v1/promotions/{code}", "Make a promotion code, or change or end one", account.Dispatch), func(c *api.Call, in *struct {
		Code string `path:"code" maxLength:"100" example:"SPRING"`
		Body report.Offering
	}) (report.Promotion, error) {
		p, err := s.Dispatch.SetPromotion(c, in.Code, in.Body.Read())
		return report.ViewPromotion(&p), err
	})
}
