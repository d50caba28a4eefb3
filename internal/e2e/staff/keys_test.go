package staff_test

import (
	"strings"
	"testing"
	"time"

	"github.com/pquerna/otp/totp"
	"github.com/stretchr/testify/require"

	"railpool/internal/app/config"
	rw "railpool/internal/e2e/railway"
)

type shift struct {
	Window, Till string
	Cash         int
	ClosedBy     string `json:"closed_by"`
	Difference   *int
}

func TestAHolderKeepsItsOrdersAndItsShiftWhenItsKeyIsRotated(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{})
	body := rw.Tickets(rw.Through())
	order := rw.As[rw.Order](r.Agency.Keyed("first").Post("/v1/orders", body))
	r.Window.Buy(rw.Through())

	agency := r.Bearer(strings.TrimSpace(r.Command("keys", "rotate", "agency 1")))
	r.Eventually("the old key ends", func() bool { return r.Agency.Get("/v1/orders").Status == 401 })
	require.Equal(t, order, agency.Order(order.ID))
	require.Equal(t, order.ID, rw.As[rw.Order](agency.Keyed("first").Post("/v1/orders", body)).ID)

	admin := r.Staff("administrator")
	admin.Post("/v1/keys/window 1/revoke", nil).Is(204)
	r.Window.Get("/v1/window/shift").Refused(401, "unauthenticated")
	window := r.Bearer(rw.As[struct{ Key string }](admin.Post("/v1/keys/window 1/rotate", nil)).Key)
	require.Equal(t, 53800, rw.As[shift](window.Get("/v1/window/shift")).Cash)
	require.Equal(t, 1, r.Try("keys", "rotate", "nobody").Exit)
}

func TestASupervisorClosesAnyShiftWithItsCountedCash(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{})
	supervisor, clerk := r.Staff("supervisor"), r.Staff("clerk")
	r.Window.Buy(rw.Through())
	r.SignInAt(clerk.Username, "window 1").Buy(rw.Through())
	clerk.Buy(rw.Between("武汉", "长沙南"))
	clerk.Get("/v1/window/shift").Is(200) // so that one shift has been gathered, and one has not
	require.NoError(t, r.App.Accounts.RevokeKey(t.Context(), "window 1"))
	open := func() map[string]int {
		cash := map[string]int{}
		for _, s := range rw.As[struct{ Shifts []shift }](supervisor.Get("/v1/shifts/open")).Shifts {
			cash[s.Window] = s.Cash
		}
		return cash
	}
	require.Equal(t, map[string]int{"window 1": 107600, clerk.Username: 16500}, open())

	supervisor.Post("/v1/shifts/window 1/close", rw.JSON{"expected_cash": 53800}).Refused(409, "price_changed")
	for range 2 {
		closed := rw.As[shift](supervisor.Keyed("close").Post("/v1/shifts/window 1/close", rw.JSON{"counted_cash": 107500}))
		require.Equal(t, []any{107600, -100, supervisor.Username}, []any{closed.Cash, *closed.Difference, closed.ClosedBy})
	}
	require.Zero(t, *rw.As[shift](clerk.Post("/v1/window/shift/close", rw.JSON{"counted_cash": 16500})).Difference)
	require.Empty(t, open())
	require.Len(t, rw.As[struct{ Shifts []shift }](clerk.Get("/v1/window/shifts")).Shifts, 1)
	require.Len(t, rw.As[struct{ Shifts []shift }](r.Staff("accountant").Get("/v1/window/shifts")).Shifts, 2)
}

func signIn(r *rw.Railway, name, password, code string) *rw.Answer {
	return r.Anyone.Post("/v1/staff/sessions", rw.JSON{"username": name, "password": password, "code": code})
}

func TestTheFirstAdministratorIsMadeByCommandAndMakesTheRest(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{Configure: func(c *config.Config) { c.Account.StaffLifetime = 12 * time.Hour }})
	session := func(name, password string) *rw.Caller {
		return r.Bearer(rw.As[struct{ Token string }](signIn(r, name, password, "")).Token)
	}
	admin := session("BOSS", strings.TrimSpace(r.Command("staff", "add", "boss", "--role", "administrator")))
	password := rw.As[struct{ Password string }](admin.Post("/v1/staff", rw.JSON{"username": "night", "role": "clerk"})).Password
	admin.Post("/v1/staff", rw.JSON{"username": "Night", "role": "clerk"}).Refused(409, "username_taken")
	clerk := session("night", password)
	clerk.Get("/v1/journal").Refused(403, "forbidden")

	// Staff and passengers have names of their own, and neither signs in as the other.
	r.Anyone.Post("/v1/sessions", rw.JSON{"username": "night", "password": password}).Refused(401, "unauthenticated")
	r.Anyone.Post("/v1/sessions", rw.JSON{"username": "staff night", "password": password}).Refused(401, "unauthenticated")
	r.Anyone.Post("/v1/accounts", rw.JSON{"username": "night", "password": rw.Password}).Is(201)
	signIn(r, "night", rw.Password, "").Refused(401, "unauthenticated")
	r.Anyone.Post("/v1/staff/sessions", rw.JSON{"username": "night", "password": password, "post": "agency 1"}).Refused(422, "invalid")

	admin.Do("PATCH", "/v1/staff/night", rw.JSON{"role": "supervisor"}).Is(200)
	clerk.Get("/v1/orders").Refused(401, "unauthenticated")
	supervisor := session("night", password)
	supervisor.Post("/v1/account/password", rw.JSON{"password": password, "new_password": rw.Password}).Is(204)
	require.Equal(t, []string{"staff_changed boss boss", "staff_added boss boss", "signed_in boss boss"}, told(supervisor.Get("/v1/journal", "by", "boss")))

	admin.Do("PATCH", "/v1/staff/night", rw.JSON{"suspended": true}).Is(200)
	supervisor.Get("/v1/orders").Refused(401, "unauthenticated")
	require.Equal(t, "suspended", signIn(r, "night", rw.Password, "").Refused(403, "forbidden").Reason)
	session("night", strings.TrimSpace(r.Command("staff", "set", "night", "--suspended=false", "--new-password")))
	require.Regexp(t, `supervisor +active +off +night`, r.Command("staff", "list"))

	admin.Do("PATCH", "/v1/staff/boss", rw.JSON{"role": "clerk"}).Refused(409, "conflict")
	r.Clock.Advance(12 * time.Hour)
	admin.Get("/v1/staff").Refused(401, "unauthenticated")
}

func TestAnAuthenticatorsCodeIsNeededAndWorksOnce(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{})
	clerk := r.Staff("clerk")
	clerk.Post("/v1/staff/account/totp", rw.JSON{"password": "not the password"}).Refused(403, "forbidden")
	secret := rw.As[struct{ Secret string }](clerk.Post("/v1/staff/account/totp", rw.JSON{"password": rw.Password})).Secret
	code := func(ago time.Duration) string {
		code, err := totp.GenerateCode(secret, r.Clock.Now().Add(-ago))
		require.NoError(t, err)
		return code
	}
	try := func(code string) *rw.Answer { return signIn(r, clerk.Username, rw.Password, code) }
	try("").Is(201) // until it is finished
	clerk.Post("/v1/staff/account/totp/finish", rw.JSON{"code": code(time.Hour)}).Refused(422, "invalid")
	clerk.Post("/v1/staff/account/totp/finish", rw.JSON{"code": code(0)}).Is(204)

	r.Clock.Advance(5 * time.Minute)
	require.Equal(t, "code_needed", try("").Refused(401, "unauthenticated").Reason)
	require.Equal(t, "wrong_sign_in", signIn(r, clerk.Username, "not the password", code(0)).Problem().Reason)
	require.Equal(t, "wrong_code", try(code(2*time.Minute)).Problem().Reason)
	late := code(30 * time.Second)
	require.Equal(t, 1, rw.Tally(rw.Together(4, func(int) *rw.Answer { return try(late) }))["ok"])
	for range 10 {
		try("abcdef")
	}
	try(code(0)).Refused(429, "too_fast")

	r.Staff("administrator").Do("PATCH", "/v1/staff/"+clerk.Username, rw.JSON{"remove_totp": true}).Is(200)
	try("").Is(201)
}
