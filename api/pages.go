package api

import (
	"cmp"
	"embed"
	"net/http"

	"github.com/gin-gonic/gin"

	"railpool/internal/kit/fault"
)

// built is the pages as `npm run build` leaves them. They are committed, so that building railpool needs no Node.
//
//go:embed web/dist
var built embed.FS

// contentPolicy admits the node's own files and nothing else: no inline script or style, and no markup made from strings.
const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"form-action 'self'; base-uri 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"

// gateWorker is the service worker that lets /gate load without a network. It needs leave to serve a page outside its folder.
const gateWorker = "/assets/gate-worker.js"

// Page serves one of the built files at a path. If file is empty, the request's own path names it.
func (s *Server) Page(path, file string) {
	s.router.Match([]string{http.MethodGet, http.MethodHead}, path, func(c *gin.Context) {
		request := c.Request.Clone(c.Request.Context())
		request.URL.Path = cmp.Or(file, request.URL.Path)
		if !s.pages.Found(request) {
			refuse(c, fault.New(fault.NotFound, "there is no such file"))
			return
		}
		c.Header("Content-Security-Policy", contentPolicy)
		c.Header("X-Content-Type-Options", "nosniff")
		c.Header("Referrer-Policy", "strict-origin") // WeChat Pay's page for phones refuses a visitor who names no origin
		c.Header("Cache-Control", "no-cache")        // kept, and checked by its ETag, so an upgrade shows at once
		if request.URL.Path == gateWorker {
			c.Header("Service-Worker-Allowed", "/gate")
		}
		s.pages.ServeHTTP(c.Writer, request)
	})
}
