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

// callers returns a function that gives a caller for each role or job, and a new one once its session has ended.
func callers(r *railway.Railway) func(role string) *railway.Caller {
	made := map[string]*railway.Caller{}
	return func(role string) *railway.Caller {
		if made[role] == nil || !made[role].Get("/v1/sessions/current").OK() {
			made[role] = r.As(role)
		}
		return made[role]
	}
}

// may is the test's own statement of who may do what, as docs/staff.md gives it.
var may = map[string]string{
	"passenger":              "own_account own_session order pay",
	"agency":                 "own_agency order pay groups",
	"phone":                  "order",
	"window":                 "order pay groups print serve till check look",
	"kiosk":                  "print",
	"gate":                   "check",
	"conductor":              "till check conduct look",
	"operator":               "look read_runs read_passengers dispatch read_books keep_books",
	"clerk":                  "own_session own_totp order pay groups print serve till check look",
	"conductor on the staff": "own_session own_totp till check conduct look",
	"supervisor":             "own_session own_totp order pay groups print serve till check look supervise read_runs read_passengers read_books",
	"dispatcher":             "own_session own_totp look read_runs read_passengers dispatch",
	"accountant":             "own_session own_totp look read_runs read_books",
	"administrator":          "own_session own_totp order pay groups print serve till check look supervise read_runs read_passengers dispatch read_books keep_books administer",
}

// public lists what anyone may call, so that an endpoint cannot be left open by mistake.
var public = []string{
	"health", "ready", "railway", "logo", "availability", "availableDates", "transfers", "stations", "timetable", "seats",
	"stationSpellings", "gtfsFeed", "tripUpdates", "register", "signIn", "signInStaff", "startReset", "finishReset", "paymentCallback", "sandboxPage", "sandboxPay",
}

func TestEveryOperationRefusesTheWrongCaller(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{})
	d, operations := readDocument(t, r)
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
	}
}

func TestEveryOperationAdmitsExactlyThoseWithItsPermission(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{})
	d, operations := readDocument(t, r)
	require.Greater(t, len(operations), 120)
	for role, permissions := range may {
		var c *railway.Caller
		if job, named := strings.CutSuffix(role, " on the staff"); named {
			c = r.Staff(job)
		} else {
			c = r.As(role)
		}
		for _, op := range operations {
			if op.Roles == nil {
				continue
			}
			// An unknown parameter is refused just after the caller has been admitted, so nothing is done.
			q, allowed := d.request(op, "UNKNOWN", false), op.Permission == "identify" || slices.Contains(strings.Fields(permissions), op.Permission)
			if q.params["surprise"] = 1; allowed {
				q.send(c).Refused(http.StatusUnprocessableEntity, "invalid")
				assert.Contains(t, op.Roles, strings.Fields(role)[0], op.ID)
			} else {
				q.send(c).Refused(http.StatusForbidden, "forbidden")
			}
			if allowed && role == "accountant" && op.Method != http.MethodGet {
				assert.Contains(t, []string{"own_session", "own_totp"}, op.Permission, "an accountant only reads, but may %s", op.ID)
			}
		}
	}
}

func TestNoOperationShowsOrTouchesAnotherAgencys(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{Timetable: railway.Line(railway.Seats(1))})
	owner, rival := r.Key("agency", "不可见旅行社"), r.Agency
	id := railway.As[struct{ ID string }](r.Operator.Do(http.MethodPatch, "/v1/agencies/不可见旅行社", railway.JSON{"credit": 7654321, "commission_percent": 3})).ID
	r.Operator.Do(http.MethodPatch, "/v1/agencies/agency 1", railway.JSON{"credit": 100000}).Is(http.StatusOK)
	paid := railway.As[railway.Order](owner.Post("/v1/orders", railway.JSON{"tickets": []railway.Ride{railway.Through()}, "reference": "SECRET-1"}))
	payment := railway.As[railway.Payment](owner.Post("/v1/orders/"+paid.ID+"/payments", railway.JSON{"method": "account"}))
	waiting := owner.Wait(railway.WaitFor([]railway.Person{railway.Adult()}, "G1011"))
	unpaid := owner.Hold(railway.Through().On(railway.NextDay))
	state := func() string {
		return string(owner.Get("/v1/orders").Body) + string(owner.Get("/v1/agency/statement").Is(http.StatusOK).Body)
	}
	before := state()
	probe(t, r, "agency", rival, []string{paid.ID, paid.Tickets[0].ID, payment.ID, waiting.ID, unpaid.ID, unpaid.Tickets[0].ID, id}, "SECRET-1", "不可见", "7654321")
	require.JSONEq(t, `{"orders":[]}`, string(rival.Get("/v1/orders", "reference", "SECRET-1").Body))
	rival.Post("/v1/orders/"+unpaid.ID+"/payments", railway.JSON{"method": "account"}).Refused(http.StatusNotFound, "not_found")
	require.Equal(t, before, state())
}

// probe has a stranger try every operation of their role on some IDs. Each must answer as for an unknown one, and none may show a secret.
func probe(t *testing.T, r *railway.Railway, role string, c *railway.Caller, ids []string, secrets ...string) {
	d, operations := readDocument(t, r)
	for _, op := range operations {
		if !slices.Contains(op.Roles, role) || op.Method != http.MethodGet && !strings.Contains(op.Path, "{id}") {
			continue
		}
		unknown := d.request(op, "UNKNOWN", false).send(c)
		for _, secret := range append(secrets, ids...) {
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

func TestNoOperationShowsOrTouchesWhatIsAnothers(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{Timetable: railway.Line(railway.Seats(1))})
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
		probe(t, r, role, r.As(role), ids, p.Name, owner.Username)
	}
	require.JSONEq(t, before, string(owner.Get("/v1/account/export").Body))
}
