package v1

import (
	"time"

	"railpool/api"

	"railpool/dictionary"
	"railpool/internal/kit/fault"
)

type healthView struct {
	Status string `json:"status" enum:"ok"`
}

type railwayView struct {
	Now        time.Time       `json:"now" doc:"The railway's clock, against which holds count down"`
	Timezone   string          `json:"timezone"`
	FirstDate  dictionary.Date `json:"first_date" doc:"The first boarding date on sale"`
	LastDate   dictionary.Date `json:"last_date"`
	Currency   string          `json:"currency,omitempty"`
	Dictionary int             `json:"dictionary" doc:"The newest version, or 0 before the first import"`
	MaxTickets int             `json:"max_tickets"`
	Services
}

// Services is what a node offers besides searches.
type Services struct {
	Methods    []string `json:"methods" doc:"The ways to pay online"`
	CanReset   bool     `json:"can_reset" doc:"Whether a password can be reset by mail"`
	SearchOnly bool     `json:"search_only" doc:"Whether this node has no accounts and sells nothing"`
	Demo       bool     `json:"demo"`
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

	api.Route(s.Server, api.Endpoint{ID: "railway", Route: "GET /v1/railway", Tag: "search", Summary: "Get the clock, the sale window and the ways to pay", InMemory: true},
		func(*api.Call, *struct{}) (railwayView, error) {
			now := s.Local(s.Clock())
			today := dictionary.DateOf(now)
			v := railwayView{
				Now: now, Timezone: s.Clock().Location().String(), FirstDate: today, LastDate: today + dictionary.Date(s.Rules.Sale.Days-1),
				MaxTickets: s.Rules.Order.Tickets, Services: s.Services,
			}
			if d := s.Remaining.Dictionary(); d != nil {
				v.Currency, v.Dictionary = d.Currency, d.Version
			}
			return v, nil
		})
}
