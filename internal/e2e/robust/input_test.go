package robust

import (
	"cmp"
	"math/rand/v2"
	"net/http"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"railpool/internal/e2e/railway"
)

// stray is an ID number that is typed into the wrong field. No log may have it, whatever answers may echo.
const stray = "110105194912310046"

var bad = []any{
	nil, true, 0, -1, 1.5, 64, 1000, 1 << 31, -1 << 63, 1<<63 - 1, verbatim("1e999"), verbatim("99999999999999999999999"), verbatim("-0"), verbatim("NaN"),
	"", " ", "\x00", "G1011\x00", "a\r\nb", "%s%n", "..", "../..", "a/b", "a.b", "*", "(", `\`, "\u202e𠮷\ufeff", "İıß", " " + stray,
	strings.Repeat("9", 300), strings.Repeat("长", 20_000), "<script>", "=cmd()", "-",
	verbatim("\"\xff\xfe\""), verbatim(`"\ud800"`), verbatim("\"\xe9\x95"), verbatim(""), verbatim("{"), verbatim("{}{}"),
	"$x", "$$NOW", verbatim(`{"$ne":null}`), verbatim(`{"$gt":""}`), verbatim(`{"$where":"1"}`), verbatim(`{"a":1,"a":2}`),
	verbatim("[]"), verbatim("{}"), verbatim("[null]"), verbatim("[[]]"), verbatim("[" + strings.Repeat("{},", 20_000) + "{}]"),
	verbatim(strings.Repeat("[", 30_000) + strings.Repeat("]", 30_000)), verbatim(strings.Repeat(`{"a":`, 10_000) + "1" + strings.Repeat("}", 10_000)),
	"0000-00-00", "0001-01-01", "1969-12-31", "1970-01-01", "9999-12-31", "2027-02-30", "2027-03-19", "-2027-03-20", "24:00", "99:99",
	"0001-01-01T00:00:00Z", "0000-01-01T00:00:00+23:59", "9999-12-31T23:59:59-23:59", "2027-03-19T12:00:00", "9223372036854775807.x",
	"武汉", "深圳北", "K9001", "lap", "first",
}

func setting(name string, otherwise int) int {
	n, _ := strconv.Atoi(os.Getenv("RAILPOOL_TEST_" + name))
	return cmp.Or(n, otherwise)
}

func TestEveryOperationSurvivesBadInput(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{Timetable: timetable})
	d, operations := readDocument(t, r)
	// An operator can cancel the train that all the others need.
	slices.SortStableFunc(operations, func(a, b *operation) int { return cmp.Compare(harm(a), harm(b)) })
	byRole, tries := callers(r), setting("TRIES", 60)
	random := rand.New(rand.NewPCG(uint64(setting("SEED", 1)), 0))
	succeeded, scanned := 0, scans(t, r)
	require.NotEmpty(t, scanned, "a node reads all runs at its start")

	for _, op := range operations {
		c := r.Anyone
		if op.Roles != nil {
			c = byRole(op.Roles[max(0, slices.Index(op.Roles, "window"))]) // it has the fewest limits
		}
		id, reached := own(c, r.Window, op), false
		try := func(q *request, c *railway.Caller) {
			a := q.send(c)
			assert.Less(t, a.Status, http.StatusInternalServerError, "%s", a)
			reached = reached || a.OK()
		}
		for i := range tries {
			q := d.request(op, id, i%3 == 0)
			spots := q.spots()
			if len(spots) == 0 {
				break
			}
			for range 1 + i%5/4 {
				spots[random.IntN(len(spots))](bad[random.IntN(len(bad))])
			}
			try(q, c)
		}
		for _, key := range []string{strings.Repeat("k", 256), "\xff", "$x", ""} {
			try(d.request(op, id, false), c.Keyed(key))
		}
		if reached {
			succeeded++
		}
	}
	assert.Greater(t, succeeded, len(operations)*2/3, "too few requests are good enough to get past the first check")
	assert.NotContains(t, r.Log(), stray)
	assert.Equal(t, scanned, scans(t, r), "a request read a whole collection")
}

func harm(op *operation) int {
	switch {
	case strings.HasPrefix(op.Path, "/v1/runs/") && strings.HasSuffix(op.Path, "/cancel"):
		return 2
	case op.Method != http.MethodGet && op.Permission == "dispatch":
		return 1
	}
	return 0
}

// own makes something of the caller's for an operation's {id} to name. A conductor works on tickets that a window has sold.
func own(c, window *railway.Caller, op *operation) string {
	if slices.Contains(op.Roles, "conductor") {
		c = window
	}
	switch kind, _, _ := strings.Cut(op.Path, "/{id}"); kind {
	case "/v1/orders":
		return c.Hold(railway.Through()).ID
	case "/v1/tickets":
		return c.Buy(railway.Through()).Tickets[0].ID
	case "/v1/waitlist":
		return c.Wait(railway.WaitFor([]railway.Person{railway.Adult()}, "G1011")).ID
	case "/v1/agencies":
		return "agency 1"
	case "/v1/shifts":
		return "window 1"
	case "/v1/keys":
		return "phone 1"
	case "/v1/account/passengers":
		c.Post(kind, railway.Adult()) // the list may be full
		return railway.As[struct{ Passengers []struct{ ID string } }](c.Get(kind)).Passengers[0].ID
	}
	return "UNKNOWN"
}

func TestEveryJSONBodyHasALimit(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{})
	d, operations := readDocument(t, r)
	byRole := callers(r)
	for _, op := range operations {
		if op.body() == nil {
			continue
		}
		c, q := r.Anyone, d.request(op, "UNKNOWN", false)
		if op.Roles != nil {
			c = byRole(op.Roles[0])
		}
		require.LessOrEqual(t, op.MaxBody, 256<<10, op.ID)
		q.body = verbatim(encode(q.body) + strings.Repeat(" ", op.MaxBody))
		q.send(c).Refused(http.StatusRequestEntityTooLarge, "too_large")
	}
}
