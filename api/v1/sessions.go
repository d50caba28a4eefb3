package v1

import (
	"net/http"
	"time"

	"railpool/api"

	"railpool/internal/people/account"
)

type credentials struct {
	Username string `json:"username"`
	Password string `json:"password"`
}

type callerView struct {
	ID   string       `json:"id"`
	Role account.Role `json:"role" enum:"passenger,agency,phone,window,kiosk,gate,conductor,operator"`
	Name string       `json:"name"`
}

type sessionView struct {
	Token     string    `json:"token"`
	ExpiresAt time.Time `json:"expires_at"`
}

func (s *Accounts) registerSessions() {
	api.Route(s.Server, api.Endpoint{ID: "signIn", Route: "POST /v1/sessions", Tag: "accounts", Summary: "Sign in", Status: http.StatusCreated},
		func(c *api.Call, in *struct{ Body credentials }) (sessionView, error) {
			session, err := s.Store.SignIn(c, in.Body.Username, in.Body.Password, c.HTTP.ClientIP())
			return sessionView{session.Token, s.Local(session.ExpiresAt)}, err
		})

	api.Route(s.Server, api.Endpoint{ID: "whoAmI", Route: "GET /v1/sessions/current", Tag: "accounts", Summary: "Learn whose key or session this is", Roles: everyRole},
		func(c *api.Call, _ *struct{}) (callerView, error) { return callerView(c.Caller), nil })

	api.RouteEmpty(s.Server, api.Endpoint{ID: "signOut", Route: "DELETE /v1/sessions/current", Tag: "accounts", Summary: "End this session", Roles: passengers},
		func(c *api.Call, _ *struct{}) error { return s.Store.SignOut(c, c.Token()) })
}
