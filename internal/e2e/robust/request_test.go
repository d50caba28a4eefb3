package robust

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"railpool/internal/e2e/railway"
)

// request is a call of an operation, in parts that can each be spoiled.
type request struct {
	op     *operation
	params map[string]any // of the path and the query
	body   any
}

// timetable has seats for all the orders that succeed.
var timetable = railway.Line(railway.Seats(500))

// verbatim is a piece of a body that goes in as it is, whether or not it is JSON.
type verbatim string

// request returns a plausible call of an operation, with id for a path's {id}.
func (d *document) request(op *operation, id string, full bool) *request {
	q := &request{op: op, params: map[string]any{}}
	for _, p := range op.Parameters {
		if p.Name == "id" {
			q.params[p.Name] = id
		} else if p.Required || full && p.In == "query" {
			q.params[p.Name] = d.example(p.Name, p.Schema, full)
		}
	}
	if s := op.body(); s != nil {
		q.body = d.example("", s, full)
	} else if op.uploads() {
		files := railway.JSON{}
		for name, content := range timetable {
			files[name] = verbatim(content)
		}
		q.body = files
	}
	return q
}

// spots returns a setter for each parameter, for the body, and for each value inside it.
func (q *request) spots() []func(any) {
	spots := spotsIn(q.params)
	if q.op.RequestBody.Content != nil {
		spots = append(append(spots, func(v any) { q.body = v }), spotsIn(q.body)...)
	}
	return spots
}

func spotsIn(value any) (spots []func(any)) {
	switch value := value.(type) {
	case railway.JSON:
		for _, name := range slices.Sorted(maps.Keys(value)) {
			spots = append(append(spots, func(v any) { value[name] = v }), spotsIn(value[name])...)
		}
	case []any:
		for i := range value {
			spots = append(append(spots, func(v any) { value[i] = v }), spotsIn(value[i])...)
		}
	}
	return spots
}

func (q *request) send(c *railway.Caller) *railway.Answer {
	path, query := q.op.Path, url.Values{}
	for name, value := range q.params {
		if text := fmt.Sprint(value); strings.Contains(path, "{"+name+"}") {
			path = strings.Replace(path, "{"+name+"}", url.PathEscape(clip(text)), 1)
		} else {
			query.Set(name, clip(text))
		}
	}
	if len(query) > 0 {
		path += "?" + query.Encode()
	}
	if q.body == nil {
		return c.Do(q.op.Method, path, nil)
	}
	body := encode(q.body)
	if files, ok := q.body.(railway.JSON); ok && q.op.uploads() {
		body, c = form(files), c.With("Content-Type", "multipart/form-data; boundary="+boundary)
	}
	a := c.Do(q.op.Method, path, body)
	a.Request += fmt.Sprintf(" %.600q", body)
	return a
}

const boundary = "next-file"

func form(files railway.JSON) (body string) {
	for _, name := range slices.Sorted(maps.Keys(files)) {
		body += fmt.Sprintf("--%s\r\nContent-Disposition: form-data; name=file; filename=%q\r\n\r\n%s\r\n", boundary, name, encode(files[name]))
	}
	return body + "--" + boundary + "--\r\n"
}

// clip keeps a URL under the limit on headers, past which net/http answers and not railpool.
func clip(text string) string { return text[:min(len(text), 3000)] }

// encode writes JSON, but for the verbatim pieces.
func encode(value any) string {
	var parts []string
	switch value := value.(type) {
	case verbatim:
		return string(value)
	case railway.JSON:
		for _, name := range slices.Sorted(maps.Keys(value)) {
			parts = append(parts, encode(name)+":"+encode(value[name]))
		}
		return "{" + strings.Join(parts, ",") + "}"
	case []any:
		for _, item := range value {
			parts = append(parts, encode(item))
		}
		return "[" + strings.Join(parts, ",") + "]"
	}
	text, _ := json.Marshal(value) // the rest are plain values
	return string(text)
}
