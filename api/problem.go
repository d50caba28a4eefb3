package api

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"maps"
	"math"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/gin-gonic/gin"

	"railpool/dictionary"
	"railpool/internal/kit/fault"
	"railpool/internal/store/database"
)

const problemType = "application/problem+json"

// Problem is an RFC 9457 problem document.
type Problem struct {
	Title    string              `json:"title"`
	Status   int                 `json:"status"`
	Code     fault.Code          `json:"code" doc:"The kind of refusal. It is stable"`
	Reason   fault.Reason        `json:"reason,omitempty" doc:"Which refusal of that kind. More may be added, so fall back on the code"`
	Params   map[string]string   `json:"params,omitempty" doc:"The values that the reason's wording needs"`
	Detail   string              `json:"detail"`
	Field    string              `json:"field,omitempty" doc:"The input at fault"`
	Order    string              `json:"order,omitempty" doc:"The caller's own order that stands in the way"`
	OpensAt  time.Time           `json:"opens_at,omitzero" doc:"When a ride that is not yet on sale will be"`
	Runs     []runChoice         `json:"runs,omitempty" doc:"The runs of which the request must name one"`
	Total    *int64              `json:"total,omitempty" doc:"With price_changed: what is due now"`
	Refund   *int64              `json:"refund,omitempty" doc:"With price_changed: what would come back now"`
	Currency string              `json:"currency,omitempty"`
	Problems []dictionaryProblem `json:"problems,omitempty" doc:"What is wrong with an uploaded timetable"`

	retryAfter time.Duration
}

type dictionaryProblem struct {
	dictionary.Position
	Cause    string            `json:"cause"`
	Option   dictionary.Option `json:"option,omitempty" enum:"encoding,columns" doc:"The option of an import that may cure it"`
	Headings []string          `json:"headings,omitempty" doc:"With the option columns: the sheet's header, as it is written"`
}

type runChoice struct {
	Run     string    `json:"run"`
	Train   string    `json:"train"`
	Departs time.Time `json:"departs"`
}

func (p *Problem) Error() string { return p.Detail }

// GetStatus implements huma.StatusError.
func (p *Problem) GetStatus() int { return p.Status }

// TransformSchema implements huma.SchemaTransformer: it lists the codes and the reasons.
func (*Problem) TransformSchema(_ huma.Registry, s *huma.Schema) *huma.Schema {
	for _, code := range slices.Sorted(maps.Keys(codes)) {
		s.Properties["code"].Enum = append(s.Properties["code"].Enum, code)
	}
	for _, reason := range fault.Reasons {
		s.Properties["reason"].Enum = append(s.Properties["reason"].Enum, reason)
	}
	s.Properties["code"].Extensions = map[string]any{"x-meanings": codes}
	return s
}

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
	status := cmp.Or(codes[refusal.Code].Status, http.StatusConflict)
	p := &Problem{
		Title: http.StatusText(status), Status: status, Code: refusal.Code, Reason: refusal.Reason, Params: refusal.Params, Detail: refusal.Error(),
		Field: refusal.Field, Order: refusal.Order, OpensAt: refusal.OpensAt, retryAfter: refusal.RetryAfter,
	}
	for _, run := range refusal.Runs {
		p.Runs = append(p.Runs, runChoice(run))
	}
	if price := refusal.Price; price != nil {
		p.Total, p.Refund, p.Currency = &price.Total, &price.Refund, price.Currency
	}
	if listed, ok := errors.AsType[*dictionary.Problems](err); ok {
		for _, problem := range listed.List {
			p.Problems = append(p.Problems, dictionaryProblem(problem))
		}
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
		p.Code = fault.Internal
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
