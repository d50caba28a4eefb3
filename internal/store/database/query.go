package database

import (
	"context"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"
	"go.mongodb.org/mongo-driver/v2/mongo/readconcern"
)

// All returns the documents that match a filter. The list is never nil.
func All[D any](ctx context.Context, coll *mongo.Collection, filter any, opts ...options.Lister[options.FindOptions]) ([]D, error) {
	cursor, err := coll.Find(ctx, filter, opts...)
	if err != nil {
		return nil, err
	}
	docs := []D{}
	err = cursor.All(ctx, &docs)
	return docs, err
}

// Each visits the documents that match a filter, without holding them all in memory.
func Each[D any](ctx context.Context, coll *mongo.Collection, filter any, visit func(*D), opts ...options.Lister[options.FindOptions]) error {
	cursor, err := coll.Find(ctx, filter, opts...)
	if err != nil {
		return err
	}
	defer cursor.Close(ctx)
	for cursor.Next(ctx) {
		var doc D
		if err := cursor.Decode(&doc); err != nil {
			return err
		}
		visit(&doc)
	}
	return cursor.Err()
}

// Index returns an ascending index on some fields.
func Index(fields ...string) mongo.IndexModel {
	var keys bson.D
	for _, field := range fields {
		keys = append(keys, bson.E{Key: field, Value: 1})
	}
	return mongo.IndexModel{Keys: keys}
}

// EnsureAll calls Ensure for several collections.
func EnsureAll(ctx context.Context, layouts map[*mongo.Collection]Layout) error {
	for coll, layout := range layouts {
		if err := Ensure(ctx, coll, layout); err != nil {
			return err
		}
	}
	return nil
}

// Transact runs work in a transaction of its own, as often as it takes. Pools are written through the pipeline instead.
func Transact(ctx context.Context, client *mongo.Client, work func(context.Context) error) error {
	return client.UseSession(ctx, func(ctx context.Context) error {
		_, err := mongo.SessionFromContext(ctx).WithTransaction(ctx, func(ctx context.Context) (any, error) { return nil, work(ctx) },
			options.Transaction().SetReadConcern(readconcern.Snapshot()))
		return err
	})
}
