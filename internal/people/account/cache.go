package account

import (
	"context"
	"errors"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"
	"golang.org/x/sync/singleflight"

	"railpool/internal/store/database"
)

const (
	maxHolders     = 200_000
	maxRevocations = 1000 // a node that has missed more forgets everyone

	refreshAfter  = time.Second
	staleAfter    = 1800 * time.Millisecond
	readTimeout   = 3 * time.Second
	revokeTimeout = 10 * time.Second
)

// cache remembers holders until they are revoked. Every revocation also adds
// its holder's ID to one document, which each busy node reads once a second.
// That costs the same however many callers there are.
type cache struct {
	revocations *mongo.Collection
	holders     *lru.Cache[string, holder]
	flights     singleflight.Group

	checked atomic.Pointer[time.Time] // when the last good read of the revocations began
	count   int64                     // of revocations as of that read; used only in its flight

	mu    sync.Mutex   // orders additions to holders against removals
	epoch atomic.Int64 // of removals; a read that spans one may be out of date
}

var revocationsID = bson.M{"_id": "recent"}

func newCache(revocations *mongo.Collection) *cache {
	c := &cache{revocations: revocations}
	c.holders, _ = lru.New[string, holder](maxHolders) // fails only for a size below 1
	c.checked.Store(&time.Time{})
	return c
}

// revoke commits a change that ends some of a holder's tokens, together with
// the news of it.
func (c *cache) revoke(ctx context.Context, id string, change func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, revokeTimeout)
	defer cancel()
	news := bson.M{
		"$inc":  bson.M{"count": int64(1)},
		"$push": bson.M{"ids": bson.M{"$each": bson.A{id}, "$slice": -maxRevocations}},
	}
	err := database.Transact(ctx, c.revocations.Database().Client(), func(ctx context.Context) error {
		if err := change(ctx); err != nil {
			return err
		}
		_, err := c.revocations.UpdateOne(ctx, revocationsID, news, options.UpdateOne().SetUpsert(true))
		return err
	})
	c.forget(func() { c.holders.Remove(id) })
	return failure(err)
}

func (c *cache) forget(remove func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.epoch.Add(1)
	remove()
}

// catchUp returns once the cache reflects every revocation older than
// staleAfter. On a busy node it never waits, because the read starts early.
func (c *cache) catchUp(ctx context.Context) error {
	for now := time.Now(); ; {
		age := now.Sub(*c.checked.Load())
		if age < refreshAfter {
			return nil
		}
		done := c.fly("revocations", func(ctx context.Context) (any, error) { return nil, c.readRevocations(ctx) })
		if age < staleAfter {
			return nil
		}
		if _, err := await(ctx, done); err != nil {
			return err
		}
	}
}

func (c *cache) readRevocations(ctx context.Context) error {
	began := time.Now()
	var recent struct {
		Count int64    `bson:"count"`
		IDs   []string `bson:"ids"`
	}
	if err := c.revocations.FindOne(ctx, revocationsID).Decode(&recent); err != nil && !errors.Is(err, mongo.ErrNoDocuments) {
		return err
	}
	switch missed := int(recent.Count - c.count); {
	case missed < 0 || missed > len(recent.IDs):
		c.forget(c.holders.Purge)
	case missed > 0:
		c.forget(func() {
			for _, id := range recent.IDs[len(recent.IDs)-missed:] {
				c.holders.Remove(id)
			}
		})
	}
	c.count = recent.Count
	c.checked.Store(&began)
	return nil
}

// load reads a holder and remembers it. Requests share a read only if they
// bring the same token and nothing has been revoked since it began.
func (c *cache) load(ctx context.Context, id, token string, read func(context.Context, string) (holder, error)) (holder, error) {
	epoch := c.epoch.Load()
	loaded, err := await(ctx, c.fly(token+strconv.FormatInt(epoch, 10), func(ctx context.Context) (any, error) {
		h, err := read(ctx, id)
		c.mu.Lock()
		defer c.mu.Unlock()
		if err == nil && c.epoch.Load() == epoch {
			c.holders.Add(id, h)
		}
		return h, err
	}))
	if err != nil {
		return holder{}, err
	}
	return loaded.(holder), nil
}

// fly starts or joins a read, which does not end with the request that began it.
func (c *cache) fly(key string, read func(context.Context) (any, error)) <-chan singleflight.Result {
	return c.flights.DoChan(key, func() (any, error) {
		ctx, cancel := context.WithTimeout(context.Background(), readTimeout)
		defer cancel()
		return read(ctx)
	})
}

func await(ctx context.Context, done <-chan singleflight.Result) (any, error) {
	select {
	case result := <-done:
		return result.Val, result.Err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
