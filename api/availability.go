package api

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"

	"github.com/danielgtaylor/huma/v2"

	"railpool/remainpool"
)

type availabilityInput struct {
	TrainsQuery
	Sort string `query:"sort" enum:"departure,arrival,duration,price" doc:"departure if left out"`
}

// availabilityView documents the JSON that the remaining pool writes.
type availabilityView struct {
	remainpool.Availability
	Staleness
}

type datesInput struct {
	TrainsQuery
	Days int `query:"days" default:"7" doc:"How many dates, from date on; at most 31"`
}

type datesView struct {
	Dates []remainpool.Day `json:"dates"`
	Staleness
}

func (s *Server) registerAvailability() {
	routeFull(s, endpoint{
		id: "availability", route: "GET /v1/availability", tag: "search", summary: "List the direct trains between two stations or cities", inMemory: true,
	}, s.availability, func(op *huma.Operation) {
		schema := s.api.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[availabilityView](), true, "")
		op.Responses = map[string]*huma.Response{"200": {Content: map[string]*huma.MediaType{jsonType[0]: {Schema: schema}}}}
	})

	route(s, endpoint{
		id: "availableDates", route: "GET /v1/availability/dates", tag: "search", summary: "Sum up the direct trains of several dates", inMemory: true,
	}, func(c *call, in *datesInput) (view datesView, err error) {
		q, err := s.trainsQuery(c, &in.TrainsQuery)
		if err == nil {
			view.Dates, err = s.Remaining.Days(q, in.Days)
		}
		view.Staleness = s.staleness(c)
		return view, err
	})
}

func (s *Server) availability(c *call, in *availabilityInput) (*reply[[]byte], error) {
	q, err := s.trainsQuery(c, &in.TrainsQuery)
	if err != nil {
		return nil, err
	}
	q.Sort = remainpool.Sort(in.Sort)
	body, err := s.Remaining.SearchJSON(&q)
	if err != nil {
		return nil, err
	}
	if stale := s.staleness(c).StaleSeconds; stale > 0 {
		body = fmt.Appendf(slices.Clone(body[:len(body)-1]), `,"stale_seconds":%d}`, stale)
	}
	// A known length saves chunking, and with it a write.
	header := c.http.Writer.Header()
	header["Content-Type"], header["Content-Length"] = jsonType, []string{strconv.Itoa(len(body))}
	return &reply[[]byte]{body}, nil
}
