package railway

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// JSON is an object in a request or an answer.
type JSON = map[string]any

// Caller sends requests to a node. Its request methods are safe in any goroutine.
type Caller struct {
	Token    string
	Username string // of a passenger or a member of staff

	node   *Node
	header http.Header
}

// On returns the same caller at another node.
func (c Caller) On(n *Node) *Caller {
	c.node = n
	return &c
}

// With returns the same caller sending a header with each request.
func (c Caller) With(name, value string) *Caller {
	header := http.Header{}
	maps.Copy(header, c.header)
	header.Set(name, value)
	c.header = header
	return &c
}

// From returns the same caller behind a proxy, at an address.
func (c *Caller) From(address string) *Caller { return c.With("X-Forwarded-For", address) }

// Keyed returns the same caller sending an Idempotency-Key.
func (c *Caller) Keyed(key string) *Caller { return c.With("Idempotency-Key", key) }

// NewKey returns a fresh idempotency key.
func NewKey() string { return rand.Text() }

// Get sends a GET. query alternates names and values.
func (c *Caller) Get(path string, query ...string) *Answer {
	c.node.railway.t.Helper()
	values := url.Values{}
	for i := 0; i < len(query); i += 2 {
		values.Add(query[i], query[i+1])
	}
	if len(values) > 0 {
		path += "?" + values.Encode()
	}
	return c.Do(http.MethodGet, path, nil)
}

// Post sends a POST; see Do.
func (c *Caller) Post(path string, body any) *Answer {
	c.node.railway.t.Helper()
	return c.Do(http.MethodPost, path, body)
}

// Put sends a PUT; see Do.
func (c *Caller) Put(path string, body any) *Answer {
	c.node.railway.t.Helper()
	return c.Do(http.MethodPut, path, body)
}

// Do sends a request. A body that is a string or []byte goes as it is, nil is none, and any other goes as JSON.
func (c *Caller) Do(method, path string, body any) *Answer {
	r := c.node.railway
	r.t.Helper()
	a := &Answer{Request: fmt.Sprintf("%s %.200s", method, path), t: r.t}
	if err := c.exchange(method, path, body, a); !assert.NoError(r.t, err, a.Request) {
		return a
	}
	c.node.watch(method, path, a)
	return a
}

func (c *Caller) exchange(method, path string, body any, a *Answer) (err error) {
	var data []byte
	switch body := body.(type) {
	case nil:
	case []byte:
		data = body
	case string:
		data = []byte(body)
	default:
		if data, err = json.Marshal(body); err != nil {
			return err
		}
	}
	c.node.railway.noteNumbers(data)
	request, err := http.NewRequest(method, c.node.URL+path, bytes.NewReader(data))
	if err != nil {
		return err
	}
	if data != nil {
		request.Header.Set("Content-Type", "application/json")
	}
	if c.Token != "" {
		request.Header.Set("Authorization", "Bearer "+c.Token)
	}
	maps.Copy(request.Header, c.header)
	response, err := c.node.railway.client.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	a.Status, a.Header = response.StatusCode, response.Header
	a.Body, err = io.ReadAll(response.Body)
	return err
}

// Answer is a response, read whole.
type Answer struct {
	Request string // its method and path
	Status  int
	Header  http.Header
	Body    []byte

	t testing.TB
}

// Problem is a refusal.
type Problem struct {
	Status                             int
	Code, Reason, Detail, Field, Order string
	Params                             map[string]string
	OpensAt                            string `json:"opens_at"`
	Total, Refund                      int
	Runs                               []struct{ Run string }
}

func (a *Answer) String() string {
	return fmt.Sprintf("%s: %d %.2000s", a.Request, a.Status, bytes.TrimSpace(a.Body))
}

// OK reports whether the status is 2xx.
func (a *Answer) OK() bool { return a.Status/100 == 2 }

// Is ends the test unless the answer has a status.
func (a *Answer) Is(status int) *Answer {
	a.t.Helper()
	require.Equal(a.t, status, a.Status, "%s", a)
	return a
}

// Problem returns the refusal, or the zero Problem if the answer is none.
func (a *Answer) Problem() (p Problem) {
	if a.Status >= http.StatusBadRequest {
		_ = json.Unmarshal(a.Body, &p) // watch has checked its form
	}
	return p
}

// Refused ends the test unless the answer is a refusal with a status and code.
func (a *Answer) Refused(status int, code string) Problem {
	a.t.Helper()
	p := a.Is(status).Problem()
	require.Equal(a.t, code, p.Code, "%s", a)
	return p
}

// As decodes an answer, and ends the test unless it is a success.
func As[T any](a *Answer) (body T) {
	a.t.Helper()
	require.True(a.t, a.OK(), "%s", a)
	require.NoError(a.t, json.Unmarshal(a.Body, &body), "%s", a)
	return body
}

// Tally counts answers by outcome: "ok", or a refusal's code.
func Tally(answers []*Answer) map[string]int {
	counts := map[string]int{}
	for _, a := range answers {
		if a.OK() {
			counts["ok"]++
		} else {
			counts[a.Problem().Code]++
		}
	}
	return counts
}
