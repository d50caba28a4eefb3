package api

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/gin-gonic/gin"

	"railpool/internal/booking"
	"railpool/internal/kit/throttle"
	"railpool/internal/people/account"
)

// Limits on a request, unless its endpoint has others.
const (
	maxBody     = 64 << 10
	bodyTimeout = 10 * time.Second
	timeout     = 15 * time.Second
	// maxInFlight bounds the requests that wait for the database. Searches do not count.
	maxInFlight = 8192
)

// endpoint describes one operation, for the router, the guard and the OpenAPI document alike.
type endpoint struct {
	id      string // the operation's ID, and its label in metrics
	route   string // such as "POST /v1/orders/{id}/cancel"
	tag     string
	summary string
	status  int // of success; 200 if zero

	roles     []account.Role // who may call it; nil for anyone
	inMemory  bool           // it needs no database, so a search-only node has it too
	unlimited bool           // flood control does not apply
	// selfChecked leaves the body's rules to the code that it calls, and saves decoding it twice.
	selfChecked bool
	selfTimed   bool // all that it waits for has a time limit of its own
	raw         bool // the body is not JSON
	foreign     bool // another system calls it, and may add to its query
	maxBody     int64
	timeout     time.Duration
}

// The groups of roles that endpoints admit.
var (
	buyers     = []account.Role{account.Passenger, account.Window, account.Phone, account.Agency}
	payers     = []account.Role{account.Passenger, account.Window, account.Agency}
	passengers = []account.Role{account.Passenger}
	windows    = []account.Role{account.Window}
	kiosks     = []account.Role{account.Kiosk, account.Window}
	operators  = []account.Role{account.Operator}
	everyRole  = append(account.KeyRoles(), account.Passenger)
)

// call is a request's context, and who made it. The Caller is zero for nobody in particular.
type call struct {
	context.Context
	account.Caller
	http    *gin.Context
	limited bool // limits by address apply
}

// Keyed is embedded in the input of each request that takes an idempotency key.
type Keyed struct {
	Key string `header:"Idempotency-Key" maxLength:"255" doc:"A repeat with the same key and body gets the same answer and changes nothing"`
}

func (c *call) request(k Keyed) booking.Request {
	r := booking.Request{Caller: c.Caller, Key: k.Key}
	if c.limited && c.Role == account.Passenger {
		r.Address = throttle.AddressKey(c.http.ClientIP())
	}
	return r
}

// token returns the bearer token, or "".
func (c *call) token() string {
	scheme, token, _ := strings.Cut(c.http.GetHeader("Authorization"), " ")
	if !strings.EqualFold(scheme, bearer) {
		return ""
	}
	return strings.TrimSpace(token)
}

type reply[B any] struct{ Body B }

// route adds an endpoint whose answer is a JSON body.
func route[I, B any](s *Server, e endpoint, handle func(*call, *I) (B, error)) {
	routeFull(s, e, func(c *call, in *I) (*reply[B], error) {
		body, err := handle(c, in)
		return &reply[B]{body}, err
	})
}

// routeEmpty adds an endpoint that answers 204.
func routeEmpty[I any](s *Server, e endpoint, handle func(*call, *I) error) {
	e.status = cmp.Or(e.status, http.StatusNoContent)
	routeFull(s, e, func(c *call, in *I) (*struct{}, error) { return nil, handle(c, in) })
}

// routeFull adds an endpoint whose output is a huma output struct, with headers or a body that is not JSON.
// describe may add to the operation's documentation.
func routeFull[I, O any](s *Server, e endpoint, handle func(*call, *I) (*O, error), describe ...func(*huma.Operation)) {
	if s.Office == nil && !e.inMemory {
		return
	}
	method, path, _ := strings.Cut(e.route, " ")
	op := huma.Operation{
		OperationID: e.id, Method: method, Path: path, Tags: []string{e.tag}, Summary: e.summary, DefaultStatus: cmp.Or(e.status, http.StatusOK),
		MaxBodyBytes: cmp.Or(e.maxBody, maxBody), BodyReadTimeout: cmp.Or(e.timeout, bodyTimeout), SkipValidateBody: e.selfChecked,
		Middlewares: huma.Middlewares{s.guard(e, inputOf[I]())},
	}
	if e.roles != nil {
		op.Security, op.Description = []map[string][]string{{bearer: {}}}, fmt.Sprintf("Roles: %s.", roleNames(e.roles))
		op.Extensions = map[string]any{"x-roles": e.roles}
	}
	for _, add := range describe {
		add(&op)
	}
	huma.Register(s.api, op, func(ctx context.Context, in *I) (*O, error) {
		out, err := handle(ctx.(*call), in)
		if err != nil {
			return nil, problem(err)
		}
		return out, nil
	})
}
