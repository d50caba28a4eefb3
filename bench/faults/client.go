package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
)

const (
	// patience is how long a buyer waits for one node before asking the next.
	patience      = 3 * time.Second
	retryPause    = 50 * time.Millisecond
	maxComplaints = 10
)

type object = map[string]any

// request is what a buyer sends, as often as it takes.
type request struct {
	method, path, token, key string
	body                     any
}

// reply is an answer, or has the status 0.
type reply struct {
	status int
	header http.Header
	body   []byte
	// doubt means that an earlier try may still be applied, so a refusal proves nothing.
	doubt bool
}

func (r reply) ok() bool { return r.status/100 == 2 }

func (r reply) code() string { return decode[struct{ Code string }](r).Code }

func (r reply) String() string { return fmt.Sprintf("%d %.500s", r.status, bytes.TrimSpace(r.body)) }

// decode returns the zero value for a body of another shape, which no check then accepts.
func decode[T any](r reply) (body T) {
	_ = json.Unmarshal(r.body, &body)
	return body
}

// client talks to a railway's nodes, and keeps every reply and every complaint.
type client struct {
	addresses []string
	http      *http.Client
	journal   *slog.Logger
	turn      atomic.Int64
	retries   atomic.Int64

	mu         sync.Mutex
	complaints []error
}

func newClient(journal io.Writer) *client {
	return &client{
		http:    &http.Client{Timeout: patience, Transport: &http.Transport{MaxIdleConnsPerHost: 512}},
		journal: slog.New(slog.NewJSONHandler(journal, nil)),
	}
}

func (c *client) complain(format string, args ...any) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.complaints) < maxComplaints {
		c.complaints = append(c.complaints, fmt.Errorf(format, args...))
	}
}

func (c *client) verdict() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return errors.Join(c.complaints...)
}

// send asks one node, once.
func (c *client) send(ctx context.Context, address string, r request) (reply, error) {
	var body []byte
	if r.body != nil {
		body, _ = json.Marshal(r.body) // maps of text always encode
	}
	out, err := http.NewRequestWithContext(ctx, r.method, "http://"+address+r.path, bytes.NewReader(body))
	if err != nil {
		return reply{}, err
	}
	if r.token != "" {
		out.Header.Set("Authorization", "Bearer "+r.token)
	}
	if r.key != "" {
		out.Header.Set("Idempotency-Key", r.key)
	}
	response, err := c.http.Do(out)
	if err != nil {
		return reply{}, err
	}
	defer response.Body.Close()
	if body, err = io.ReadAll(response.Body); err != nil {
		return reply{}, err
	}
	return reply{status: response.StatusCode, header: response.Header, body: body}, nil
}

// insist repeats a request, with its key, at one node after another until it is
// granted or refused. With no addresses it uses all the selling nodes.
func (c *client) insist(ctx context.Context, r request, addresses ...string) reply {
	if addresses == nil {
		addresses = c.addresses
	}
	for doubt, turn := false, int(c.turn.Add(1)); ; turn++ {
		address := addresses[turn%len(addresses)]
		answer, err := c.send(ctx, address, r)
		if r.method != http.MethodGet {
			c.journal.Info(r.method+" "+r.path, "node", address, "key", r.key, "status", answer.status, "body", string(answer.body), "error", err)
		}
		if answer.doubt = doubt; err == nil && answer.status != http.StatusServiceUnavailable {
			return answer
		}
		if err == nil && answer.header.Get("Retry-After") == "" {
			c.complain("%s: a 503 with no Retry-After", r.path)
		}
		doubt = doubt || !errors.Is(err, syscall.ECONNREFUSED)
		c.retries.Add(1)
		if !pause(ctx, retryPause) {
			c.complain("%s %s was never answered: %v %w", r.method, r.path, answer, errors.Join(err, ctx.Err()))
			return reply{doubt: true}
		}
	}
}

func get(token, path string) request {
	return request{method: http.MethodGet, path: path, token: token}
}

func post(token, path, key string, body any) request {
	return request{method: http.MethodPost, path: path, token: token, key: key, body: body}
}
