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
	ID          string               `json:"id"`
	Role        account.Role         `json:"role" enum:"passenger,agency,phone,window,kiosk,gate,conductor,operator"`
	Name        string               `json:"name" doc:"Of the holder, which owns the orders and the till"`
	Staff       *memberView          `json:"staff,omitempty" doc:"The member of staff who is signed in"`
	Permissions []account.Permission `json:"permissions" enum:"own_account,own_session,own_totp,own_agency,order,pay,groups,print,serve,till,check,conduct,look,supervise,read_runs,read_passengers,dispatch,read_books,keep_books,administer"`
}

type memberView struct {
	ID   string       `json:"id"`
	Name string       `json:"name"`
	Job  account.Role `json:"role" enum:"clerk,conductor,supervisor,dispatcher,accountant,administrator"`
}

func viewCaller(c account.Caller) callerView {
	v := callerView{ID: c.ID, Role: c.Role, Name: c.Name, Permissions: c.Permissions()}
	if c.Staff.ID != "" {
		v.Staff = new(memberView(c.Staff))
	}
	return v
}

type staffCredentials struct {
	Username string `json:"username" maxLength:"300"`
	Password string `json:"password"`
	Code     string `json:"code,omitempty" maxLength:"20" doc:"From the authenticator. Without it, one who has an authenticator is refused with the reason code_needed"`
	Post     string `json:"post,omitempty" maxLength:"300" doc:"The name or ID of the window or conductor's device whose till they work. Without it they have a till of their own"`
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

	api.Route(s.Server, api.Endpoint{ID: "signInStaff", Route: "POST /v1/staff/sessions", Tag: "staff", Summary: "Sign in as a member of staff", Status: http.StatusCreated},
		func(c *api.Call, in *struct{ Body staffCredentials }) (sessionView, error) {
			session, err := s.Store.SignInStaff(c, account.Credentials(in.Body), c.HTTP.ClientIP())
			return sessionView{session.Token, s.Local(session.ExpiresAt)}, err
		})

	api.Route(s.Server, api.Endpoint{ID: "whoAmI", Route: "GET /v1/sessions/current", Tag: "accounts", Summary: "Learn whose key or session this is", Needs: account.Identify},
		func(c *api.Call, _ *struct{}) (callerView, error) { return viewCaller(c.Caller), nil })

	api.RouteEmpty(s.Server, api.Endpoint{ID: "signOut", Route: "DELETE /v1/sessions/current", Tag: "accounts", Summary: "End this session", Needs: account.OwnSession},
		func(c *api.Call, _ *struct{}) error { return s.Store.SignOut(c, c.Token()) })
}
