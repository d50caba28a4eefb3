package rig

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"time"
)

// Request is one HTTP request.
type Request struct {
	Method, Path string
	Token, Key   string // the bearer token and the idempotency key, if any
	Body         any    // an io.Reader goes as it is, and anything else as JSON
}

// Reply is a whole answer.
type Reply struct {
	Status int
	Header http.Header
	Body   []byte
}

func (r Reply) String() string { return fmt.Sprintf("%d %.500s", r.Status, bytes.TrimSpace(r.Body)) }

var client = &http.Client{
	Transport:     &http.Transport{MaxIdleConnsPerHost: 512},
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

// Send sends a request to a host:port, once.
func Send(ctx context.Context, address string, r Request) (Reply, error) {
	body, isReader := r.Body.(io.Reader)
	if !isReader && r.Body != nil {
		text, _ := json.Marshal(r.Body) // maps of text always encode
		body = bytes.NewReader(text)
	}
	out, err := http.NewRequestWithContext(ctx, r.Method, "http://"+address+r.Path, body)
	if err != nil {
		return Reply{}, err
	}
	if r.Token != "" {
		out.Header.Set("Authorization", "Bearer "+r.Token)
	}
	if r.Key != "" {
		out.Header.Set("Idempotency-Key", r.Key)
	}
	response, err := client.Do(out)
	if err != nil {
		return Reply{}, err
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	return Reply{response.StatusCode, response.Header, text}, err
}

// Fetch returns the page at a path, and fails unless it comes with status 200.
func Fetch(ctx context.Context, address, path string) ([]byte, error) {
	reply, err := Send(ctx, address, Request{Method: http.MethodGet, Path: path})
	if err == nil && reply.Status != http.StatusOK {
		err = fmt.Errorf("%s%s answers %s", address, path, reply)
	}
	return reply.Body, err
}

// Answers returns a check for Await that passes when Fetch does.
func Answers(address, path string) func(context.Context) error {
	return func(ctx context.Context) error {
		ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
		defer cancel()
		_, err := Fetch(ctx, address, path)
		return err
	}
}
