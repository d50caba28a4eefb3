package v1

import (
	"railpool/api"

	"railpool/internal/kit/fault"
)

type healthView struct {
	Status string `json:"status" enum:"ok"`
}

func (s *Search) registerHealth() {
	api.Route(s.Server, api.Endpoint{ID: "health", Route: "GET /healthz", Tag: "node", Summary: "Answer while the process lives", InMemory: true, Unlimited: true, Foreign: true},
		func(*api.Call, *struct{}) (healthView, error) { return healthView{"ok"}, nil })

	api.Route(s.Server, api.Endpoint{ID: "ready", Route: "GET /readyz", Tag: "node", Summary: "Answer 200 when the node can sell, or on a search-only node search", InMemory: true, Unlimited: true, Foreign: true},
		func(*api.Call, *struct{}) (healthView, error) {
			if err := s.Ready(); err != nil {
				return healthView{}, fault.New(fault.Unavailable, "%v", err)
			}
			return healthView{"ok"}, nil
		})
}
