package api

import (
	"time"

	"railpool/dictionary"
	"railpool/internal/kit/fault"
	"railpool/internal/people/account"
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
	Methods    []string        `json:"methods" doc:"The ways to pay online"`
	CanReset   bool            `json:"can_reset" doc:"Whether a password can be reset by mail"`
	SearchOnly bool            `json:"search_only" doc:"Whether this node has no accounts and sells nothing"`
	Demo       bool            `json:"demo"`
}

func (s *Server) registerHealth() {
	route(s, endpoint{id: "health", route: "GET /healthz", tag: "node", summary: "Answer while the process lives", inMemory: true, unlimited: true, foreign: true},
		func(*call, *struct{}) (healthView, error) { return healthView{"ok"}, nil })

	route(s, endpoint{id: "ready", route: "GET /readyz", tag: "node", summary: "Answer 200 when the node can sell, or on a search-only node search", inMemory: true, unlimited: true, foreign: true},
		func(*call, *struct{}) (healthView, error) {
			if err := s.Ready(); err != nil {
				return healthView{}, fault.New(fault.Unavailable, "%v", err)
			}
			return healthView{"ok"}, nil
		})

	route(s, endpoint{id: "railway", route: "GET /v1/railway", tag: "search", summary: "Get the clock, the sale window and the ways to pay", inMemory: true},
		func(*call, *struct{}) (railwayView, error) {
			now := s.local(s.Clock())
			today := dictionary.DateOf(now)
			v := railwayView{
				Now: now, Timezone: s.zone.String(), FirstDate: today, LastDate: today + dictionary.Date(s.Rules.Sale.Days-1),
				MaxTickets: s.Rules.Order.Tickets, SearchOnly: s.Office == nil, Demo: s.Demo != nil,
			}
			if d := s.Remaining.Dictionary(); d != nil {
				v.Currency, v.Dictionary = d.Currency, d.Version
			}
			if s.Office != nil {
				v.Methods, v.CanReset = s.Office.Methods(account.Passenger), s.Office.Notices.CanMail()
			}
			return v, nil
		})
}
