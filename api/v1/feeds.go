package v1

import (
	"crypto/sha256"
	"fmt"
	"log/slog"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"railpool/api"
	"railpool/dictionary"
	"railpool/dictionary/feed"
	"railpool/internal/kit/fault"
	"railpool/internal/rail/realtime"
)

const (
	// updatesLast is how long one message of trip updates is served.
	updatesLast = time.Second
	// restFactor keeps a large message for that many times as long as it took to build, so that it cannot crowd out sales.
	restFactor = 10
)

type feedInput struct {
	Known string `header:"If-None-Match" doc:"The ETag of a copy. If that is still the feed, the answer is 304"`
}

// feedFile is the answer of a feed's endpoint.
type feedFile struct {
	Status       int
	ContentType  string `header:"Content-Type"`
	CacheControl string `header:"Cache-Control"`
	ETag         string `header:"ETag"`
	Body         []byte
}

// edition is what a feed is made from.
type edition struct {
	dictionary *dictionary.Dictionary
	horizon    feed.Horizon
}

// feedCache holds a feed as it was last built. Requests wait at its lock while one of them builds.
type feedCache struct {
	build func(edition) ([]byte, error)
	lasts time.Duration // 0 for as long as its edition does

	mu    sync.Mutex
	of    edition
	until time.Time
	body  []byte
	etag  string
	err   error
}

func (c *feedCache) get(newest func() edition) (body []byte, etag string, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	e := newest()
	if e.dictionary == nil {
		return nil, "", fault.New(fault.NotFound, "no dictionary has been imported")
	}
	if e != c.of || c.lasts > 0 && time.Now().After(c.until) {
		began := time.Now()
		c.body, c.err = c.build(e)
		c.of, c.etag = e, fmt.Sprintf(`"%.16x"`, sha256.Sum256(c.body))
		c.until = time.Now().Add(max(c.lasts, restFactor*time.Since(began)))
	}
	return c.body, c.etag, c.err
}

func (s *Search) registerFeeds() {
	s.routeFeed(api.Endpoint{ID: "gtfsFeed", Route: "GET /v1/feeds/gtfs.zip", Summary: "Get the newest timetable as a GTFS feed"},
		"application/zip", &feedCache{build: func(e edition) ([]byte, error) {
			built, err := feed.Build(e.dictionary, s.Publisher, e.horizon)
			for _, note := range built.Notes {
				slog.Warn("the GTFS feed lacks something", "dictionary", e.dictionary.Version, "note", note)
			}
			return built.Zip, err
		}})

	s.routeFeed(api.Endpoint{
		ID: "tripUpdates", Route: "GET /v1/feeds/trip-updates", Summary: "Get delays, skipped stops and cancellations as GTFS-Realtime",
	}, "application/x-protobuf", &feedCache{lasts: updatesLast, build: func(e edition) ([]byte, error) {
		// A node that is cut off gives the time until which it knew, by which planners tell that the feed is stale.
		return realtime.TripUpdates(e.dictionary, s.Remaining.Each, s.Clock().Add(-s.Behind()))
	}})
}

func (s *Search) routeFeed(e api.Endpoint, mediaType string, cache *feedCache) {
	e.Tag, e.InMemory = "search", true
	newest := func() edition { return edition{s.Remaining.Dictionary(), feed.HorizonAt(s.Clock())} }
	api.RouteFull(s.Server, e, func(_ *api.Call, in *feedInput) (*feedFile, error) {
		body, etag, err := cache.get(newest)
		if in.Known == "*" || strings.Contains(in.Known, etag) {
			return &feedFile{Status: http.StatusNotModified, CacheControl: "no-cache", ETag: etag}, err
		}
		return &feedFile{http.StatusOK, mediaType, "no-cache", etag, body}, err
	}, func(op *huma.Operation) {
		op.Responses = map[string]*huma.Response{"200": fileResponse(mediaType), "304": {Description: "The copy is still the feed"}}
	})
}
