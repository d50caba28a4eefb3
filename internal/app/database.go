package app

import (
	"context"
	"log/slog"
	"time"

	"go.mongodb.org/mongo-driver/v2/mongo"

	"railpool/internal/app/config"
	"railpool/internal/store/database"
	"railpool/internal/store/mongod"
)

// Database is a connection to a railway's MongoDB.
type Database struct {
	Client  *mongo.Client
	builtIn *mongod.Server
}

// Connect reaches the configured MongoDB, and starts the built-in one if that is it and it is not running.
func Connect(ctx context.Context, c *config.Config) (*Database, error) { return connect(ctx, c, false) }

func connect(ctx context.Context, c *config.Config, own bool) (_ *Database, err error) {
	db, uri := &Database{}, c.Mongo.URI
	if uri == "" {
		if own {
			db.builtIn, err = mongod.Own(ctx, c.DataDir)
		} else {
			db.builtIn, err = mongod.Attach(ctx, c.DataDir)
		}
		if err != nil {
			return nil, err
		}
		uri = db.builtIn.URI()
	}
	if db.Client, err = database.Connect(ctx, uri, c.Mongo.Prefix); err != nil {
		db.Close()
		return nil, err
	}
	return db, nil
}

// Close disconnects, and stops the built-in MongoDB if this process started it.
func (db *Database) Close() {
	if db.Client != nil {
		ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
		defer cancel()
		_ = db.Client.Disconnect(ctx) // every acknowledged write is already journalled
	}
	if db.builtIn != nil {
		if err := db.builtIn.Close(); err != nil {
			slog.Warn("the built-in MongoDB did not stop cleanly", "error", err)
		}
	}
}
