package api

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humagin"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"railpool/internal/kit/fault"
	"railpool/internal/people/account"
)

var (
	requests = promauto.NewCounterVec(prometheus.CounterOpts{
		Name: "railpool_http_requests_total", Help: "Requests answered.",
	}, []string{"operation", "status"})
	requestSeconds = promauto.NewHistogramVec(prometheus.HistogramOpts{
		Name: "railpool_http_request_seconds", Help: "Time to answer a request.", Buckets: prometheus.ExponentialBuckets(0.0001, 3, 12),
	}, []string{"operation"})

	noStore, noSniff, jsonType = []string{"no-store"}, []string{"nosniff"}, []string{"application/json"}
)

// guard runs before an endpoint's input is read: it admits the caller, bounds the request, and measures it.
func (s *Server) guard(e endpoint, takes input) func(huma.Context, func(huma.Context)) {
	seconds := requestSeconds.WithLabelValues(e.id)
	return func(ctx huma.Context, next func(huma.Context)) {
		began, c := time.Now(), &call{Context: ctx.Context(), http: humagin.Unwrap(ctx), limited: s.limits != nil}
		defer func() {
			seconds.Observe(time.Since(began).Seconds())
			requests.WithLabelValues(e.id, strconv.Itoa(c.http.Writer.Status())).Inc()
		}()
		header := c.http.Writer.Header()
		header["Cache-Control"], header["X-Content-Type-Options"] = noStore, noSniff
		if !e.raw && c.http.Request.ContentLength != 0 {
			c.http.Request.Header["Content-Type"] = jsonType // whatever curl -d says
		}
		if !e.inMemory {
			if s.CutOff() {
				refuse(c.http, fault.New(fault.Unavailable, "the database is not available"))
				return
			}
			defer s.inFlight.Add(-1)
			if s.inFlight.Add(1) > maxInFlight {
				refuse(c.http, fault.New(fault.Unavailable, "too many requests are waiting"))
				return
			}
		}
		if !e.inMemory && !e.selfTimed {
			var cancel context.CancelFunc
			c.Context, cancel = context.WithTimeout(c.Context, cmp.Or(e.timeout, timeout))
			defer cancel()
		}
		if err := s.admit(c, &e); err != nil {
			refuse(c.http, err)
			return
		}
		if err := takes.refuseOthers(c, &e); err != nil {
			refuse(c.http, err)
			return
		}
		next(&guarded{ctx, c})
	}
}

// guarded hands a call on as the request's context. huma.WithContext would copy the whole request.
type guarded struct {
	humaContext
	call *call
}

type humaContext = huma.Context

func (g *guarded) Context() context.Context { return g.call }

// admit finds out who is calling, and whether they may, at this rate.
func (s *Server) admit(c *call, e *endpoint) error {
	if e.unlimited {
		return nil
	}
	if e.roles == nil {
		return s.admitAnyone(c)
	}
	if err := s.identify(c); err != nil {
		return err
	}
	if !slices.Contains(e.roles, c.Role) {
		return fault.New(fault.Forbidden, "this is for these roles: %s", roleNames(e.roles))
	}
	return nil
}

// identify sets a call's Caller. An endpoint that is open to anyone calls it only where a role matters.
func (s *Server) identify(c *call) (err error) {
	if token := c.token(); token == "" || s.Office == nil {
		err = fault.New(fault.Unauthenticated, "send a key or a session token as Authorization: Bearer")
	} else if c.Caller, err = s.Office.Accounts.Authenticate(c, token); err == nil {
		return s.limits.allowCaller(c.Caller)
	}
	return cmp.Or(s.limits.allowAddress(c), err)
}

func roleNames(roles []account.Role) string {
	names := make([]string, len(roles))
	for i, role := range roles {
		names[i] = string(role)
	}
	return strings.Join(names, ", ")
}
