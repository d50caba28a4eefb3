package main

import (
	"context"
	"crypto/rand"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync"
	"time"

	"railpool/internal/outside/notice"
)

const noticePatience = 5 * time.Minute

// webhook receives railpool's notices on loopback, in this process.
type webhook struct {
	mu    sync.Mutex
	heard map[notice.Event]map[string]bool // by webhook-id, as a notice may come twice
}

// startWebhook restarts railpool with its notices on.
func (s *session) startWebhook(ctx context.Context) (*webhook, error) {
	hook := &webhook{heard: map[notice.Event]map[string]bool{}}
	server := httptest.NewServer(hook)
	s.onStop(func() error {
		defer server.Close()
		return s.node.stop()
	})
	s.node.set("notice.webhook.url", server.URL)
	s.node.set("notice.webhook.secret", base64.StdEncoding.EncodeToString([]byte(rand.Text())))
	return hook, s.restart(ctx)
}

func (h *webhook) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var payload struct{ Type notice.Event }
	if err := json.NewDecoder(r.Body).Decode(&payload); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.heard[payload.Type] == nil {
		h.heard[payload.Type] = map[string]bool{}
	}
	h.heard[payload.Type][r.Header.Get("Webhook-Id")] = true
}

func (h *webhook) count(event notice.Event) int {
	h.mu.Lock()
	defer h.mu.Unlock()
	return len(h.heard[event])
}

// await fails unless the notices of an event come to a number, and no more.
func (h *webhook) await(ctx context.Context, event notice.Event, want int) error {
	for began := time.Now(); h.count(event) < want && ctx.Err() == nil && time.Since(began) < noticePatience; {
		time.Sleep(20 * time.Millisecond)
	}
	if heard := h.count(event); heard != want {
		return fmt.Errorf("the webhook had %d notices of %s, and should have had %d", heard, event, want)
	}
	return nil
}
