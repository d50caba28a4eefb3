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

	"railpool/internal/kit/throttle"
	"railpool/internal/people/account"
)

// Limits on a request, unless its endpoint has others.
const (
	maxBody     = 64 << 10
	bodyTimeout = 10 * time.Second
	Timeout     = 15 * time.Second
	// maxInFlight bounds the requests that wait for the database. Searches do not count.
	maxInFlight = 8192
)

// Endpoint describes one operation, for the router, the guard and the OpenAPI document alike.
type Endpoint struct {
	ID      string // the operation's ID, and its label in metrics
	Route   string // such as "POST /v1/orders/{id}/cancel"
	Tag     string
	Summary string
	Status  int // of success; 200 if zero

	Needs       account.Permission // "" if anyone may call it
	InMemory    bool               // it needs no database
	Unlimited   bool               // flood control does not apply
	SelfChecked bool               // the code that it calls checks the body, which saves decoding it twice
	SelfTimed   bool               // all that it waits for has a time limit of its own
	Raw         bool               // the body is not JSON
	Foreign     bool               // another system calls it, and may add to its query
	MaxBody     int64
	Timeout     time.Duration
}

// Call is a request's context, and who made it. The Caller is zero for nobody in particular.
type Call struct {
	context.Context
	account.Caller
	HTTP    *gin.Context
	limited bool
}

// Address returns the key under which limits count the caller's network, or "" while flood control is off.
func (c *Call) Address() string {
	if !c.limited {
		return ""
	}
	return throttle.AddressKey(c.HTTP.ClientIP())
}

// Token returns the bearer token, or "".
func (c *Call) Token() string {
	scheme, token, _ := strings.Cut(c.HTTP.GetHeader("Authorization"), " ")
	if !strings.EqualFold(scheme, bearer) {
		return ""
	}
	return strings.TrimSpace(token)
}

// Reply is an answer with a body and no headers.
type Reply[B any] struct{ Body B }

// Route adds an endpoint whose answer is a JSON body.
func Route[I, B any](s *Server, e Endpoint, handle func(*Call, *I) (B, error)) {
	RouteFull(s, e, func(c *Call, in *I) (*Reply[B], error) {
		body, err := handle(c, in)
		return &Reply[B]{body}, err
	})
}

// RouteEmpty adds an endpoint that answers 204.
func RouteEmpty[I any](s *Server, e Endpoint, handle func(*Call, *I) error) {
	e.Status = cmp.Or(e.Status, http.StatusNoContent)
	RouteFull(s, e, func(c *Call, in *I) (*struct{}, error) { return nil, handle(c, in) })
}

// RouteFull adds an endpoint whose output is a huma output struct, with headers or a body that is not JSON.
// describe may add to the operation's documentation.
func RouteFull[I, O any](s *Server, e Endpoint, handle func(*Call, *I) (*O, error), describe ...func(*huma.Operation)) {
	method, path, _ := strings.Cut(e.Route, " ")
	op := huma.Operation{
		OperationID: e.ID, Method: method, Path: path, Tags: []string{e.Tag}, Summary: e.Summary, DefaultStatus: cmp.Or(e.Status, http.StatusOK),
		MaxBodyBytes: cmp.Or(e.MaxBody, maxBody), BodyReadTimeout: cmp.Or(e.Timeout, bodyTimeout), SkipValidateBody: e.SelfChecked,
		Middlewares: huma.Middlewares{s.guard(e, inputOf[I]())},
	}
	op.Extensions = map[string]any{"x-timeout-seconds": cmp.Or(e.Timeout, Timeout).Seconds()}
	if inputOf[I]().body {
		op.Extensions["x-max-body-bytes"] = op.MaxBodyBytes
	}
	if e.Needs != "" {
		op.Security, op.Description = []map[string][]string{{bearer: {}}}, fmt.Sprintf("Roles: %s.", roleNames(e.Needs.Roles()))
		op.Extensions["x-roles"], op.Extensions["x-permission"] = e.Needs.Roles(), e.Needs
	}
	for _, add := range describe {
		add(&op)
	}
	huma.Register(s.api, op, func(ctx context.Context, in *I) (*O, error) {
		out, err := handle(ctx.(*Call), in)
		if err != nil {
			return nil, ProblemOf(err)
		}
		return out, nil
	})
}
