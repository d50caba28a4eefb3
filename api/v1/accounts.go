package v1

import (
	"cmp"
	"crypto/rand"
	"net/http"
	"time"

	"railpool/api"
	"railpool/orderpool"

	"railpool/internal/kit/fault"
	"railpool/internal/outside/notice"
	"railpool/internal/people/account"
	"railpool/internal/rail/identity"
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
	Username string `json:"username" doc:"A username, or the email address of up to ten accounts"`
}

type resetAnswer struct {
	Token       string `json:"token" doc:"From the link in the mail"`
	NewPassword string `json:"new_password"`
}

type profileView struct {
	ID        string    `json:"id"`
	Username  string    `json:"username"`
	Email     string    `json:"email,omitempty"`
	Language  string    `json:"language"`
	CreatedAt time.Time `json:"created_at"`
}

type personalDataView struct {
	Profile    profileView          `json:"profile"`
	Passengers []savedPassengerView `json:"passengers"`
	SignIns    []time.Time          `json:"sign_ins"`
	Addresses  []string             `json:"addresses"`
}

type exportView struct {
	Account    personalDataView `json:"account"`
	Orders     []*orderView     `json:"orders"`
	Travellers []Passenger      `json:"travellers" doc:"Everyone named in the orders, as stored"`
}

func (s *Accounts) registerAccounts() {
	api.Route(s.Server, api.Endpoint{ID: "register", Route: "POST /v1/accounts", Tag: "accounts", Summary: "Register", Status: http.StatusCreated},
		func(c *api.Call, in *struct{ Body registration }) (callerView, error) {
			if err := s.AllowSignUp(c); err != nil {
				return callerView{}, err
			}
			caller, err := s.Store.Register(c, account.Registration(in.Body))
			return viewCaller(caller), err
		})

	api.Route(s.Server, api.Endpoint{ID: "getAccount", Route: "GET /v1/account", Tag: "accounts", Summary: "Get the account's profile", Needs: account.OwnAccount},
		func(c *api.Call, _ *struct{}) (profileView, error) {
			return s.profile(s.Store.Profile(c, c.ID))
		})

	api.Route(s.Server, api.Endpoint{ID: "updateAccount", Route: "PATCH /v1/account", Tag: "accounts", Summary: "Change the email address or language", Needs: account.OwnAccount},
		func(c *api.Call, in *struct{ Body profileChange }) (profileView, error) {
			return s.profile(s.Store.UpdateProfile(c, c.ID, account.ProfileChange(in.Body)))
		})

	api.Route(s.Server, api.Endpoint{ID: "exportAccount", Route: "GET /v1/account/export", Tag: "accounts", Summary: "Get all the account's personal data", Needs: account.OwnAccount}, s.export)

	api.RouteEmpty(s.Server, api.Endpoint{ID: "eraseAccount", Route: "POST /v1/account/erase", Tag: "accounts", Summary: "Erase the account and the personal data in its orders", Needs: account.OwnAccount},
		func(c *api.Call, in *struct{ Body confirmation }) error {
			if err := s.Store.Confirm(c, c.ID, in.Body.Password); err != nil {
				return err
			}
			if err := s.Upkeep.Forget(c, request(c, Keyed{})); err != nil {
				return err
			}
			return s.Store.Erase(c, c.ID)
		})

	api.RouteEmpty(s.Server, api.Endpoint{ID: "changePassword", Route: "POST /v1/account/password", Tag: "accounts", Summary: "Change the password and end the other sessions", Needs: account.OwnSession},
		func(c *api.Call, in *struct{ Body passwordChange }) error {
			return s.Store.ChangePassword(c, c.Token(), in.Body.Password, in.Body.NewPassword)
		})

	api.RouteEmpty(s.Server, api.Endpoint{
		ID: "startReset", Route: "POST /v1/password-resets", Tag: "accounts", Status: http.StatusAccepted,
		Summary: "Have a reset link mailed; the answer is the same whether or not the account exists",
	}, s.startReset)

	api.RouteEmpty(s.Server, api.Endpoint{ID: "finishReset", Route: "POST /v1/password-resets/finish", Tag: "accounts", Summary: "Set a new password with a reset link's token"},
		func(c *api.Call, in *struct{ Body resetAnswer }) error {
			if err := s.AllowSignUp(c); err != nil {
				return err
			}
			return s.Store.FinishReset(c, in.Body.Token, in.Body.NewPassword)
		})
}

// profile shows the railway's language for an account that has chosen none.
func (s *Accounts) profile(p account.Profile, err error) (profileView, error) {
	p.Language = cmp.Or(p.Language, s.Notices.Language())
	return profileView(p), err
}

func (s *Accounts) export(c *api.Call, _ *struct{}) (view exportView, err error) {
	data, err := s.Store.Export(c, c.ID)
	view.Account = personalDataView{Passengers: each(data.Passengers, viewSaved), SignIns: data.SignIns, Addresses: data.Addresses}
	if view.Account.Profile, err = s.profile(data.Profile, err); err != nil {
		return view, err
	}
	orders, err := s.Orders.AllOwned(c, c.ID)
	if err == nil {
		view.Orders, err = s.viewOrders(c, s.Office, orders...)
	}
	view.Travellers = travellers(orders)
	return view, err
}

// travellers returns everyone whom some orders name, unmasked.
func travellers(orders []*orderpool.Order) (named []Passenger) {
	seen := map[identity.Passenger]bool{}
	for _, order := range orders {
		for _, p := range order.Passengers() {
			if !seen[p] {
				seen[p], named = true, append(named, viewPassenger(p))
			}
		}
	}
	return named
}

func (s *Accounts) startReset(c *api.Call, in *struct{ Body resetRequest }) error {
	if !s.Notices.CanMail() {
		return fault.New(fault.Conflict, "this railway sends no mail, so a password cannot be reset").Because(fault.NoMail)
	}
	if err := s.AllowSignUp(c); err != nil {
		return err
	}
	names, err := s.Store.Usernames(c, in.Body.Username)
	for _, name := range append(names, in.Body.Username) {
		err = cmp.Or(err, s.mailReset(c, name))
	}
	return err
}

func (s *Accounts) mailReset(c *api.Call, username string) error {
	reset, ok, err := s.Store.StartReset(c, username)
	if !ok {
		return err
	}
	// The token follows a #, so that no server or proxy logs it.
	return s.Notices.Post(c, notice.Notice{
		ID: notice.ResetsOf(reset.Account) + "-" + rand.Text(), Event: notice.PasswordReset, At: s.Clock(), Language: reset.Language,
		Username: reset.Username, Email: reset.Email, Expires: reset.ExpiresAt, Link: s.PublicURL + "/#/reset/" + reset.Token,
	})
}
