package api

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"math"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/gin-gonic/gin"

	"railpool/dictionary"
	"railpool/internal/kit/fault"
	"railpool/internal/store/database"
)

// statuses is the one table from code to status. A code that is not in it is a conflict, 409.
var statuses = map[fault.Code]int{
	fault.Invalid:             http.StatusUnprocessableEntity,
	fault.IdempotencyMismatch: http.StatusUnprocessableEntity,
	fault.Unauthenticated:     http.StatusUnauthorized,
	fault.Forbidden:           http.StatusForbidden,
	fault.NotFound:            http.StatusNotFound,
	fault.TooLarge:            http.StatusRequestEntityTooLarge,
	fault.TooFast:             http.StatusTooManyRequests,
	fault.Unavailable:         http.StatusServiceUnavailable,
}

const problemType = "application/problem+json"

// Problem is an RFC 9457 problem document.
type Problem struct {
	Title    string               `json:"title"`
	Status   int                  `json:"status"`
	Code     fault.Code           `json:"code" doc:"Stable; docs/api.md lists them"`
	Detail   string               `json:"detail"`
	Field    string               `json:"field,omitempty" doc:"The input at fault"`
	Order    string               `json:"order,omitempty" doc:"The caller's own order that stands in the way"`
	OpensAt  time.Time            `json:"opens_at,omitzero" doc:"When a ride that is not yet on sale will be"`
	Runs     []runChoice          `json:"runs,omitempty" doc:"The runs of which the request must name one"`
	Total    *int64               `json:"total,omitempty" doc:"With price_changed: what is due now"`
	Refund   *int64               `json:"refund,omitempty" doc:"With price_changed: what would come back now"`
	Currency string               `json:"currency,omitempty"`
	Problems []dictionary.Problem `json:"problems,omitempty" doc:"What is wrong with an uploaded timetable"`

	retryAfter time.Duration
}

type runChoice struct {
	Run     string    `json:"run"`
	Train   string    `json:"train"`
	Departs time.Time `json:"departs"`
}

func (p *Problem) Error() string { return p.Detail }

// GetStatus implements huma.StatusError.
func (p *Problem) GetStatus() int { return p.Status }

// ContentType implements huma.ContentTypeFilter.
func (*Problem) ContentType(string) string { return problemType }

// GetHeaders implements huma.HeadersError.
func (p *Problem) GetHeaders() http.Header {
	switch p.Status {
	case http.StatusTooManyRequests, http.StatusServiceUnavailable:
		return http.Header{"Retry-After": {strconv.Itoa(max(1, int(math.Ceil(p.retryAfter.Seconds()))))}}
	case http.StatusUnauthorized:
		return http.Header{"Www-Authenticate": {"Bearer"}}
	}
	return nil
}

// ProblemOf returns what a caller is told of an error. One that is no refusal is logged, and not shown.
func ProblemOf(err error) *Problem {
	refusal, ok := errors.AsType[*fault.Error](err)
	switch {
	case ok:
	case database.Transient(err) || errors.Is(err, context.Canceled):
		refusal = fault.New(fault.Unavailable, "the database is not available")
	default:
		slog.Error("a request failed", "error", err)
		return newProblem(http.StatusInternalServerError, "the request failed; the server's log has the cause")
	}
	status := cmp.Or(statuses[refusal.Code], http.StatusConflict)
	p := &Problem{
		Title: http.StatusText(status), Status: status, Code: refusal.Code, Detail: refusal.Error(),
		Field: refusal.Field, Order: refusal.Order, OpensAt: refusal.OpensAt, retryAfter: refusal.RetryAfter,
	}
	for _, run := range refusal.Runs {
		p.Runs = append(p.Runs, runChoice(run))
	}
	if price := refusal.Price; price != nil {
		p.Total, p.Refund, p.Currency = &price.Total, &price.Refund, price.Currency
	}
	if listed, ok := errors.AsType[*dictionary.Problems](err); ok {
		p.Problems = listed.List
	}
	return p
}

// newProblem describes a request that never reached a handler. It leaves out
// the offending values, which can be ID numbers.
func newProblem(status int, message string, causes ...error) *Problem {
	p := &Problem{Title: http.StatusText(status), Status: status, Code: fault.Invalid, Detail: message}
	if status == http.StatusRequestEntityTooLarge {
		p.Code = fault.TooLarge
	} else if status >= http.StatusInternalServerError {
		p.Code = "internal"
	}
	var details []string
	for _, cause := range causes[:min(len(causes), 10)] {
		if detail, ok := errors.AsType[*huma.ErrorDetail](cause); ok {
			_, field, _ := strings.Cut(detail.Location, ".")
			p.Field = cmp.Or(p.Field, field)
			details = append(details, cmp.Or(field, detail.Location)+": "+detail.Message)
		}
	}
	if details != nil {
		p.Detail = strings.Join(details, "; ")
	}
	return p
}

// refuse answers with an error, outside a handler.
func refuse(c *gin.Context, err error) { ProblemOf(err).write(c) }

func (p *Problem) write(c *gin.Context) {
	for name, values := range p.GetHeaders() {
		c.Header(name, values[0])
	}
	c.Header("Content-Type", problemType)
	c.Status(p.Status)
	_ = jsonFormat.Marshal(c.Writer, p) // the caller has gone
	c.Abort()
}
