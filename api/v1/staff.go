package v1

import (
	"net/http"
	"time"

	"railpool/api"
	"railpool/internal/people/account"
)

// Named is embedded in the input of each request about a holder or a member of staff.
type Named struct {
	ID string `path:"id" maxLength:"300" doc:"An ID, or a name"`
}

type staffView struct {
	ID        string       `json:"id"`
	Name      string       `json:"username"`
	Job       account.Role `json:"role" enum:"clerk,conductor,supervisor,dispatcher,accountant,administrator"`
	TOTP      bool         `json:"totp"`
	Suspended bool         `json:"suspended"`
	CreatedAt time.Time    `json:"created_at"`
}

func viewStaff(s account.Staff) staffView { return staffView(s) }

type staffListView struct {
	Staff []staffView `json:"staff"`
}

type newStaff struct {
	Username string       `json:"username"`
	Role     account.Role `json:"role" enum:"clerk,conductor,supervisor,dispatcher,accountant,administrator"`
	Password string       `json:"password,omitempty" doc:"Without it, one is made"`
}

type staffChange struct {
	Role        account.Role `json:"role,omitempty" enum:"clerk,conductor,supervisor,dispatcher,accountant,administrator"`
	Suspended   *bool        `json:"suspended,omitempty"`
	NewPassword bool         `json:"new_password,omitempty" doc:"Make a new one, in place of one that is forgotten"`
	RemoveTOTP  bool         `json:"remove_totp,omitempty" doc:"For an authenticator that is lost"`
}

type changedStaffView struct {
	Member   staffView `json:"member"`
	Password string    `json:"password,omitempty" doc:"If one was made. It cannot be shown again"`
}

type totpView struct {
	Secret string `json:"secret"`
	Link   string `json:"link" doc:"The text of a QR code for an authenticator"`
}

type totpCode struct {
	Code string `json:"code" maxLength:"20"`
}

func (s *Accounts) registerStaff() {
	endpoint := func(id, route, summary string, needs account.Permission) api.Endpoint {
		return api.Endpoint{ID: id, Route: route, Tag: "staff", Summary: summary, Needs: needs}
	}
	api.Route(s.Server, endpoint("listStaff", "GET /v1/staff", "List the staff", account.Administer), func(c *api.Call, _ *struct{}) (staffListView, error) {
		staff, err := s.Store.ListStaff(c)
		return staffListView{each(staff, viewStaff)}, err
	})
	api.Route(s.Server, created(endpoint("addStaff", "POST /v1/staff", "Add a member of staff", account.Administer)),
		func(c *api.Call, in *struct{ Body newStaff }) (view changedStaffView, _ error) {
			if in.Body.Password == "" {
				view.Password = account.NewPassword()
			}
			member, err := s.Store.AddStaff(c, in.Body.Username, in.Body.Role, in.Body.Password+view.Password)
			view.Member = viewStaff(member)
			return view, err
		})
	api.Route(s.Server, endpoint("changeStaff", "PATCH /v1/staff/{id}", "Change another member of staff, and end their sessions", account.Administer),
		func(c *api.Call, in *struct {
			Named
			Body staffChange
		}) (view changedStaffView, _ error) {
			if in.Body.NewPassword {
				view.Password = account.NewPassword()
			}
			change := account.StaffChange{Job: in.Body.Role, Password: view.Password, Suspended: in.Body.Suspended, RemoveTOTP: in.Body.RemoveTOTP}
			member, err := s.Store.ChangeStaff(c, in.ID, change)
			view.Member = viewStaff(member)
			return view, err
		})

	api.Route(s.Server, endpoint("getOwnStaff", "GET /v1/staff/account", "Get one's own account", account.OwnTOTP), func(c *api.Call, _ *struct{}) (staffView, error) {
		member, err := s.Store.Member(c, c.Staff.ID)
		return viewStaff(member), err
	})
	api.Route(s.Server, endpoint("startTOTP", "POST /v1/staff/account/totp", "Get a secret for an authenticator", account.OwnTOTP),
		func(c *api.Call, in *struct{ Body confirmation }) (view totpView, err error) {
			view.Secret, view.Link, err = s.Store.StartTOTP(c, c.Staff.ID, in.Body.Password)
			return view, err
		})
	api.RouteEmpty(s.Server, endpoint("finishTOTP", "POST /v1/staff/account/totp/finish", "Give the authenticator's first code, and need one to sign in from now on", account.OwnTOTP),
		func(c *api.Call, in *struct{ Body totpCode }) error {
			return s.Store.FinishTOTP(c, c.Staff.ID, in.Body.Code)
		})
	api.RouteEmpty(s.Server, endpoint("removeTOTP", "POST /v1/staff/account/totp/remove", "Sign in without an authenticator from now on", account.OwnTOTP),
		func(c *api.Call, in *struct{ Body confirmation }) error {
			return s.Store.RemoveTOTP(c, c.Staff.ID, in.Body.Password)
		})
}

// created has an endpoint answer 201.
func created(e api.Endpoint) api.Endpoint {
	e.Status = http.StatusCreated
	return e
}
