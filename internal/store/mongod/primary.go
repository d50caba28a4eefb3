package mongod

import (
	"context"
	"errors"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"
)

const probeTimeout = 100 * time.Millisecond

var errNotPrimary = errors.New("mongod takes no writes yet")

// becomePrimary returns nil if the server takes writes. With initiate, it
// makes a new server a replica set, which a later call finds ready.
func becomePrimary(ctx context.Context, uri string, initiate bool) error {
	// A fresh client looks at once; a used one waits half a second between looks.
	client, err := mongo.Connect(options.Client().ApplyURI(uri).
		SetServerSelectionTimeout(probeTimeout).SetServerMonitoringMode(options.ServerMonitoringModePoll))
	if err != nil {
		return err
	}
	defer func() { _ = client.Disconnect(ctx) }()
	admin := client.Database("admin")

	var hello struct {
		Writable bool   `bson:"isWritablePrimary"`
		SetName  string `bson:"setName"`
	}
	if err := admin.RunCommand(ctx, bson.D{{Key: "hello", Value: 1}}).Decode(&hello); err != nil || hello.Writable {
		return err
	}
	if initiate && hello.SetName == "" {
		config := bson.M{"_id": "railpool", "members": bson.A{bson.M{"_id": 0, "host": memberHost}}}
		err = admin.RunCommand(ctx, bson.D{{Key: "replSetInitiate", Value: config}}).Err()
	}
	return errors.Join(errNotPrimary, err)
}
