package remote

import (
	"context"
	"errors"
	"net/http"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// Priority says which calls go first when a service cannot take them all.
type Priority int

// The priorities. A call has Duty unless its context says otherwise.
const (
	Buyer Priority = iota - 1 // somebody is waiting for the answer
	Duty                      // it must be made, and can wait
	Poll                      // it is made only in case a callback was lost
)

type priorityKey struct{}

// As gives a priority to the calls that are made with the returned context.
func As(ctx context.Context, p Priority) context.Context {
	return context.WithValue(ctx, priorityKey{}, p)
}

// ErrBusy marks a call that was not made, because its turn did not come in time.
var ErrBusy = errors.New("too many calls are waiting their turn")

const (
	longestWait = 5 * time.Second
	// breather is how long only buyers call a service that has answered 429.
	breather = time.Second
)

// Paced makes a client keep to a number of calls in any one second, and returns it.
func Paced(client *http.Client, perSecond float64) *http.Client {
	// A full bucket and a second's refill together make up the limit.
	burst := max(1, int(perSecond/5))
	spare := float64(burst - 1)
	client.Transport = &pacer{
		next: client.Transport, bucket: rate.NewLimiter(rate.Limit(perSecond*0.8), burst),
		lines: map[Priority]line{Duty: {make(chan struct{}, 1), 1 + 0.4*spare}, Poll: {make(chan struct{}, 1), 1 + 0.8*spare}},
	}
	return client
}

// pacer is one token bucket. Buyers may run it into debt, and the others take a token only while enough are left.
type pacer struct {
	next   http.RoundTripper
	bucket *rate.Limiter
	lines  map[Priority]line

	mu    sync.Mutex
	quiet time.Time // the end of the breather
}

type line struct {
	head  chan struct{} // held by the call whose turn is next
	needs float64       // the tokens that the bucket must have
}

func (p *pacer) RoundTrip(request *http.Request) (*http.Response, error) {
	if !p.await(request.Context()) {
		if request.Body != nil {
			_ = request.Body.Close()
		}
		return nil, ErrBusy
	}
	response, err := p.next.RoundTrip(request)
	if err == nil && response.StatusCode == http.StatusTooManyRequests {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.quiet = time.Now().Add(breather)
	}
	return response, err
}

// await reports whether a call's turn came.
func (p *pacer) await(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, longestWait)
	defer cancel()
	priority, _ := ctx.Value(priorityKey{}).(Priority)
	if priority == Buyer {
		return p.bucket.Wait(ctx) == nil
	}
	l := p.lines[priority]
	select {
	case l.head <- struct{}{}:
		defer func() { <-l.head }()
	case <-ctx.Done():
		return false
	}
	for wait := p.take(l.needs); wait > 0; wait = p.take(l.needs) {
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return false
		}
	}
	return true
}

// take takes a token if the bucket has enough, and otherwise says when to look again.
func (p *pacer) take(needs float64) time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	now := time.Now()
	short := needs - p.bucket.TokensAt(now)
	if short <= 0 && !now.Before(p.quiet) && p.bucket.AllowN(now, 1) {
		return 0
	}
	return max(time.Duration(short/float64(p.bucket.Limit())*float64(time.Second)), p.quiet.Sub(now), time.Millisecond)
}
