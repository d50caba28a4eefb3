package account

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"go.mongodb.org/mongo-driver/v2/bson"

	"railpool/internal/kit/fault"
	"railpool/internal/store/database"
	"railpool/internal/store/mongod"
)

func (f *fixture) addKey(name string) string {
	token, err := f.AddKey(f.t.Context(), Window, name)
	require.NoError(f.t, err)
	return token
}

func TestKeys(t *testing.T) {
	f, ctx := setUp(t), t.Context()
	_, err := f.AddKey(ctx, Passenger, "name")
	refused(t, fault.Invalid, err)
	_, err = f.AddKey(ctx, Window, "two\nlines")
	refused(t, fault.Invalid, err)

	old := f.addKey("武汉 1")
	f.wait(time.Hour)
	fresh := f.addKey("武汉 1")
	caller, err := f.Authenticate(ctx, old)
	require.NoError(t, err)
	require.Equal(t, Caller{ID: holderOf(old), Role: Window, Name: "武汉 1"}, caller)
	for _, wrong := range []string{"", "rp_", old + "A", newToken(caller.ID), newToken(f.user.ID), newToken(newID(keyKind))} {
		require.False(t, f.accepts(f.Store, wrong), wrong)
	}
	refused(t, fault.Forbidden, f.SignOut(ctx, old))

	refused(t, fault.Conflict, f.RevokeKey(ctx, "武汉 1"))
	refused(t, fault.NotFound, f.RevokeKey(ctx, "武汉 2"))
	require.NoError(t, f.RevokeKey(ctx, caller.ID))
	require.False(t, f.accepts(f.Store, old))
	require.True(t, f.accepts(f.Store, fresh))
	keys, err := f.ListKeys(ctx)
	require.NoError(t, err)
	require.Len(t, keys, 2)
	require.Equal(t, f.now(), keys[0].RevokedAt)
	require.True(t, keys[1].RevokedAt.IsZero())

	require.NoError(t, f.RevokeKey(ctx, "武汉 1"))
	require.False(t, f.accepts(f.Store, fresh))
}

func TestOtherNodesFollowWithinTwoSeconds(t *testing.T) {
	t.Parallel()
	f, ctx := setUp(t), t.Context()
	other := f.node(f.client)
	key, session, kept := f.addKey("a"), f.signIn(password), f.addKey("b")
	for _, token := range []string{key, session, kept, f.signIn(password)} {
		require.True(t, f.accepts(other, token), "a new token works at once")
	}
	require.NoError(t, f.RevokeKey(ctx, "a"))
	require.NoError(t, f.SignOut(ctx, session))
	time.Sleep(2 * time.Second)
	require.False(t, f.accepts(other, key))
	require.False(t, f.accepts(other, session))
	require.True(t, other.cache.holders.Contains(holderOf(kept)), "other callers stay cached")
}

func TestANodeThatMissedTooManyRevocationsForgetsEveryone(t *testing.T) {
	f, ctx := setUp(t), t.Context()
	other, key := f.node(f.client), f.addKey("a")
	require.True(t, f.accepts(other, key))
	require.NoError(t, f.RevokeKey(ctx, "a"))
	_, err := f.cache.revocations.UpdateOne(ctx, revocationsID, bson.M{"$inc": bson.M{"count": 1}, "$set": bson.M{"ids": bson.A{"later"}}})
	require.NoError(t, err)
	other.cache.checked.Store(&time.Time{})
	require.False(t, f.accepts(other, key))
}

func TestAReadOvertakenByARevocationIsNotCached(t *testing.T) {
	f := setUp(t)
	key := f.addKey("a")
	require.NoError(t, f.cache.catchUp(t.Context()))
	_, err := f.cache.load(t.Context(), holderOf(key), key, func(ctx context.Context, id string) (holder, error) {
		h, err := f.readHolder(ctx, id)
		if err != nil {
			return h, err
		}
		return h, f.RevokeKey(ctx, id)
	})
	require.NoError(t, err)
	require.False(t, f.accepts(f.Store, key))
}

func TestAnOutageIsNotASignOut(t *testing.T) {
	t.Parallel()
	f, ctx := setUp(t), t.Context()
	dataDir := t.TempDir()
	_, err := mongod.Install(ctx, t.Output())
	require.NoError(t, err)
	server, err := mongod.Own(ctx, dataDir)
	require.NoError(t, err)
	defer server.Close()
	client, err := database.Connect(ctx, server.URI(), f.prefix)
	require.NoError(t, err)
	t.Cleanup(func() { _ = client.Disconnect(ctx) })
	f.Store = f.node(client)
	key := f.addKey("a")

	require.NoError(t, server.Close())
	_, err = f.Authenticate(ctx, key)
	refused(t, fault.Unavailable, err)
}

func BenchmarkAuthenticate(b *testing.B) {
	f := setUp(b)
	key, ctx := f.addKey("a"), b.Context()
	b.ResetTimer()
	b.RunParallel(func(pb *testing.PB) {
		for pb.Next() {
			if _, err := f.Authenticate(ctx, key); err != nil {
				b.Error(err)
			}
		}
	})
}
