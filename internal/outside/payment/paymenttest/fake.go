// Package paymenttest runs stateful stand-ins for Alipay, Stripe and WeChat Pay on loopback.
// They check and make signatures as the real services document, sharing no code
// with the adapters, and keep books that a test can compare with railpool's.
package paymenttest

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-viper/mapstructure/v2"

	"railpool/internal/kit/clock"
	"railpool/internal/outside/payment"
	"railpool/internal/outside/payment/gateways"
	"railpool/internal/outside/remote"
	"railpool/internal/rail/money"
)

// Fake is one gateway's side of things. Its methods are safe to call at once.
type Fake struct {
	// Method is the gateway's name in the API.
	Method string

	provider provider
	server   *httptest.Server
	courier  *courier
	down     atomic.Bool
	hung     atomic.Bool
	renewed  atomic.Pointer[certificate] // with which the gateway now signs, if not its first
	calls    atomic.Int64
	lose     atomic.Bool // the reply to the next refund that moves money
	loseAny  atomic.Bool // the reply to the next call

	mu        sync.Mutex // guards what follows, every trade, and the provider's own state
	now       clock.Clock
	trades    map[string]*trade // by railpool's ID
	fate      Fate              // of new refunds
	overnight bool              // a bill is not ready until the next morning
}

// provider is what differs between the gateways.
type provider interface {
	http.Handler
	configure(s *gateways.Settings)
	// visit opens a payment page and returns the ID of its trade.
	visit(payURL string) (string, error)
	callback(t trade, flaw Flaw) Callback
}

type trade struct {
	id, reference string
	state         payment.State
	amount        money.Amount
	currency      string
	expires       time.Time
	notifyURL     string
	page          string    // the product, where the gateway has several
	opened        time.Time // by the fake's clock
	paid          time.Time
	delayed       bool // the passenger has finished, and the money is not in
	refunds       []refund
	disputes      []dispute
}

type refund struct {
	id      string
	amount  money.Amount
	at      time.Time
	fate    Fate
	bounced time.Time // when its money came back
}

func (t *trade) refunded() money.Amount { return t.refundsThatAre(Delivered) }

func (t *trade) refundsThatAre(fates ...Fate) (sum money.Amount) {
	for _, r := range t.refunds {
		if slices.Contains(fates, r.fate) {
			sum += r.amount
		}
	}
	return sum
}

// Each starts a fake of each kind, for a test that runs against all of them.
var Each = map[string]func(testing.TB) *Fake{gateways.Alipay: NewAlipay, gateways.Stripe: NewStripe, gateways.WeChat: NewWeChat}

func start(t testing.TB, method string, build func(*Fake) provider) *Fake {
	f := &Fake{Method: method, now: time.Now, trades: map[string]*trade{}, courier: newCourier(t)}
	f.provider = build(f)
	f.server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		f.calls.Add(1)
		for f.hung.Load() && t.Context().Err() == nil {
			time.Sleep(10 * time.Millisecond)
		}
		if f.down.Load() {
			http.Error(w, "down for maintenance", http.StatusServiceUnavailable)
			return
		}
		if f.loseAny.Swap(false) {
			f.provider.ServeHTTP(httptest.NewRecorder(), r)
			w.WriteHeader(http.StatusGatewayTimeout)
			return
		}
		f.provider.ServeHTTP(w, r)
	}))
	t.Cleanup(f.server.Close)
	return f
}

// unpaced is a rate that holds no test or benchmark back.
const unpaced = 1e6

// Configure points the settings at this fake.
func (f *Fake) Configure(s *gateways.Settings) { f.provider.configure(s) }

// Env is Configure as RAILPOOL_NAME=value pairs.
func (f *Fake) Env() (env []string) {
	var s gateways.Settings
	f.Configure(&s)
	var sections map[string]any
	if err := mapstructure.Decode(s, &sections); err != nil {
		panic(err)
	}
	for key, value := range sections[f.Method].(map[string]any) {
		if _, list := value.([]string); !list && !reflect.ValueOf(value).IsZero() {
			if secret, hidden := value.(remote.Secret); hidden {
				value = string(secret)
			}
			env = append(env, fmt.Sprint(strings.ToUpper("RAILPOOL_PAYMENT_"+f.Method+"_"+key), "=", value))
		}
	}
	return env
}

// Calls returns how many requests the gateway has had.
func (f *Fake) Calls() int { return int(f.calls.Load()) }

// SetClock dates later entries of the statement by now, and ages H5 addresses by it. Signatures and expiry keep to the wall clock.
func (f *Fake) SetClock(now clock.Clock) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.now = now
}

// Outage makes every API call fail, or work again. Passengers can still pay.
func (f *Fake) Outage(down bool) { f.down.Store(down) }

// Hang makes every API call wait, until it is called with false.
func (f *Fake) Hang(hung bool) { f.hung.Store(hung) }

// LoseNextRefundReply pays the next new refund and then fails, as a proxy that timed out would.
func (f *Fake) LoseNextRefundReply() { f.lose.Store(true) }

// LoseNextReply carries out the next API call, whatever it is, and then fails in the same way.
func (f *Fake) LoseNextReply() { f.loseAny.Store(true) }

// Visit opens the page, or scans the code, that Start returned, without paying, and returns the charge's ID.
func (f *Fake) Visit(payURL string) (id string, err error) { return f.provider.visit(payURL) }

// Pay pays in full at the page that Start returned, sends the callback, and returns the charge's ID.
// It waits for the callback to be acknowledged, unless the fake has been told to Misbehave.
func (f *Fake) Pay(payURL string) (id string, err error) {
	if id, err = f.PayQuietly(payURL, 0); err != nil {
		return id, err
	}
	return id, f.courier.announce(f.Callback(id, Genuine))
}

// PayQuietly pays any amount, or in full if it is 0, and sends no callback.
// It fails if the payment is closed, expired or already made.
func (f *Fake) PayQuietly(payURL string, amount money.Amount) (id string, err error) {
	if id, err = f.Visit(payURL); err != nil {
		return "", err
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	t := f.trade(id)
	if t.state != payment.Pending {
		return id, fmt.Errorf("payment %s is %s", id, t.state)
	}
	if amount != 0 {
		t.amount = amount
	}
	t.state, t.paid, t.delayed = payment.Paid, f.now(), false
	return id, nil
}

// Totals is the money that has moved for one payment.
type Totals struct{ Paid, Refunded, Disputed money.Amount }

func (t *trade) totals() Totals { return Totals{t.amount, t.refunded(), t.disputed()} }

// Totals returns what has moved for a charge's ID.
func (f *Fake) Totals(id string) Totals {
	f.mu.Lock()
	defer f.mu.Unlock()
	if t := f.trades[id]; t != nil && t.state == payment.Paid {
		return t.totals()
	}
	return Totals{}
}

// Books returns the totals of every paid charge, by ID.
func (f *Fake) Books() map[string]Totals {
	f.mu.Lock()
	defer f.mu.Unlock()
	books := map[string]Totals{}
	for id, t := range f.trades {
		if t.state == payment.Paid {
			books[id] = t.totals()
		}
	}
	return books
}

// trade returns a trade as it now stands, or nil. The caller holds mu.
func (f *Fake) trade(id string) *trade {
	t := f.trades[id]
	if t != nil && t.state == payment.Pending && !t.delayed && time.Now().After(t.expires) {
		t.state = payment.Closed
	}
	return t
}

// refund books a refund if it fits what is left, and reports whether its reply is to be lost. The caller holds mu.
func (f *Fake) refund(t *trade, id string, amount money.Amount) (made, lost bool) {
	if amount <= 0 || t.refundsThatAre(Delivered, Unsettled, Stranded, Recalled)+t.disputed()+amount > t.amount || f.fate == Declined {
		return false, false
	}
	t.refunds = append(t.refunds, refund{id: id, amount: amount, at: f.now()})
	t.refunds[len(t.refunds)-1].meet(f.fate, f.now())
	return true, f.lose.Swap(false) || f.courier.happens(func(f Faults) float64 { return f.LoseReply })
}
