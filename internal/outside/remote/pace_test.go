package remote_test

import (
	"context"
	"net/http"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"railpool/internal/outside/remote"
)

// service answers in memory, and notes when each call came by the test's own clock.
type service struct {
	client *http.Client
	status int

	mu     sync.Mutex
	times  []time.Time
	served map[string]int
}

const limit = 25

func newService() *service {
	s := &service{status: http.StatusOK, served: map[string]int{}}
	s.client = remote.Paced(&http.Client{Transport: s}, limit)
	return s
}

func (s *service) RoundTrip(r *http.Request) (*http.Response, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.times = append(s.times, time.Now())
	s.served[r.URL.Path]++
	return &http.Response{StatusCode: s.status, Body: http.NoBody}, nil
}

func (s *service) call(ctx context.Context, p remote.Priority, path string) error {
	request, _ := http.NewRequestWithContext(remote.As(ctx, p), http.MethodGet, "http://localhost"+path, nil)
	response, err := remote.Do(s.client, request)
	if err != nil {
		return err
	}
	return response.Body.Close()
}

// crowd keeps 20 callers calling until ctx ends.
func (s *service) crowd(ctx context.Context, callers *sync.WaitGroup, p remote.Priority, path string) {
	for range 20 {
		callers.Go(func() {
			for ctx.Err() == nil {
				_ = s.call(ctx, p, path)
			}
		})
	}
}

func TestBuyersGoFirstAndPollsLast(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newService()
		ctx, stop := context.WithCancel(t.Context())
		var callers sync.WaitGroup
		s.crowd(ctx, &callers, remote.Poll, "/poll")
		time.Sleep(10 * time.Second)
		synctest.Wait()
		polls := s.served["/poll"]
		require.InDelta(t, 200, polls, 5, "polls use what nobody else wants")

		s.crowd(ctx, &callers, remote.Duty, "/duty")
		for range 100 {
			time.Sleep(100 * time.Millisecond)
			began := time.Now()
			assert.NoError(t, s.call(ctx, remote.Buyer, "/buy"))
			assert.Zero(t, time.Since(began), "a buyer waited")
		}
		stop()
		callers.Wait()
		require.InDelta(t, 100, s.served["/duty"], 5)
		require.LessOrEqual(t, s.served["/poll"], polls+1)
		for i, at := range s.times[limit:] {
			require.GreaterOrEqual(t, at.Sub(s.times[i]), time.Second, "more than %d calls in a second", limit)
		}
	})
}

func TestACallWhoseTurnCannotComeIsNotMade(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, results := newService(), make(chan error)
		for range 300 {
			go func() { results <- s.call(t.Context(), remote.Buyer, "/buy") }()
		}
		busy := 0
		for range 300 {
			if err := <-results; err != nil {
				require.ErrorIs(t, err, remote.ErrBusy)
				busy++
			}
		}
		require.InDelta(t, 105, len(s.times), 1, "a full bucket, and five seconds of refill")
		require.Equal(t, 300-busy, len(s.times))
	})
}

func TestAfterA429OnlyBuyersCallForASecond(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newService()
		s.status = http.StatusTooManyRequests
		for _, p := range []remote.Priority{remote.Duty, remote.Buyer, remote.Duty} {
			require.NoError(t, s.call(t.Context(), p, "/"))
		}
		require.Equal(t, []time.Time{s.times[0], s.times[0], s.times[0].Add(time.Second)}, s.times)
	})
}
