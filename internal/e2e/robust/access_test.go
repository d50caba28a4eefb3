package robust

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"railpool/internal/e2e/railway"
)

func callers(r *railway.Railway) map[string]*railway.Caller {
	return map[string]*railway.Caller{
		"passenger": r.Passenger(), "agency": r.Agency, "phone": r.Phone, "window": r.Window, "kiosk": r.Kiosk, "operator": r.Operator,
		"gate": r.Key("gate", "gate"), "conductor": r.Key("conductor", "conductor"),
	}
}

// public lists what anyone may call, so that an endpoint cannot be left open by mistake.
var public = []string{
	"health", "ready", "railway", "availability", "availableDates", "transfers", "stations", "timetable", "seats",
	"stationSpellings", "gtfsFeed", "tripUpdates", "register", "signIn", "startReset", "finishReset", "paymentCallback", "sandboxPage", "sandboxPay",
}

func TestEveryOperationRefusesTheWrongCaller(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{})
	d, operations := readDocument(t, r)
	byRole := callers(r)
	token := r.Operator.Token
	strangers := []*railway.Caller{
		r.Anyone, r.Bearer("nonsense"), r.Bearer(token[:len(token)-1]), r.Bearer(token + "A"), r.Bearer(`{"$ne":""}`),
		r.Bearer("\xff\xfe"), r.Bearer(strings.Repeat("A", 8000)), r.Anyone.With("Authorization", "Basic "+token),
	}
	for _, op := range operations {
		if op.Roles == nil {
			assert.Contains(t, public, op.ID, "%s %s is open to anyone", op.Method, op.Path)
			continue
		}
		q := d.request(op, "UNKNOWN", false)
		for _, stranger := range strangers {
			q.send(stranger).Refused(http.StatusUnauthorized, "unauthenticated")
		}
		for role, c := range byRole {
			if !slices.Contains(op.Roles, role) {
				q.send(c).Refused(http.StatusForbidden, "forbidden")
			}
		}
	}
}

func TestNoOperationShowsOrTouchesWhatIsAnothers(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{Timetable: railway.Line(railway.Seats(1))})
	d, operations := readDocument(t, r)
	owner, p := r.Passenger(), railway.Adult()
	p.Name = "不可见"
	paid := owner.Buy(railway.Through().For(p))
	waiting := owner.Wait(railway.WaitFor([]railway.Person{railway.Adult()}, "G1011"))
	unpaid := owner.Hold(railway.Through().On(railway.NextDay).For(p))
	ids := []string{
		paid.ID, paid.Tickets[0].ID, paid.Payments[0].ID, waiting.ID, unpaid.ID, unpaid.Tickets[0].ID,
		railway.As[struct{ ID string }](owner.Post("/v1/account/passengers", p)).ID,
	}
	before := string(owner.Get("/v1/account/export").Is(http.StatusOK).Body)

	// A window serves every passenger and an operator sees every run, so neither is a stranger.
	for _, role := range []string{"passenger", "agency", "phone", "kiosk", "gate"} {
		c := callers(r)[role]
		for _, op := range operations {
			if !slices.Contains(op.Roles, role) || op.Method != http.MethodGet && !strings.Contains(op.Path, "{id}") {
				continue
			}
			unknown := d.request(op, "UNKNOWN", false).send(c)
			for _, secret := range append(ids, p.Name, owner.Username) {
				assert.NotContains(t, string(unknown.Body), secret, "%s", role)
			}
			for _, id := range ids {
				if strings.Contains(op.Path, "{id}") {
					a := d.request(op, id, false).send(c)
					assert.Equal(t, unknown.Refused(http.StatusNotFound, "not_found"), a.Problem(), "%s: %s", role, a)
				}
			}
		}
	}
	require.JSONEq(t, before, string(owner.Get("/v1/account/export").Body))
}
