package api

import (
	"encoding/json"
	"errors"
	"io"
	"maps"
	"net/http"
	"net/url"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"time"

	"railpool/internal/kit/fault"
)

// input is what an endpoint reads from a request. Anything else is refused, because a caller who
// sends it believes that it has an effect: a cancellation "from" a station would cancel the whole run.
type input struct {
	query map[string]bool
	body  bool
}

func inputOf[I any]() input {
	in := input{query: map[string]bool{}}
	for _, field := range reflect.VisibleFields(reflect.TypeFor[I]()) {
		if name := field.Tag.Get("query"); name != "" {
			in.query[name] = true
		}
		in.body = in.body || field.Name == "Body"
	}
	return in
}

func (in input) refuseOthers(c *Call, e *Endpoint) error {
	request := c.HTTP.Request
	for pair := range strings.SplitSeq(request.URL.RawQuery, "&") {
		name, _, _ := strings.Cut(pair, "=")
		if name, _ = url.QueryUnescape(name); pair != "" && !in.query[name] && !e.Foreign {
			return unknown(name, "is no parameter of this request")
		}
	}
	if in.body || e.Raw || request.ContentLength == 0 {
		return nil
	}
	_ = http.NewResponseController(c.HTTP.Writer).SetReadDeadline(time.Now().Add(bodyTimeout)) // a writer that has none is no socket
	var fields map[string]json.RawMessage
	decoder := json.NewDecoder(io.LimitReader(request.Body, maxBody))
	if err := decoder.Decode(&fields); err != nil && !errors.Is(err, io.EOF) || decoder.More() {
		return fault.New(fault.Invalid, "this request takes no body")
	}
	_ = http.NewResponseController(c.HTTP.Writer).SetReadDeadline(time.Time{})
	if len(fields) > 0 {
		return unknown(slices.Min(slices.Collect(maps.Keys(fields))), "is unknown: this request takes no body")
	}
	return nil
}

// fieldName is what may be said back of a name that the caller made up. Any other could be an ID number.
var fieldName = regexp.MustCompile(`^[\pL_-]{1,40}$`)

func unknown(name, why string) error {
	if !fieldName.MatchString(name) {
		return fault.New(fault.Invalid, "one of the names sent %s", why)
	}
	return fault.Field(name, "%s", why)
}
