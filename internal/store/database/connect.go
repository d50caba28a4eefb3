// Package database connects to MongoDB with the guarantees that selling needs,
// and holds what every pool shares: the format stamp, collection layout, and
// recovery from a dead node's transactions.
package database

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"
	"go.mongodb.org/mongo-driver/v2/mongo/readconcern"
	"go.mongodb.org/mongo-driver/v2/mongo/readpref"
	"go.mongodb.org/mongo-driver/v2/mongo/writeconcern"
)

const (
	// Without a database, requests fail this soon instead of piling up.
	selectionTimeout = 2 * time.Second
	connectTimeout   = 5 * time.Second
	heartbeat        = time.Second

	minWireVersion = 25 // MongoDB 8.0
)

// Connect returns a client that reads from the primary what a majority holds,
// and whose writes return once a majority has journalled them. The URI cannot
// weaken that. The prefix marks the client's transactions for Reap and Upgrade.
func Connect(ctx context.Context, uri, prefix string) (*mongo.Client, error) {
	opts := options.Client().
		SetServerSelectionTimeout(selectionTimeout).
		SetConnectTimeout(connectTimeout).
		SetHeartbeatInterval(heartbeat).
		ApplyURI(uri).
		SetAppName(appName(prefix)).
		SetReadPreference(readpref.Primary()).
		SetReadConcern(readconcern.Majority()).
		SetWriteConcern(&writeconcern.WriteConcern{W: writeconcern.WCMajority, Journal: new(true)})
	client, err := mongo.Connect(opts)
	if err != nil {
		return nil, connectError(uri, err)
	}
	if err := checkServer(ctx, client); err != nil {
		_ = client.Disconnect(ctx)
		return nil, connectError(uri, err)
	}
	return client, nil
}

// appName is how MongoDB lists a process's connections. Programs of formats 1 and 2 left the format out.
func appName(prefix string) string { return fmt.Sprintf("railpool/%s/%d", prefix, FormatVersion) }

// anyAppName matches the appName of a prefix's programs, of any format.
func anyAppName(prefix string) bson.Regex {
	return bson.Regex{Pattern: "^railpool/" + regexp.QuoteMeta(prefix) + "(/|$)"}
}

// serverKind is the part of a hello reply that tells deployments apart.
type serverKind struct {
	SetName     string `bson:"setName"`
	Message     string `bson:"msg"`
	WireVersion int    `bson:"maxWireVersion"`
}

func hello(ctx context.Context, client *mongo.Client) (kind serverKind, err error) {
	err = client.Database("admin").RunCommand(ctx, bson.D{{Key: "hello", Value: 1}}).Decode(&kind)
	return kind, err
}

func (k serverKind) sharded() bool { return k.Message == "isdbgrid" }

func (k serverKind) check() error {
	switch {
	case k.WireVersion < minWireVersion:
		return errors.New("the server is older than MongoDB 8.0, which railpool needs")
	case k.SetName == "" && !k.sharded():
		return errors.New("the server is standalone and so has no transactions: use a replica set (one member will do) or a sharded cluster")
	}
	return nil
}

func checkServer(ctx context.Context, client *mongo.Client) error {
	kind, err := hello(ctx, client)
	if err != nil {
		return err
	}
	return kind.check()
}

// ServerVersion returns the release of MongoDB that a client is connected to, such as 8.0.23.
func ServerVersion(ctx context.Context, client *mongo.Client) (string, error) {
	var build struct {
		Version string `bson:"version"`
	}
	err := client.Database("admin").RunCommand(ctx, bson.D{{Key: "buildInfo", Value: 1}}).Decode(&build)
	return build.Version, err
}

// credentials matches up to the last @, to cover a password that holds one.
var credentials = regexp.MustCompile(`^(?:[^:]*://)?[^:]*:(.*)@`)

// connectError withholds the driver's words where they may quote the password:
// one with unescaped punctuation is taken for hosts and options, piece by piece.
func connectError(uri string, err error) error {
	match := credentials.FindStringSubmatch(uri)
	if match != nil && (strings.ContainsAny(match[1], "@/?") || options.Client().ApplyURI(uri).Validate() != nil) {
		return errors.New("connect to MongoDB: mongo.uri cannot be used: check its form, host and options, and percent-encode any of : / ? # [ ] @ % in the password")
	}
	return fmt.Errorf("connect to MongoDB: %w", err)
}
