package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/url"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"railpool/bench/rig"
)

const (
	// patience is how long a buyer waits for one node before asking the next.
	patience      = 3 * time.Second
	retryPause    = 50 * time.Millisecond
	maxComplaints = 10
)

type object = map[string]any

// reply is an answer, or has the status 0.
type reply struct {
	rig.Reply
	// doubt means that an earlier try may still be applied, so a refusal proves nothing.
	doubt bool
	asked time.Time // when the first try set out
}

func (r reply) ok() bool { return r.Status/100 == 2 }

func (r reply) code() string { return decode[struct{ Code string }](r).Code }

// decode returns the zero value for a body of another shape, which no check then accepts.
func decode[T any](r reply) (body T) {
	_ = json.Unmarshal(r.Body, &body)
	return body
}

// client talks to a railway's nodes, and keeps every reply and every complaint.
type client struct {
	addresses []string
	journal   *slog.Logger
	next      atomic.Int64
	retries   atomic.Int64

	mu         sync.Mutex
	complaints []error
}

func newClient(journal io.Writer) *client {
	return &client{journal: slog.New(slog.NewJSONHandler(journal, nil))}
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
func (c *client) send(ctx context.Context, address string, r rig.Request) (reply, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	answer, err := rig.Send(ctx, address, r)
	return reply{Reply: answer}, err
}

// insist repeats a request, with its key, at one node after another until it is
// granted or refused. With no addresses it uses all the selling nodes.
func (c *client) insist(ctx context.Context, r rig.Request, addresses ...string) reply {
	return c.insistFrom(ctx, 0, r, addresses...)
}

// insistFrom is insist that starts with the node whose turn is given, or with the next if that is 0.
func (c *client) insistFrom(ctx context.Context, turn int, r rig.Request, addresses ...string) reply {
	if addresses == nil {
		addresses = c.addresses
	}
	asked := time.Now()
	for doubt, next := false, cmp.Or(turn, int(c.next.Add(1))); ; next++ {
		address := addresses[next%len(addresses)]
		answer, err := c.send(ctx, address, r)
		if r.Method != http.MethodGet {
			c.journal.Info(r.Method+" "+r.Path, "node", address, "key", r.Key, "status", answer.Status, "body", string(answer.Body), "error", err)
		}
		if answer.doubt, answer.asked = doubt, asked; err == nil && answer.Status != http.StatusServiceUnavailable {
			return answer
		}
		if err == nil && answer.Header.Get("Retry-After") == "" {
			c.complain("%s: a 503 with no Retry-After", r.Path)
		}
		doubt = doubt || !errors.Is(err, syscall.ECONNREFUSED)
		c.retries.Add(1)
		if !pause(ctx, retryPause) {
			c.complain("%s %s was never answered: %v %w", r.Method, r.Path, answer, errors.Join(err, ctx.Err()))
			return reply{doubt: true}
		}
	}
}

// eachPage reads a whole list.
func (c *client) eachPage(ctx context.Context, token, path string, visit func(page reply)) error {
	for after, more := "", true; more; more = after != "" {
		page := c.insist(ctx, get(token, path+"?limit=200&after="+url.QueryEscape(after)))
		if !page.ok() {
			return fmt.Errorf("list %s: %v", path, page)
		}
		visit(page)
		after = decode[struct{ Next string }](page).Next
	}
	return nil
}

func get(token, path string) rig.Request {
	return rig.Request{Method: http.MethodGet, Path: path, Token: token}
}

func post(token, path, key string, body any) rig.Request {
	return rig.Request{Method: http.MethodPost, Path: path, Token: token, Key: key, Body: body}
}
