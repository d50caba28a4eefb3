package v1

import (
	"time"

	"railpool/api"
	"railpool/dictionary"
	"railpool/internal/rail/money"
	"railpool/remainpool"
)

type transfersInput struct {
	TrainsQuery
	Via   string `query:"via" maxLength:"200" doc:"Where to change trains"`
	Sort  string `query:"sort" enum:"duration,departure,arrival,price" doc:"duration if left out; then by arrival, duration and price"`
	Limit int    `query:"limit" default:"20" doc:"At most 100"`
}

type transfersView struct {
	Currency string        `json:"currency"`
	Journeys []journeyView `json:"journeys"`
	Staleness
}

type journeyView struct {
	Departs     time.Time         `json:"departs"`
	Arrives     time.Time         `json:"arrives"`
	WaitMinutes int               `json:"wait_minutes"`
	StayAboard  bool              `json:"stay_aboard,omitempty" doc:"The two trains are one vehicle. Each ride still has its own ticket and place."`
	Price       money.Amount      `json:"price" doc:"In the cheapest class of each train that passes the filters."`
	Rides       []journeyRideView `json:"rides"`
}

type journeyRideView struct {
	Date dictionary.Date `json:"date"`
	OfferView
}

func viewJourney(j remainpool.Journey) journeyView {
	first, second := &j.Rides[0], &j.Rides[1]
	rides := each(j.Rides[:], func(o remainpool.Offer) journeyRideView {
		return journeyRideView{dictionary.DateOf(o.Departs), viewOffer(o)}
	})
	return journeyView{first.Departs, second.Arrives, int(second.Departs.Sub(first.Arrives).Minutes()), j.StayAboard, j.Price, rides}
}

func (s *Search) registerTransfers() {
	api.Route(s.Server, api.Endpoint{
		ID: "transfers", Route: "GET /v1/transfers", Tag: "search", Summary: "List the best journeys with one change of train", InMemory: true,
	}, func(c *api.Call, in *transfersInput) (*transfersView, error) {
		q, err := s.trainsQuery(c, &in.TrainsQuery)
		if err != nil {
			return nil, err
		}
		q.Sort = remainpool.Sort(in.Sort)
		found, err := s.Remaining.Transfers(&q, in.Via, in.Limit)
		if err != nil {
			return nil, err
		}
		return &transfersView{found.Currency, each(found.Journeys, viewJourney), s.staleness(c)}, nil
	})
}
