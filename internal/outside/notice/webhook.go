package notice

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"railpool/internal/outside/remote"
	"railpool/internal/store/outbox"
)

// Payload is the body of a webhook.
type Payload struct {
	Type      Event       `json:"type"`
	Timestamp time.Time   `json:"timestamp"`
	Data      PayloadData `json:"data"`
}

// PayloadData is a notice's facts and its words, ready to be sent on as an SMS.
type PayloadData struct {
	ID        string    `json:"id"`
	Language  string    `json:"language"`
	Email     string    `json:"email,omitempty"`
	Phone     string    `json:"phone,omitempty"`
	Order     string    `json:"order"`
	Reference string    `json:"reference,omitempty"`
	Amount    string    `json:"amount,omitempty"`    // a decimal, such as "538.00"
	AtWindow  string    `json:"at_window,omitempty"` // a decimal: what the order is owed at a window
	Reason    string    `json:"reason,omitempty"`
	Currency  string    `json:"currency,omitempty"`
	Expires   time.Time `json:"expires,omitzero"`
	Link      string    `json:"link,omitempty"`
	Tickets   []Ticket  `json:"tickets,omitempty"`
	Subject   string    `json:"subject"`
	Text      string    `json:"text"`
}

// webhook posts notices to one receiver, signed as Standard Webhooks specifies.
type webhook struct {
	url    string
	signer *standardwebhooks.Webhook
	client *http.Client
}

func newWebhook(s WebhookSettings) (*webhook, error) {
	if err := remote.CheckURL("notice.webhook.url", string(s.URL)); err != nil {
		return nil, err
	}
	secret, err := remote.Read("notice.webhook.secret", s.Secret, s.SecretFile)
	if err != nil {
		return nil, err
	}
	signer, err := standardwebhooks.NewWebhook(secret)
	if err != nil {
		return nil, errors.New("notice.webhook.secret must be base64, such as the output of: openssl rand -base64 32")
	}
	return &webhook{url: string(s.URL), signer: signer, client: remote.NewClient(20 * time.Second)}, nil
}

// A password-reset link opens an account, so it goes to its owner alone.
func (*webhook) carries(n Notice) bool { return n.Event != PasswordReset }

// WebhookEvents lists the events that a webhook hears of.
func WebhookEvents() []Event {
	events := slices.Sorted(maps.Keys(languages["en"].events))
	return slices.DeleteFunc(events, func(e Event) bool { return !(*webhook).carries(nil, Notice{Event: e}) })
}

func (w *webhook) send(ctx context.Context, m Message) error {
	request, err := w.request(ctx, m)
	if err != nil {
		return outbox.Permanent(fmt.Errorf("build the webhook: %w", err))
	}
	response, err := remote.Do(w.client, request)
	if err != nil {
		return fmt.Errorf("post the webhook: %w", err)
	}
	defer func() { _ = response.Body.Close() }()
	_, _ = io.CopyN(io.Discard, response.Body, 64<<10) // lets the connection be used again
	// Even a 4xx is retried: a receiver that is being set up or moved gives those too.
	if response.StatusCode/100 != 2 {
		return fmt.Errorf("the webhook's receiver answered %d", response.StatusCode)
	}
	return nil
}

func (w *webhook) request(ctx context.Context, m Message) (*http.Request, error) {
	data := PayloadData{
		ID: m.ID, Language: m.Language, Email: m.Email, Phone: m.Phone, Order: m.Order, Reference: m.Reference, Reason: m.Reason, Currency: m.Currency,
		Expires: m.Expires, Link: m.Link, Tickets: m.Tickets, Subject: m.Subject, Text: m.Text,
	}
	if m.Currency != "" {
		data.Amount = m.Amount.Format(m.Currency)
	}
	if m.AtWindow > 0 {
		data.AtWindow = m.AtWindow.Format(m.Currency)
	}
	body, err := json.Marshal(Payload{Type: m.Event, Timestamp: m.At, Data: data})
	if err != nil {
		return nil, err
	}
	id, now := "msg_"+m.key(), time.Now()
	signature, err := w.signer.Sign(id, now, body)
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, w.url, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set(standardwebhooks.HeaderWebhookID, id)
	request.Header.Set(standardwebhooks.HeaderWebhookTimestamp, strconv.FormatInt(now.Unix(), 10))
	request.Header.Set(standardwebhooks.HeaderWebhookSignature, signature)
	return request, nil
}
