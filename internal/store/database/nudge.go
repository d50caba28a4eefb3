package database

import (
	"context"
	"log/slog"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
)

const (
	nudgeEvery   = 250 * time.Millisecond
	nudgeTimeout = 5 * time.Second
)

// Nudge keeps the clocks of a sharded cluster's members moving, until ctx is
// done. A mongos shows a change only once every shard and the config servers
// have logged something later, which an idle one does every ten seconds. On a
// replica set it returns at once.
func Nudge(ctx context.Context, client *mongo.Client) {
	for warned, sharded := false, false; ; {
		nudging, cancel := context.WithTimeout(ctx, nudgeTimeout)
		var err error
		if sharded {
			err = client.UseSession(nudging, func(ctx context.Context) error { return nudge(ctx, client) })
		} else {
			var kind serverKind
			kind, err = hello(nudging, client)
			sharded = kind.sharded()
		}
		cancel()
		if err == nil && !sharded {
			return
		}
		if Unauthorized(err) && !warned {
			slog.Warn("other nodes may show sales up to 20 s late: the database user needs the clusterManager role", "error", err)
			warned = true
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(nudgeEvery):
		}
	}
}

// nudge has every shard log a note. That passes the config servers by, but they
// log one of their own when a read in the same session asks for a later time than they have.
func nudge(ctx context.Context, client *mongo.Client) error {
	note := bson.D{{Key: "appendOplogNote", Value: 1}, {Key: "data", Value: bson.M{"msg": "railpool"}}}
	if err := client.Database("admin").RunCommand(ctx, note).Err(); err != nil {
		return err
	}
	return client.Database("config").Collection("shards").FindOne(ctx, bson.M{}).Err()
}
