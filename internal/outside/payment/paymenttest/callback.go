package paymenttest

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"sync"
	"testing"
	"time"

	"railpool/internal/outside/remote"
)

// Flaw is what is wrong or unusual about a callback.
type Flaw int

// The kinds of callback.
const (
	Genuine       Flaw = iota // reports the payment as it stands
	SaysClosed                // genuine, and says that it closed unpaid, whatever happened
	Unrelated                 // genuine, and about no payment of ours
	Altered                   // the amount was changed after signing
	WrongKey                  // signed by somebody else
	Stale                     // signed four days ago
	OtherMerchant             // well signed, for another account
)

const staleAge = 4 * 24 * time.Hour

// Callback is a signed request from a gateway. Send it as often as you like.
type Callback struct {
	URL    string // the one that came with the charge, if the gateway takes one
	Header http.Header
	Body   []byte
	ack    string // the reply's body, if the gateway heeds it
}

// Callback builds a callback for a charge that has been visited or paid.
func (f *Fake) Callback(id string, flaw Flaw) Callback {
	f.mu.Lock()
	t := f.trade(id)
	if t == nil {
		f.mu.Unlock()
		panic("paymenttest: nobody has visited the payment " + id)
	}
	snapshot := *t
	f.mu.Unlock()
	return f.provider.callback(snapshot, flaw)
}

// CallbackTo sends all later callbacks to url. Stripe needs it; the others otherwise use each charge's own.
func (f *Fake) CallbackTo(url string) {
	f.courier.mu.Lock()
	defer f.courier.mu.Unlock()
	f.courier.url = url
}

// Send posts a callback once, and returns an error unless it was acknowledged.
func (f *Fake) Send(c Callback) error { return f.courier.send(c) }

// Faults are the chances, from 0 to 1, of what an unreliable gateway does.
type Faults struct {
	Seed      uint64
	Drop      float64       // a payment's callback is never sent
	Repeat    float64       // it is sent two to four times
	MaxDelay  time.Duration // each copy waits up to this long
	LoseReply float64       // a refund is paid and its reply lost
	Crash     float64       // Stripe answers a write with a 500, half the time after making it
}

// Misbehave makes Pay send its callbacks in the background, with faults. Like a real
// gateway's, one that is not acknowledged is repeated, here for up to a minute.
func (f *Fake) Misbehave(faults Faults) {
	f.courier.mu.Lock()
	defer f.courier.mu.Unlock()
	f.courier.faults, f.courier.dice = faults, rand.New(rand.NewPCG(faults.Seed, 0))
}

// Wait returns once every background callback has been acknowledged or given up. Call it after the last Pay.
func (f *Fake) Wait() { f.courier.pending.Wait() }

// courier carries callbacks.
type courier struct {
	ctx     context.Context
	client  *http.Client
	pending sync.WaitGroup

	mu     sync.Mutex
	url    string
	faults Faults
	dice   *rand.Rand // nil while the gateway behaves
}

func newCourier(t testing.TB) *courier {
	c := &courier{ctx: t.Context(), client: remote.NewClient(30 * time.Second)}
	t.Cleanup(func() {
		c.pending.Wait()
		c.client.CloseIdleConnections()
	})
	return c
}

func (c *courier) happens(chance func(Faults) float64) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.dice != nil && c.dice.Float64() < chance(c.faults)
}

func (c *courier) announce(callback Callback) error {
	delays, faulty := c.plan()
	if !faulty {
		return c.send(callback)
	}
	const tries, between = 120, 500 * time.Millisecond
	for _, delay := range delays {
		c.pending.Go(func() {
			for range tries {
				select {
				case <-c.ctx.Done():
					return
				case <-time.After(delay):
				}
				if c.send(callback) == nil {
					return
				}
				delay = between
			}
		})
	}
	return nil
}

// plan returns how long each copy of a callback waits.
func (c *courier) plan() (delays []time.Duration, faulty bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.dice == nil {
		return nil, false
	}
	copies := 1
	if c.dice.Float64() < c.faults.Drop {
		copies = 0
	} else if c.dice.Float64() < c.faults.Repeat {
		copies = 2 + c.dice.IntN(3)
	}
	for range copies {
		delays = append(delays, time.Duration(c.dice.Int64N(int64(c.faults.MaxDelay)+1)))
	}
	return delays, true
}

func (c *courier) send(callback Callback) error {
	c.mu.Lock()
	if c.url != "" {
		callback.URL = c.url
	}
	c.mu.Unlock()
	request, err := http.NewRequestWithContext(c.ctx, http.MethodPost, callback.URL, bytes.NewReader(callback.Body))
	if err != nil {
		return err
	}
	if !remote.Loopback(request.URL.Hostname()) {
		return fmt.Errorf("callbacks go only to loopback, not to %q: call CallbackTo", callback.URL)
	}
	request.Header = callback.Header.Clone()
	response, err := c.client.Do(request)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(response.Body)
	if err == nil && (response.StatusCode/100 != 2 || callback.ack != "" && string(body) != callback.ack) {
		return fmt.Errorf("the callback was answered %d %s", response.StatusCode, body)
	}
	return err
}
