package database

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
)

// lingering is how long MongoDB may go on listing the requests of a program that has stopped.
const lingering = 2 * time.Second

// BeginUpgrade returns the format that the data is to be migrated from, or 0 if it needs no migration.
// It refuses while an older railpool is connected, since that would go on writing in the old way.
// Once it has returned, older programs refuse the data, and newer ones migrate it until EndUpgrade.
func BeginUpgrade(ctx context.Context, client *mongo.Client, prefix string) (from int, err error) {
	var stored Format
	stamps := FormatCollection(client, prefix)
	if err := stamps.FindOne(ctx, bson.M{"_id": formatID}).Decode(&stored); err != nil {
		return 0, err
	}
	if from = stored.From; stored.Version < FormatVersion {
		from = cmp.Or(from, stored.Version)
		if err := awaitNoOlder(ctx, client, prefix, from); err != nil {
			return 0, err
		}
		begun := bson.M{"$set": bson.M{"version": FormatVersion, "upgrading_from": from}}
		if _, err := stamps.UpdateOne(ctx, bson.M{"_id": formatID, "version": stored.Version}, begun); err != nil {
			return 0, err
		}
	}
	if from == 0 {
		return 0, nil
	}
	// A program connects before it reads the stamp, so this finds any that slipped in.
	return from, awaitNoOlder(ctx, client, prefix, from)
}

// EndUpgrade records that every migration has been made.
func EndUpgrade(ctx context.Context, client *mongo.Client, prefix string) error {
	_, err := FormatCollection(client, prefix).UpdateOne(ctx, bson.M{"_id": formatID, "version": FormatVersion}, bson.M{"$unset": bson.M{"upgrading_from": ""}})
	return err
}

func awaitNoOlder(ctx context.Context, client *mongo.Client, prefix string, from int) error {
	for began := time.Now(); ; time.Sleep(reapInterval) {
		older, err := olderPrograms(ctx, client, prefix)
		switch {
		case err != nil:
			return fmt.Errorf("look for older nodes before upgrading the data: %w", err)
		case !older:
			return nil
		case time.Since(began) > lingering:
			return fmt.Errorf("the data has format %d, and an older railpool is still connected to it: stop every older node and command, "+
				"and then this version will upgrade the data to format %d", from, FormatVersion)
		}
	}
}

// olderPrograms looks among the server's own connections and, behind a mongos, among the shards'
// requests. Without the inprog right it sees only this user's, which all selling nodes share.
func olderPrograms(ctx context.Context, client *mongo.Client, prefix string) (bool, error) {
	older := bson.M{"$match": bson.M{"appName": bson.M{"$regex": anyAppName(prefix), "$ne": appName(prefix)}}}
	for _, view := range []bson.M{
		{"allUsers": false, "localOps": true, "idleConnections": true},
		{"allUsers": true, "localOps": true, "idleConnections": true},
		{"allUsers": true, "localOps": false},
	} {
		var found []bson.Raw
		view["idleSessions"] = false // a dead node's transaction is one
		err := currentOp(ctx, client.Database("admin"), bson.A{bson.M{"$currentOp": view}, older, bson.M{"$limit": 1}}, &found)
		if len(found) > 0 || err != nil && !Unauthorized(err) {
			return len(found) > 0, err
		}
	}
	return false, nil
}
