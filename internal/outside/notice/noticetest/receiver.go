package noticetest

import (
	"encoding/base64"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"railpool/internal/outside/notice"
	"railpool/internal/outside/remote"
)

var webhookSecret = "whsec_" + base64.StdEncoding.EncodeToString([]byte("a key that only tests ever use"))

// Webhook is one delivery whose signature was good.
type Webhook struct {
	ID string // the webhook-id header
	notice.Payload
}

// Receiver is a webhook endpoint. A bad signature fails the test.
type Receiver struct {
	Inbox[Webhook]
	url string
}

// NewReceiver starts a receiver that lasts as long as the test.
func NewReceiver(t testing.TB) *Receiver {
	verifier, err := standardwebhooks.NewWebhook(webhookSecret)
	require.NoError(t, err)
	r := &Receiver{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		hook := Webhook{ID: request.Header.Get(standardwebhooks.HeaderWebhookID)}
		switch body, err := io.ReadAll(request.Body); {
		case err != nil: // the sender died
		case !assert.NoError(t, verifier.Verify(body, request.Header)) || !assert.NoError(t, json.Unmarshal(body, &hook.Payload)):
			w.WriteHeader(http.StatusBadRequest)
		case !r.accept(hook):
			w.WriteHeader(http.StatusServiceUnavailable)
		}
	}))
	t.Cleanup(server.Close)
	r.url = server.URL
	return r
}

// Configure points the settings at this receiver.
func (r *Receiver) Configure(s *notice.Settings) {
	s.Webhook = notice.WebhookSettings{URL: remote.Secret(r.url), Secret: remote.Secret(webhookSecret)}
}

// Env is Configure as RAILPOOL_NAME=value pairs.
func (r *Receiver) Env() []string {
	return []string{"RAILPOOL_NOTICE_WEBHOOK_URL=" + r.url, "RAILPOOL_NOTICE_WEBHOOK_SECRET=" + webhookSecret}
}
