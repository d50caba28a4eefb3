package database

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"
)

// Sharding says how a collection is spread over a sharded cluster.
type Sharding int

// The ways to shard.
const (
	Unsharded Sharding = iota
	RangeByID          // neighbouring IDs stay together
	HashedID           // IDs are spread evenly
)

// Layout describes a collection.
type Layout struct {
	Clustered  bool // stored in _id order, with no separate index
	SmallPages bool // it is far larger than the cache, and changed a document here and there
	Indexes    []mongo.IndexModel
	Shard      Sharding // ignored on a replica set
}

// smallPages makes a change to a cold document read and rewrite 8 KiB. By default a page of seats unpacks to 128 KiB.
const smallPages = "allocation_size=512B,leaf_page_max=8KB,internal_page_max=8KB"

// Ensure gives the collection its layout, creating what is missing. Any number
// of nodes may call it at once. It cannot run inside a transaction.
func Ensure(ctx context.Context, coll *mongo.Collection, layout Layout) error {
	if err := ensure(ctx, coll, layout); err != nil {
		return fmt.Errorf("set up %s: %w", namespace(coll), err)
	}
	return nil
}

// ensure relies on MongoDB, for which each step is a no-op when already done.
func ensure(ctx context.Context, coll *mongo.Collection, layout Layout) error {
	var settings bson.D
	if layout.Clustered {
		settings = append(settings, bson.E{Key: "clusteredIndex", Value: bson.D{{Key: "key", Value: bson.M{"_id": 1}}, {Key: "unique", Value: true}}})
	}
	if layout.SmallPages {
		settings = append(settings, bson.E{Key: storageEngine, Value: bson.M{"wiredTiger": bson.M{"configString": smallPages}}})
	}
	if err := Create(ctx, coll, settings); err != nil && !hasCode(err, namespaceExists) {
		return err
	}
	if len(layout.Indexes) > 0 {
		if _, err := coll.Indexes().CreateMany(ctx, cloneIndexes(layout.Indexes)); err != nil {
			return err
		}
	}
	if layout.Shard == Unsharded {
		return nil
	}
	return shard(ctx, coll, layout.Shard)
}

const storageEngine = "storageEngine"

// Create makes a collection with the options of MongoDB's create command. Those for the storage engine only tune it,
// and hosted services refuse them, each with an error of its own. After a refusal it therefore does without them.
func Create(ctx context.Context, coll *mongo.Collection, settings bson.D) error {
	durably := bson.E{Key: "writeConcern", Value: bson.M{"w": "majority", "j": true}} // the driver adds none to a bare command
	err := coll.Database().RunCommand(ctx, slices.Concat(bson.D{{Key: "create", Value: coll.Name()}}, settings, bson.D{durably})).Err()
	_, refused := errors.AsType[mongo.CommandError](err)
	plain := slices.DeleteFunc(slices.Clone(settings), func(option bson.E) bool { return option.Key == storageEngine })
	if !refused || len(plain) == len(settings) || Transient(err) || hasCode(err, namespaceExists) {
		return err
	}
	slog.DebugContext(ctx, "the database refuses storage options", "collection", namespace(coll), "error", err)
	return Create(ctx, coll, plain)
}

// cloneIndexes lets callers share a Layout: the driver writes each index's name into its options.
func cloneIndexes(indexes []mongo.IndexModel) []mongo.IndexModel {
	clones := slices.Clone(indexes)
	for i, index := range clones {
		if index.Options != nil {
			clones[i].Options = &options.IndexOptionsBuilder{Opts: slices.Clone(index.Options.Opts)}
		}
	}
	return clones
}

func shard(ctx context.Context, coll *mongo.Collection, how Sharding) error {
	client := coll.Database().Client()
	if kind, err := hello(ctx, client); err != nil || !kind.sharded() {
		return err
	}
	key := bson.M{"_id": 1}
	if how == HashedID {
		key = bson.M{"_id": "hashed"}
		// Sharding makes this index itself only if the collection is empty.
		if _, err := coll.Indexes().CreateOne(ctx, mongo.IndexModel{Keys: key}); err != nil {
			return err
		}
	}
	command := bson.D{{Key: "shardCollection", Value: namespace(coll)}, {Key: "key", Value: key}}
	err := client.Database("admin").RunCommand(ctx, command).Err()
	if Unauthorized(err) {
		return fmt.Errorf("on a sharded cluster the database user needs the clusterManager role, or another that grants enableSharding: %w", err)
	}
	return err
}

func namespace(coll *mongo.Collection) string { return coll.Database().Name() + "." + coll.Name() }

// DropIndex removes an index, if it is there.
func DropIndex(ctx context.Context, coll *mongo.Collection, name string) error {
	const indexNotFound = 27
	if err := coll.Indexes().DropOne(ctx, name); !hasCode(err, indexNotFound) {
		return err
	}
	return nil
}
