package paymenttest

import (
	"bytes"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"path"
	"strings"
	"testing"
	"time"

	"railpool/internal/outside/payment"
	"railpool/internal/outside/payment/gateways"
)

const (
	stripeKey    = "sk_test_fake"
	stripeSecret = "whsec_fake"
)

// fakeStripe names a trade's objects for its reference: cs_test_1, pi_1, ch_1, and re_1_0 or du_1_0 and on.
type fakeStripe struct {
	*Fake
	sessions map[string]string      // railpool's IDs by reference
	replies  map[string]savedAnswer // by idempotency key
	crashes  []Crash                // of the next writes
	stalled  []func()               // writes that crashed, and that Stripe may yet carry out
}

// NewStripe starts a stand-in for Stripe, which lasts as long as the test.
func NewStripe(t testing.TB) *Fake {
	return start(t, gateways.Stripe, func(f *Fake) provider {
		return &fakeStripe{Fake: f, sessions: map[string]string{}, replies: map[string]savedAnswer{}}
	})
}

// ForgetKeys lets every idempotency key lapse, as Stripe's do after a day. The others' never do.
func (f *Fake) ForgetKeys() {
	f.mu.Lock()
	defer f.mu.Unlock()
	if s, ok := f.provider.(*fakeStripe); ok {
		clear(s.replies)
	}
}

func (s *fakeStripe) configure(settings *gateways.Settings) {
	settings.Stripe = gateways.DefaultSettings().Stripe
	settings.Stripe.URL, settings.Stripe.SecretKey, settings.Stripe.WebhookSecret = s.server.URL, stripeKey, stripeSecret
	settings.Stripe.Rate = unpaced
}

func (s *fakeStripe) visit(payURL string) (string, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	id, ok := s.sessions[path.Base(payURL)]
	if !ok {
		return "", fmt.Errorf("no Checkout Session at %s", payURL)
	}
	return id, nil
}

type object = map[string]any

const sessionPrefix = "cs_test_"

func stripeID(prefix string, t *trade) string {
	return prefix + strings.TrimPrefix(t.reference, sessionPrefix)
}

func (s *fakeStripe) session(t *trade) object {
	session := object{
		"id": t.reference, "object": "checkout.session", "mode": "payment", "client_reference_id": t.id,
		"metadata": object{"railpool_payment": t.id}, "amount_total": t.amount, "currency": t.currency,
		"status": "expired", "payment_status": "unpaid", "payment_intent": nil, "url": nil,
	}
	switch {
	case t.delayed:
		session["status"], session["payment_intent"] = "complete", stripeID("pi_", t)
	case t.state == payment.Pending:
		session["status"], session["url"] = "open", s.server.URL+"/c/pay/"+t.reference
	case t.state == payment.Paid:
		session["status"], session["payment_status"], session["payment_intent"] = "complete", "paid", stripeID("pi_", t)
	}
	return session
}

func (s *fakeStripe) callback(t trade, flaw Flaw) Callback {
	if flaw == SaysClosed {
		t.state = payment.Closed
	}
	session := s.session(&t)
	if flaw == Unrelated {
		session["metadata"] = object{}
	}
	kind := "checkout.session.completed"
	if t.state == payment.Closed && t.delayed {
		kind = "checkout.session.async_payment_failed"
	} else if t.state == payment.Closed {
		kind = "checkout.session.expired"
	}
	return stripeEvent(kind, session, flaw)
}

func stripeEvent(kind string, about object, flaw Flaw) Callback {
	event := object{
		"id": "evt_" + rand.Text(), "object": "event", "api_version": "2026-03-25.dahlia", "livemode": false,
		"type": kind, "data": object{"object": about},
	}
	secret, signed := stripeSecret, time.Now()
	switch flaw {
	case WrongKey:
		secret = "whsec_other"
	case Stale:
		signed = signed.Add(-staleAge)
	case OtherMerchant:
		event["account"] = "acct_other"
	}
	body := must(json.Marshal(event))
	mac := hmac.New(sha256.New, []byte(secret))
	fmt.Fprintf(mac, "%d.%s", signed.Unix(), body)
	if flaw == Altered {
		body = bytes.Replace(body, []byte(`"amount_total":`), []byte(`"amount_total":1`), 1)
	}
	return Callback{Body: body, Header: http.Header{
		"Content-Type":     {"application/json; charset=utf-8"},
		"Stripe-Signature": {fmt.Sprintf("t=%d,v1=%x", signed.Unix(), mac.Sum(nil))},
	}}
}
