// Package noticetest receives notices on loopback, by SMTP and by webhook.
package noticetest

import (
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// Inbox holds what a receiver has accepted, repeats included.
type Inbox[T any] struct {
	down     atomic.Bool
	refusals atomic.Int64

	mu       sync.Mutex
	received []T
}

// All returns everything so far, in order of arrival.
func (b *Inbox[T]) All() []T {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Clone(b.received)
}

// Await waits until at least n have arrived, and returns them all.
func (b *Inbox[T]) Await(t testing.TB, n int) []T {
	t.Helper()
	require.Eventually(t, func() bool { return len(b.All()) >= n }, 30*time.Second, 10*time.Millisecond, "waiting for %d notices", n)
	return b.All()
}

// Outage makes the receiver ask senders to try later, or work again.
func (b *Inbox[T]) Outage(down bool) { b.down.Store(down) }

// Refusals counts the attempts turned away during outages.
func (b *Inbox[T]) Refusals() int { return int(b.refusals.Load()) }

func (b *Inbox[T]) accept(item T) bool {
	if b.down.Load() {
		b.refusals.Add(1)
		return false
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.received = append(b.received, item)
	return true
}
