package database

import (
	"context"
	"errors"
	"fmt"
	"regexp"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"
)

// FormatVersion is the version of the stored documents.
const FormatVersion = 4

// Format is what a system's databases say of themselves.
type Format struct {
	Version   int  `bson:"version"`
	Rehearsal bool `bson:"rehearsal"`                // first created with a clock
	Restoring bool `bson:"restoring,omitempty"`      // being filled from a backup
	From      int  `bson:"upgrading_from,omitempty"` // the format that an unfinished upgrade began with
}

// Check refuses data that this program cannot safely use.
func (f Format) Check() error {
	switch {
	case f.Version > FormatVersion:
		return fmt.Errorf("the data has format %d and this railpool reads up to format %d: use a newer railpool", f.Version, FormatVersion)
	case f.Restoring:
		return errors.New("a restore into these databases has not finished: wait for it or, if it was cut short, restore again into a new data_dir or mongo.prefix")
	}
	return nil
}

// Stamp records the format on first use and checks it afterwards. rehearsal
// says that this process runs on a set clock, which only databases first
// created with one accept: it could expire real orders.
func Stamp(ctx context.Context, client *mongo.Client, prefix string, rehearsal bool) error {
	stored, err := createOnce(ctx, FormatCollection(client, prefix), formatID, Format{Version: FormatVersion, Rehearsal: rehearsal})
	if err != nil {
		return fmt.Errorf("read the stored format: %w", err)
	}
	if err := stored.Check(); err != nil {
		return err
	}
	if rehearsal && !stored.Rehearsal {
		return errors.New("clock: these databases were first created without a clock and may hold real orders: remove the setting, or use a new data_dir or mongo.prefix")
	}
	return nil
}

const formatID = "format"

// FormatCollection returns the collection whose one document is the Format.
func FormatCollection(client *mongo.Client, prefix string) *mongo.Collection {
	return client.Database(prefix + "_system").Collection("format")
}

// BeginRestore stamps an unstamped prefix so that Stamp refuses it until EndRestore.
func BeginRestore(ctx context.Context, client *mongo.Client, prefix string) error {
	_, err := FormatCollection(client, prefix).InsertOne(ctx, bson.M{"_id": formatID, "version": FormatVersion, "restoring": true})
	return err
}

// EndRestore gives a restored prefix the format of its backup.
func EndRestore(ctx context.Context, client *mongo.Client, prefix string, format Format) error {
	_, err := FormatCollection(client, prefix).ReplaceOne(ctx, bson.M{"_id": formatID}, format)
	return err
}

// Names lists a system's databases. Each is PREFIX_ and one word with no
// underscore, so railpool_test_seatpool is not one of railpool's.
func Names(ctx context.Context, client *mongo.Client, prefix string) ([]string, error) {
	return client.ListDatabaseNames(ctx, bson.M{"name": bson.Regex{Pattern: "^" + regexp.QuoteMeta(prefix) + "_[^_]+$"}})
}

// createOnce returns the document with this ID, storing first if there is
// none. Of rivals, all get the winner's. An existing one needs no write rights.
func createOnce[T any](ctx context.Context, coll *mongo.Collection, id string, first T) (stored T, err error) {
	filter := bson.M{"_id": id}
	if err := coll.FindOne(ctx, filter).Decode(&stored); !errors.Is(err, mongo.ErrNoDocuments) {
		return stored, err
	}
	upsert := options.FindOneAndUpdate().SetUpsert(true).SetReturnDocument(options.After)
	err = coll.FindOneAndUpdate(ctx, filter, bson.M{"$setOnInsert": first}, upsert).Decode(&stored)
	return stored, err
}
