package e2e

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"railpool/internal/app/config"
	"railpool/internal/e2e/railway"
)

func TestSessionsEnd(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{NoTimetable: true, Configure: func(c *config.Config) { c.Account = config.Default().Account }})
	second := r.AddNode()
	signedIn := func(c *railway.Caller) bool { return c.Get("/v1/account").OK() }
	home := r.Passenger()
	r.Anyone.Post("/v1/accounts", railway.JSON{"username": strings.ToLower(home.Username), "password": railway.Password}).
		Refused(http.StatusConflict, "username_taken")
	short := r.Anyone.Post("/v1/accounts", railway.JSON{"username": "newcomer", "password": "short"})
	require.Equal(t, "password", short.Refused(http.StatusUnprocessableEntity, "invalid").Field)

	cafe, office := r.SignIn(home.Username), r.SignIn(home.Username)
	require.True(t, signedIn(cafe.On(second)))
	cafe.Do(http.MethodDelete, "/v1/sessions/current", nil).Is(http.StatusNoContent)
	cafe.Get("/v1/account").Refused(http.StatusUnauthorized, "unauthenticated")
	r.Eventually("the other node knows", func() bool { return !signedIn(cafe.On(second)) })
	require.True(t, signedIn(office))

	home.Post("/v1/account/password", railway.JSON{"password": railway.Password, "new_password": "another long password"}).Is(http.StatusNoContent)
	require.False(t, signedIn(office))

	r.Clock.Advance(7*24*time.Hour - time.Second)
	require.True(t, signedIn(home))
	r.Clock.Advance(time.Second)
	require.False(t, signedIn(home))
}

func TestGuessingAPasswordIsThrottled(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{NoTimetable: true})
	victim, bystander := r.Passenger(), r.Passenger()
	guess := func(username string) *railway.Answer {
		return r.Anyone.Post("/v1/sessions", railway.JSON{"username": username, "password": "not the password"})
	}
	require.Equal(t, guess("nobody").Problem(), guess(victim.Username).Refused(http.StatusUnauthorized, "unauthenticated"))

	outcomes := railway.Tally(railway.Together(20, func(int) *railway.Answer { return guess(victim.Username) }))
	require.Equal(t, map[string]int{"unauthenticated": 9, "too_fast": 11}, outcomes)
	r.SignIn(bystander.Username)
	victim.Get("/v1/account").Is(http.StatusOK)
}

func TestAKioskIsThrottled(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{NoTimetable: true, Configure: func(c *config.Config) { c.API.RateLimit.Enabled, c.API.RateLimit.Kiosk = true, 0.01 }})
	r.Kiosk.Post("/v1/kiosk/lookup", railway.Adult().Document()).Is(http.StatusOK)
	refused := r.Kiosk.Post("/v1/kiosk/lookup", railway.Adult().Document())
	refused.Refused(http.StatusTooManyRequests, "too_fast")
	require.NotEmpty(t, refused.Header.Get("Retry-After"))
	r.Key("kiosk", "another").Post("/v1/kiosk/lookup", railway.Adult().Document()).Is(http.StatusOK)
}
