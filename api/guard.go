package api

import (
	"cmp"
	"context"
	"strconv"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humagin"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"railpool/internal/kit/fault"
	"railpool/internal/people/account"
	"railpool/internal/store/journal"
)

var (
	requests = promauto.NewCounterVec(prometheus.CounterOpts{
		Name: "railpool_http_requests_total", Help: "Requests answered.",
	}, []string{"operation", "status"})
	requestSeconds = promauto.NewHistogramVec(prometheus.HistogramOpts{
		Name: "railpool_http_request_seconds", Help: "Time to answer a request.", Buckets: prometheus.ExponentialBuckets(0.0001, 3, 12),
	}, []string{"operation"})

	noStore, noSniff = []string{"no-store"}, []string{"nosniff"}
	// JSONType is the Content-Type header of a JSON body.
	JSONType = []string{"application/json"}
)

// guard runs before an endpoint's input is read: it admits the caller, bounds the request, and measures it.
func (s *Server) guard(e Endpoint, takes input) func(huma.Context, func(huma.Context)) {
	seconds := requestSeconds.WithLabelValues(e.ID)
	return func(ctx huma.Context, next func(huma.Context)) {
		began, c := time.Now(), &Call{Context: ctx.Context(), HTTP: humagin.Unwrap(ctx), limited: s.limits != nil}
		defer func() {
			seconds.Observe(time.Since(began).Seconds())
			requests.WithLabelValues(e.ID, strconv.Itoa(c.HTTP.Writer.Status())).Inc()
		}()
		header := c.HTTP.Writer.Header()
		header["Cache-Control"], header["X-Content-Type-Options"] = noStore, noSniff
		if !e.Raw && c.HTTP.Request.ContentLength != 0 {
			c.HTTP.Request.Header["Content-Type"] = JSONType // whatever curl -d says
		}
		if !e.InMemory {
			if s.CutOff() {
				refuse(c.HTTP, fault.New(fault.Unavailable, "the database is not available"))
				return
			}
			defer s.inFlight.Add(-1)
			if s.inFlight.Add(1) > maxInFlight {
				refuse(c.HTTP, fault.New(fault.Unavailable, "too many requests are waiting"))
				return
			}
		}
		if !e.InMemory && !e.SelfTimed {
			var cancel context.CancelFunc
			c.Context, cancel = context.WithTimeout(c.Context, cmp.Or(e.Timeout, Timeout))
			defer cancel()
		}
		if err := s.admit(c, &e); err != nil {
			refuse(c.HTTP, err)
			return
		}
		if err := takes.refuseOthers(c, &e); err != nil {
			refuse(c.HTTP, err)
			return
		}
		next(&guarded{ctx, c})
	}
}

// guarded hands a call on as the request's context. huma.WithContext would copy the whole request.
type guarded struct {
	humaContext
	call *Call
}

type humaContext = huma.Context

func (g *guarded) Context() context.Context { return g.call }

// admit finds out who is calling, and whether they may, at this rate.
func (s *Server) admit(c *Call, e *Endpoint) error {
	if e.Unlimited {
		return nil
	}
	if e.Needs == "" {
		return s.admitAnyone(c)
	}
	if err := s.Identify(c); err != nil {
		return err
	}
	if !c.May(e.Needs) {
		return fault.New(fault.Forbidden, "this is for these roles: %s", roleNames(e.Needs.Roles())).Because(fault.WrongRole)
	}
	c.Context = journal.As(c.Context, c.Actor())
	return nil
}

var errNoToken = fault.New(fault.Unauthenticated, "send a key or a session token as Authorization: Bearer")

// Nobody is Node.Authenticate for a node that knows no accounts.
func Nobody(context.Context, string) (account.Caller, error) { return account.Caller{}, errNoToken }

// Identify sets a call's Caller. An endpoint that is open to anyone calls it only where a role matters.
func (s *Server) Identify(c *Call) (err error) {
	if token := c.Token(); token == "" {
		err = errNoToken
	} else if c.Caller, err = s.Authenticate(c, token); err == nil {
		return s.limits.allowCaller(c.Caller)
	}
	return cmp.Or(s.allowAddress(c), err)
}

func roleNames(roles []account.Role) string {
	names := make([]string, len(roles))
	for i, role := range roles {
		names[i] = string(role)
	}
	return strings.Join(names, ", ")
}
