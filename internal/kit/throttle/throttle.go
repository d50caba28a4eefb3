// Package throttle limits how often each of many callers may act, in bounded
// memory.
package throttle

import (
	"hash/maphash"
	"net/netip"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"golang.org/x/time/rate"
)

// A Limiter remembers the 262,144 keys used last, in about 50 MB. A forgotten
// key starts again with a full bucket.
const (
	shardCount   = 64
	keysPerShard = 4096
)

// Limiter holds one token bucket for each key. It is safe for concurrent use.
type Limiter struct {
	rate   rate.Limit
	burst  int
	seed   maphash.Seed
	shards [shardCount]shard
}

type shard struct {
	mu      sync.Mutex
	buckets *simplelru.LRU[uint64, *rate.Limiter]
}

// New returns a limiter that lets each key act burst times at once, and
// perSecond times a second in the long run. Both must be positive.
func New(perSecond float64, burst int) *Limiter {
	l := &Limiter{rate: rate.Limit(perSecond), burst: burst, seed: maphash.MakeSeed()}
	for i := range l.shards {
		l.shards[i].buckets, _ = simplelru.NewLRU[uint64, *rate.Limiter](keysPerShard, nil) // fails only for a size below 1
	}
	return l
}

// Allow takes one of key's tokens, or says how long it is until there is one.
// A refusal takes nothing.
func (l *Limiter) Allow(key string) (retryAfter time.Duration, ok bool) {
	bucket, now := l.bucket(key), time.Now()
	if bucket.AllowN(now, 1) {
		return 0, true
	}
	seconds := (1 - bucket.TokensAt(now)) / float64(l.rate)
	return max(time.Duration(seconds*float64(time.Second)), time.Millisecond), false
}

// Refund gives back a token, for an action that turned out not to count.
func (l *Limiter) Refund(key string) {
	l.bucket(key).AllowN(time.Now(), -1)
}

// bucket keeps only a hash of the key, so a long key costs no memory.
func (l *Limiter) bucket(key string) *rate.Limiter {
	hash := maphash.String(l.seed, key)
	s := &l.shards[hash%shardCount]
	s.mu.Lock()
	defer s.mu.Unlock()
	bucket, ok := s.buckets.Get(hash)
	if !ok {
		bucket = rate.NewLimiter(l.rate, l.burst)
		s.buckets.Add(hash, bucket)
	}
	return bucket
}

// AddressKey returns the key for a client's IP address. One IPv6 subscriber
// holds a whole /64, so that is one key. Other text is returned as it is.
func AddressKey(address string) string {
	ip, err := netip.ParseAddr(address)
	if err != nil {
		return address
	}
	if ip = ip.Unmap(); ip.Is4() {
		return ip.String()
	}
	return netip.PrefixFrom(ip, 64).Masked().String()
}
