// Package api is railpool's HTTP server, on Gin: it admits callers, bounds their requests, words refusals and serves
// the pages. The endpoints are in api/v1. The OpenAPI document is generated from their types, so it cannot drift from them.
package api

import (
	"context"
	"fmt"
	"net/http"
	"runtime/debug"
	"sync/atomic"
	"time"

	"github.com/vearutop/statigz"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humagin"
	"github.com/gin-gonic/gin"

	"railpool/internal/kit/clock"
	"railpool/internal/kit/fault"
	"railpool/internal/people/account"
)

// Node is the running program as the server sees it.
type Node struct {
	Clock   clock.Clock // in the railway's zone
	Version string
	// Authenticate returns whose key or session token this is.
	Authenticate func(ctx context.Context, token string) (account.Caller, error)
	// CutOff reports whether the database has stopped answering, so that it is no use waiting for it.
	CutOff func() bool
}

// Server answers HTTP requests.
type Server struct {
	Node
	router   *gin.Engine
	api      huma.API
	limits   *limits
	zone     *time.Location
	inFlight atomic.Int64
	pages    *statigz.Server
}

// New returns a server that has no endpoints yet.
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
	s.api = humagin.New(s.router, openAPI(node.Version, settings.RateLimit))
	s.pages = statigz.FileServer(built, statigz.FSPrefix("web/dist"), statigz.EncodeOnInit)
	s.Page("/assets/:file", "")
	s.Page("/docs", "/docs.html")
	return s, nil
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.router.ServeHTTP(w, r) }

// OpenAPI returns the document, to which an endpoint can add what its types do not say.
func (s *Server) OpenAPI() *huma.OpenAPI { return s.api.OpenAPI() }

// Local shows a stored time in the railway's zone, to the second.
func (s *Server) Local(t time.Time) time.Time {
	if t.IsZero() {
		return t
	}
	return t.In(s.zone).Truncate(time.Second)
}
