package api

import "railpool/remainpool"

type seatsInput struct {
	TrainNumber
	RideQuery
	RunQuery
}

type seatsView struct {
	remainpool.SeatMap
	Staleness
}

func (s *Server) registerSeats() {
	route(s, endpoint{id: "seats", route: "GET /v1/trains/{train}/seats", tag: "search", summary: "Get the seat map of a ride", inMemory: true},
		func(c *call, in *seatsInput) (*seatsView, error) {
			q, err := s.rideQuery(c, &in.RideQuery)
			if err != nil {
				return nil, err
			}
			seats, err := s.Remaining.SeatMap(in.Train, in.Run, &q)
			if err != nil {
				return nil, err
			}
			return &seatsView{*seats, s.staleness(c)}, nil
		})
}
