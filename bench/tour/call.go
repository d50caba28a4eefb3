package tour

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"railpool/bench/rig"
)

type object = map[string]any

// with holds the parameters of a path and a query.
type with = map[string]string

type operation struct {
	method, path string
	called       bool
}

// answer is what later requests need of any answer.
type answer struct {
	ID, Token, Code, At string
	Password, Secret    string
	Tickets             []struct{ ID, Seat string }
	raw                 []byte
}

// ticket returns the ID of an order's first ticket, or "" once the tour has failed.
func (a answer) ticket() string {
	if len(a.Tickets) == 0 {
		return ""
	}
	return a.Tickets[0].ID
}

func (t *tourist) readOperations() {
	var document struct {
		Paths map[string]map[string]struct{ OperationID string }
	}
	text := t.visit("GET /openapi.json", func() ([]byte, error) { return t.send(http.MethodGet, "/openapi.json", "", nil, false) })
	t.err = errors.Join(t.err, json.Unmarshal(text, &document))
	t.operations = map[string]operation{}
	for path, methods := range document.Paths {
		for method, op := range methods {
			t.operations[op.OperationID] = operation{method: strings.ToUpper(method), path: path}
		}
	}
}

// call makes a request that must succeed. A body of bytes goes as it is, and any other as JSON.
func (t *tourist) call(id, token string, parameters with, body any) answer {
	return t.request(id, token, parameters, body, false)
}

// refused makes a request that has no subject on a railway without trouble, and so must be refused.
func (t *tourist) refused(id, token string, parameters with, body any) {
	t.request(id, token, parameters, body, true)
}

func (t *tourist) request(id, token string, parameters with, body any, refusal bool) (a answer) {
	op, query := t.operations[id], url.Values{}
	t.operations[id] = operation{op.method, op.path, true}
	name, path := op.method+" "+op.path, op.path
	if refusal {
		name += " (refused)"
	} else if parameters["dry_run"] != "" {
		name += " (dry run)"
	}
	for key, value := range parameters {
		if blank := "{" + key + "}"; strings.Contains(path, blank) {
			path = strings.Replace(path, blank, url.PathEscape(value), 1)
		} else {
			query.Set(key, value)
		}
	}
	a.raw = t.visit(name, func() ([]byte, error) { return t.send(op.method, path+"?"+query.Encode(), token, body, refusal) })
	_ = json.Unmarshal(a.raw, &a) // some answers are files, and the next request fails on a missing part
	return a
}

func (t *tourist) send(method, path, token string, body any, refusal bool) ([]byte, error) {
	if data, isBytes := body.([]byte); isBytes {
		body = bytes.NewReader(data)
	}
	reply, err := rig.Send(t.ctx, t.Address, rig.Request{Method: method, Path: path, Token: token, Key: rand.Text(), Body: body})
	if err == nil && (reply.Status >= http.StatusInternalServerError || reply.Status >= http.StatusBadRequest != refusal) {
		return nil, fmt.Errorf("%s answered %s", path, reply)
	}
	return reply.Body, err
}
