package v1

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"

	"railpool/api"
	"railpool/dictionary"
	"railpool/internal/rail/money"

	"github.com/danielgtaylor/huma/v2"

	"railpool/remainpool"
)

type availabilityInput struct {
	TrainsQuery
	Sort string `query:"sort" enum:"departure,arrival,duration,price" doc:"departure if left out"`
}

// availabilityView documents the JSON that appendAvailability writes.
type availabilityView struct {
	Currency string      `json:"currency"`
	Trains   []OfferView `json:"trains"`
	Staleness
}

type datesInput struct {
	TrainsQuery
	Days int `query:"days" default:"7" doc:"How many dates, from date on; at most 31"`
}

type datesView struct {
	Dates []dayView `json:"dates"`
	Staleness
}

type dayView struct {
	Date      dictionary.Date `json:"date"`
	Trains    int             `json:"trains"`
	Remaining int             `json:"remaining"`
	HeldBack  int             `json:"held_back"`
	Price     money.Amount    `json:"price,omitempty" doc:"The lowest fare of a class with places that remain or are held back."`
}

func (s *Search) registerAvailability() {
	api.RouteFull(s.Server, api.Endpoint{
		ID: "availability", Route: "GET /v1/availability", Tag: "search", Summary: "List the direct trains between two stations or cities", InMemory: true,
	}, s.availability, func(op *huma.Operation) {
		schema := s.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[availabilityView](), true, "")
		op.Responses = map[string]*huma.Response{"200": {Content: map[string]*huma.MediaType{api.JSONType[0]: {Schema: schema}}}}
	})

	api.Route(s.Server, api.Endpoint{
		ID: "availableDates", Route: "GET /v1/availability/dates", Tag: "search", Summary: "Sum up the direct trains of several dates", InMemory: true,
	}, func(c *api.Call, in *datesInput) (view datesView, err error) {
		q, err := s.trainsQuery(c, &in.TrainsQuery)
		if err != nil {
			return view, err
		}
		days, err := s.Remaining.Days(q, in.Days)
		return datesView{each(days, func(d remainpool.Day) dayView { return dayView(d) }), s.staleness(c)}, err
	})
}

func (s *Search) availability(c *api.Call, in *availabilityInput) (*api.Reply[[]byte], error) {
	q, err := s.trainsQuery(c, &in.TrainsQuery)
	if err != nil {
		return nil, err
	}
	q.Sort = remainpool.Sort(in.Sort)
	body, err := s.Remaining.Encoded(&q, appendAvailability)
	if err != nil {
		return nil, err
	}
	if stale := s.staleness(c).StaleSeconds; stale > 0 {
		body = fmt.Appendf(slices.Clone(body[:len(body)-1]), `,"stale_seconds":%d}`, stale)
	}
	// A known length saves chunking, and with it a write.
	header := c.HTTP.Writer.Header()
	header["Content-Type"], header["Content-Length"] = api.JSONType, []string{strconv.Itoa(len(body))}
	return &api.Reply[[]byte]{Body: body}, nil
}
