package api

import (
	"net/http"
	"time"

	"railpool/internal/people/account"
)

type credentials struct {
	Username string `json:"username"`
	Password string `json:"password"`
}

type callerView struct {
	ID   string       `json:"id"`
	Role account.Role `json:"role" enum:"passenger,agency,phone,window,kiosk,operator"`
	Name string       `json:"name"`
}

type sessionView struct {
	Token     string    `json:"token"`
	ExpiresAt time.Time `json:"expires_at"`
}

func (s *Server) registerSessions() {
	route(s, endpoint{id: "signIn", route: "POST /v1/sessions", tag: "accounts", summary: "Sign in", status: http.StatusCreated},
		func(c *call, in *struct{ Body credentials }) (sessionView, error) {
			session, err := s.Office.Accounts.SignIn(c, in.Body.Username, in.Body.Password, c.http.ClientIP())
			return sessionView{session.Token, s.local(session.ExpiresAt)}, err
		})

	route(s, endpoint{id: "whoAmI", route: "GET /v1/sessions/current", tag: "accounts", summary: "Learn whose key or session this is", roles: everyRole},
		func(c *call, _ *struct{}) (callerView, error) { return callerView(c.Caller), nil })

	routeEmpty(s, endpoint{id: "signOut", route: "DELETE /v1/sessions/current", tag: "accounts", summary: "End this session", roles: passengers},
		func(c *call, _ *struct{}) error { return s.Office.Accounts.SignOut(c, c.token()) })
}
