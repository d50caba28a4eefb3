package throttle

import (
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"
)

func drain(l *Limiter, key string) (allowed int, retryAfter time.Duration) {
	for ; ; allowed++ {
		if wait, ok := l.Allow(key); !ok {
			return allowed, wait
		}
	}
}

func TestBucketsRefillAndAreSeparate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := New(2, 3)
		allowed, wait := drain(l, "a")
		require.Equal(t, 3, allowed)
		require.Equal(t, 500*time.Millisecond, wait)
		allowed, _ = drain(l, "b")
		require.Equal(t, 3, allowed)

		time.Sleep(wait)
		allowed, _ = drain(l, "a")
		require.Equal(t, 1, allowed)
	})
}

func TestRefundsStopAtTheBurst(t *testing.T) {
	l := New(1e-6, 3)
	drain(l, "a")
	l.Refund("a")
	allowed, _ := drain(l, "a")
	require.Equal(t, 1, allowed)

	for range 10 {
		l.Refund("a")
	}
	allowed, _ = drain(l, "a")
	require.Equal(t, 3, allowed)
}

func TestRivalsShareOneBurst(t *testing.T) {
	l := New(1e-6, 100)
	var total atomic.Int64
	var rivals sync.WaitGroup
	for range 8 {
		rivals.Go(func() {
			allowed, _ := drain(l, "a")
			total.Add(int64(allowed))
		})
	}
	rivals.Wait()
	require.EqualValues(t, 100, total.Load())
}

func TestAFloodOfKeysIsBoundedAndDoesNotFreeAnActiveOne(t *testing.T) {
	l := New(1e-6, 1)
	drain(l, "flooder")
	for i := range shardCount * keysPerShard * 5 / 4 {
		l.Allow(strconv.Itoa(i))
		if i%1000 == 0 {
			_, ok := l.Allow("flooder")
			require.False(t, ok)
		}
	}
	for i := range l.shards {
		require.Equal(t, keysPerShard, l.shards[i].buckets.Len())
	}
}

func TestAddressKey(t *testing.T) {
	require.Equal(t, "192.0.2.1", AddressKey("::ffff:192.0.2.1"))
	require.Equal(t, AddressKey("2001:db8::1"), AddressKey("2001:db8::ffff:2"))
	require.NotEqual(t, AddressKey("2001:db8::1"), AddressKey("2001:db8:0:1::1"))
}

func BenchmarkAllow(b *testing.B) {
	l := New(1e9, 1e9)
	b.RunParallel(func(pb *testing.PB) {
		for i := 0; pb.Next(); i++ {
			l.Allow(strconv.Itoa(i % 100))
		}
	})
}
