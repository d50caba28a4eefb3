package api

import "railpool/remainpool"

type transfersInput struct {
	TrainsQuery
	Via   string `query:"via" maxLength:"200" doc:"Where to change trains"`
	Sort  string `query:"sort" enum:"duration,departure,arrival,price" doc:"duration if left out; then by arrival, duration and price"`
	Limit int    `query:"limit" default:"20" doc:"At most 100"`
}

type transfersView struct {
	remainpool.Transfers
	Staleness
}

func (s *Server) registerTransfers() {
	route(s, endpoint{
		id: "transfers", route: "GET /v1/transfers", tag: "search", summary: "List the best journeys with one change of train", inMemory: true,
	}, func(c *call, in *transfersInput) (*transfersView, error) {
		q, err := s.trainsQuery(c, &in.TrainsQuery)
		if err != nil {
			return nil, err
		}
		q.Sort = remainpool.Sort(in.Sort)
		found, err := s.Remaining.Transfers(&q, in.Via, in.Limit)
		if err != nil {
			return nil, err
		}
		return &transfersView{*found, s.staleness(c)}, nil
	})
}
