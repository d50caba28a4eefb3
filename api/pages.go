package api

import (
	"embed"
	"net/http"

	"github.com/gin-gonic/gin"
	"github.com/vearutop/statigz"

	"railpool/internal/kit/fault"
)

// built is the pages as `npm run build` leaves them. They are committed, so that building railpool needs no Node.
//
//go:embed web/dist
var built embed.FS

const builtDir = "web/dist"

// contentPolicy admits the node's own files and nothing else: no inline script or style, and no markup made from strings.
const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"form-action 'self'; base-uri 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"

func (s *Server) registerPages() {
	files := statigz.FileServer(built, statigz.FSPrefix(builtDir), statigz.EncodeOnInit)
	// serve answers with the file at a path, or with the request's own if that is empty.
	serve := func(path string) gin.HandlerFunc {
		return func(c *gin.Context) {
			request := c.Request.Clone(c.Request.Context())
			if path != "" {
				request.URL.Path = path
			}
			if !files.Found(request) {
				refuse(c, fault.New(fault.NotFound, "there is no such file"))
				return
			}
			c.Header("Content-Security-Policy", contentPolicy)
			c.Header("X-Content-Type-Options", "nosniff")
			c.Header("Referrer-Policy", "no-referrer")
			c.Header("Cache-Control", "no-cache") // kept, and checked by its ETag, so an upgrade shows at once
			files.ServeHTTP(c.Writer, request)
		}
	}
	methods := []string{http.MethodGet, http.MethodHead}
	s.router.Match(methods, "/assets/:file", serve(""))
	s.router.Match(methods, "/", serve("/passenger.html"))
	s.router.Match(methods, "/docs", serve("/docs.html"))
	if s.Office == nil {
		return
	}
	for _, page := range []string{"/kiosk", "/window", "/operator"} {
		s.router.Match(methods, page, serve(page+".html"))
	}
}
