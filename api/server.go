// Package api is railpool's HTTP interface, on Gin. A handler decodes, makes
// one call and encodes. The OpenAPI document is generated from the handlers'
// own types, so it cannot drift from them.
package api

import (
	"fmt"
	"net/http"
	"runtime/debug"
	"sync/atomic"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humagin"
	"github.com/gin-gonic/gin"

	"railpool/dictionary"
	"railpool/internal/booking"
	"railpool/internal/kit/clock"
	"railpool/internal/kit/fault"
	"railpool/internal/ops/rollover"
	"railpool/internal/outside/peers"
	"railpool/internal/rail/rules"
	"railpool/remainpool"
)

// Node is the running program as the API sees it.
type Node struct {
	Remaining    *remainpool.Pool
	Dictionaries *dictionary.Store
	Rules        *rules.Rules
	Clock        clock.Clock // in the railway's zone
	Version      string

	// Ready says why the node cannot do its job, or returns nil.
	Ready func() error
	// Behind returns how long the node has been cut off from other nodes' sales, or zero.
	Behind func() time.Duration
	// CutOff reports whether the database has stopped answering, so that it is no use waiting for it.
	CutOff func() bool

	// These are nil on a node that only searches.
	Office   *booking.Office
	Rollover *rollover.Job

	Peers *peers.Peers // nil on a node that has none
	Demo  *Demo        // nil except in the demo
}

// Server answers HTTP requests.
type Server struct {
	Node
	router    *gin.Engine
	api       huma.API
	limits    *limits
	zone      *time.Location
	inFlight  atomic.Int64
	forwarded forwarded
}

// New returns the handler for a node.
func New(node Node, settings Settings) (*Server, error) {
	s := &Server{Node: node, router: gin.New(), limits: newLimits(settings.RateLimit), zone: node.Clock().Location()}
	if err := s.router.SetTrustedProxies(settings.TrustedProxies); err != nil {
		return nil, fmt.Errorf("trusted_proxies: %w", err)
	}
	s.router.RemoteIPHeaders = []string{"X-Forwarded-For"}
	s.router.HandleMethodNotAllowed = true
	s.router.UseRawPath = true // a train's name can hold a slash
	s.router.Use(gin.CustomRecoveryWithWriter(nil, func(c *gin.Context, panicked any) {
		refuse(c, fmt.Errorf("panic: %v\n%s", panicked, debug.Stack()))
	}))
	s.router.NoRoute(func(c *gin.Context) { refuse(c, fault.New(fault.NotFound, "this node has no such path")) })
	s.router.NoMethod(func(c *gin.Context) {
		newProblem(http.StatusMethodNotAllowed, "the path does not take this method").write(c)
	})
	s.api = humagin.New(s.router, openAPI(node.Version))
	s.addForwarded()
	s.routes()
	return s, nil
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.router.ServeHTTP(w, r) }

// local shows a stored time in the railway's zone, to the second.
func (s *Server) local(t time.Time) time.Time {
	if t.IsZero() {
		return t
	}
	return t.In(s.zone).Truncate(time.Second)
}
