package cluster_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"
	"go.mongodb.org/mongo-driver/v2/mongo"

	"railpool/internal/app/config"
	"railpool/internal/e2e/railway"
)

// slow is a rate whose allowance is one request, and does not come back during a test.
const slow = 0.001

func limited(t *testing.T, configure func(*config.Config)) *railway.Railway {
	return railway.Start(t, railway.Options{Timetable: railway.Line(railway.Seats(500)), Configure: func(c *config.Config) {
		c.API.RateLimit.Enabled = true
		configure(c)
	}})
}

func search(c *railway.Caller) *railway.Answer {
	return c.Get("/v1/availability", "date", railway.D, "from", "武汉", "to", "深圳北")
}

func TestTheDefaultsLetARushFromOneAddressAndABusyWindowThrough(t *testing.T) {
	r := limited(t, func(*config.Config) {})
	answers := railway.Together(50, func(int) *railway.Answer {
		for range 30 {
			if answer := search(r.Anyone); !answer.OK() {
				return answer
			}
		}
		for range 9 {
			if answer := r.Window.Post("/v1/orders", railway.Tickets(railway.Through())); !answer.OK() {
				return answer
			}
		}
		return search(r.Anyone)
	})
	require.Equal(t, map[string]int{"ok": 50}, railway.Tally(answers))
}

func TestEachAccountAndKeyHasItsOwnAllowance(t *testing.T) {
	r := limited(t, func(c *config.Config) { c.API.RateLimit.Account, c.API.RateLimit.Key = slow, slow })
	for _, caller := range []*railway.Caller{r.Passenger(), r.Passenger(), r.Window, r.Agency} {
		caller.Get("/v1/orders").Is(http.StatusOK)
		refusal := caller.Get("/v1/orders")
		refusal.Refused(429, "too_fast")
		require.NotEmpty(t, refusal.Header.Get("Retry-After"))
	}
}

func TestAFloodedAddressStillServesThoseWhoAreSignedIn(t *testing.T) {
	r := limited(t, func(*config.Config) {})
	passenger := r.Passenger()
	r.Restart(func(c *config.Config) { c.API.RateLimit.Address = slow })
	search(r.Anyone).Is(http.StatusOK)
	search(r.Anyone).Refused(429, "too_fast")
	search(r.Bearer("made-up")).Refused(429, "too_fast")
	search(passenger).Is(http.StatusOK)
	passenger.Hold(railway.Through())
	r.Anyone.Get("/readyz").Is(http.StatusOK)
}

func TestOnlyATrustedProxyCanNameTheAddress(t *testing.T) {
	r := limited(t, func(c *config.Config) { c.API.RateLimit.Address = slow })
	from := func(n int) *railway.Answer {
		return search(r.Anyone.With("X-Forwarded-For", fmt.Sprint("192.0.2.", n)))
	}
	from(1).Is(http.StatusOK)
	from(2).Refused(429, "too_fast")

	r.Restart(func(c *config.Config) { c.API.TrustedProxies = []string{"127.0.0.0/8"} })
	from(1).Is(http.StatusOK)
	from(2).Is(http.StatusOK)
	from(2).Refused(429, "too_fast")
	search(r.Anyone.With("X-Forwarded-For", "192.0.2.3, 192.0.2.2")).Refused(429, "too_fast")
}

func TestRepeatsOfAnOrderInFlightTakeNoPlaceInTheQueue(t *testing.T) {
	const queue, repeats = 512, 600
	r := limited(t, func(c *config.Config) { c.Commit.Queue, c.Commit.Batch = queue, 1 })
	// An abandoned transaction holds the run, and so the lane, until the node ends it.
	session, err := r.Mongo.StartSession()
	require.NoError(t, err)
	defer session.EndSession(t.Context())
	require.NoError(t, session.StartTransaction())
	_, err = r.Mongo.Database(r.Prefix+"_seatpool").Collection("runs").
		UpdateByID(mongo.NewSessionContext(t.Context(), session), run, railway.JSON{"$inc": railway.JSON{"version": 1}})
	require.NoError(t, err)

	window, order := r.Window.Keyed(railway.NewKey()), railway.Tickets(railway.Through())
	answers := railway.Together(repeats, func(int) *railway.Answer { return window.Post("/v1/orders", order) })
	require.Equal(t, map[string]int{"ok": repeats}, railway.Tally(answers))
	require.Equal(t, 499, r.Left(railway.Through()))
}
