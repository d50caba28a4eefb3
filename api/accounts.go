package api

import (
	"cmp"
	"crypto/rand"
	"net/http"

	"railpool/internal/kit/fault"
	"railpool/internal/outside/notice"
	"railpool/internal/people/account"
	"railpool/internal/rail/identity"
	"railpool/orderpool"
)

type registration struct {
	Username string `json:"username"`
	Password string `json:"password"`
	Email    string `json:"email,omitempty" doc:"For notices and password resets"`
	Language string `json:"language,omitempty" enum:"zh,en"`
}

type profileChange struct {
	Email    *string `json:"email,omitempty"`
	Language *string `json:"language,omitempty" enum:"zh,en"`
	Password string  `json:"password,omitempty" doc:"Needed to change the email address"`
}

type confirmation struct {
	Password string `json:"password"`
}

type passwordChange struct {
	Password    string `json:"password"`
	NewPassword string `json:"new_password"`
}

type resetRequest struct {
	Username string `json:"username"`
}

type resetAnswer struct {
	Token       string `json:"token" doc:"From the link in the mail"`
	NewPassword string `json:"new_password"`
}

type exportView struct {
	Account    account.PersonalData `json:"account"`
	Orders     []*orderView         `json:"orders"`
	Travellers []identity.Passenger `json:"travellers" doc:"Everyone named in the orders, as stored"`
}

func (s *Server) registerAccounts() {
	route(s, endpoint{id: "register", route: "POST /v1/accounts", tag: "accounts", summary: "Register", status: http.StatusCreated},
		func(c *call, in *struct{ Body registration }) (callerView, error) {
			if err := s.limits.allowSignUp(c); err != nil {
				return callerView{}, err
			}
			caller, err := s.Office.Accounts.Register(c, account.Registration(in.Body))
			return callerView(caller), err
		})

	route(s, endpoint{id: "getAccount", route: "GET /v1/account", tag: "accounts", summary: "Get the account's profile", roles: passengers},
		func(c *call, _ *struct{}) (account.Profile, error) {
			return s.profile(s.Office.Accounts.Profile(c, c.ID))
		})

	route(s, endpoint{id: "updateAccount", route: "PATCH /v1/account", tag: "accounts", summary: "Change the email address or language", roles: passengers},
		func(c *call, in *struct{ Body profileChange }) (account.Profile, error) {
			return s.profile(s.Office.Accounts.UpdateProfile(c, c.ID, account.ProfileChange(in.Body)))
		})

	route(s, endpoint{id: "exportAccount", route: "GET /v1/account/export", tag: "accounts", summary: "Get all the account's personal data", roles: passengers}, s.export)

	routeEmpty(s, endpoint{id: "eraseAccount", route: "POST /v1/account/erase", tag: "accounts", summary: "Erase the account and the personal data in its orders", roles: passengers},
		func(c *call, in *struct{ Body confirmation }) error {
			if err := s.Office.Accounts.Confirm(c, c.ID, in.Body.Password); err != nil {
				return err
			}
			if err := s.Office.Forget(c, c.request(Keyed{})); err != nil {
				return err
			}
			return s.Office.Accounts.Erase(c, c.ID)
		})

	routeEmpty(s, endpoint{id: "changePassword", route: "POST /v1/account/password", tag: "accounts", summary: "Change the password and end the other sessions", roles: passengers},
		func(c *call, in *struct{ Body passwordChange }) error {
			return s.Office.Accounts.ChangePassword(c, c.token(), in.Body.Password, in.Body.NewPassword)
		})

	routeEmpty(s, endpoint{
		id: "startReset", route: "POST /v1/password-resets", tag: "accounts", status: http.StatusAccepted,
		summary: "Have a reset link mailed; the answer is the same whether or not the account exists",
	}, s.startReset)

	routeEmpty(s, endpoint{id: "finishReset", route: "POST /v1/password-resets/finish", tag: "accounts", summary: "Set a new password with a reset link's token"},
		func(c *call, in *struct{ Body resetAnswer }) error {
			if err := s.limits.allowSignUp(c); err != nil {
				return err
			}
			return s.Office.Accounts.FinishReset(c, in.Body.Token, in.Body.NewPassword)
		})
}

// profile shows the railway's language for an account that has chosen none.
func (s *Server) profile(p account.Profile, err error) (account.Profile, error) {
	p.Language = cmp.Or(p.Language, s.Office.Notices.Language())
	return p, err
}

func (s *Server) export(c *call, _ *struct{}) (view exportView, err error) {
	view.Account, err = s.Office.Accounts.Export(c, c.ID)
	if view.Account.Profile, err = s.profile(view.Account.Profile, err); err != nil {
		return view, err
	}
	var orders []*orderpool.Order
	orders, err = s.Office.Orders.AllOwned(c, c.ID)
	seen := map[identity.Passenger]bool{}
	for _, order := range orders {
		view.Orders = append(view.Orders, s.viewOrder(order))
		for _, p := range order.Passengers() {
			if !seen[p] {
				seen[p], view.Travellers = true, append(view.Travellers, p)
			}
		}
	}
	return view, err
}

func (s *Server) startReset(c *call, in *struct{ Body resetRequest }) error {
	if !s.Office.Notices.CanMail() {
		return fault.New(fault.Conflict, "this railway sends no mail, so a password cannot be reset")
	}
	if err := s.limits.allowSignUp(c); err != nil {
		return err
	}
	reset, ok, err := s.Office.Accounts.StartReset(c, in.Body.Username)
	if !ok {
		return err
	}
	// The token follows a #, so that no server or proxy logs it.
	return s.Office.Notices.Post(c, notice.Notice{
		ID: notice.ResetsOf(reset.Account) + "-" + rand.Text(), Event: notice.PasswordReset, At: s.Clock(), Language: reset.Language,
		Email: reset.Email, Expires: reset.ExpiresAt, Link: s.Office.PublicURL + "/#/reset/" + reset.Token,
	})
}
