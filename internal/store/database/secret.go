package database

import (
	"context"
	"crypto/rand"
	"fmt"

	"go.mongodb.org/mongo-driver/v2/mongo"
)

const secretBytes = 32

// Secret returns the database's own random key, made on first use. It lives
// beside the data it protects, so a backup holds both.
func Secret(ctx context.Context, db *mongo.Database) ([]byte, error) {
	type secret struct {
		Key []byte `bson:"key"`
	}
	fresh := secret{Key: make([]byte, secretBytes)}
	rand.Read(fresh.Key)
	stored, err := createOnce(ctx, db.Collection("secret"), "key", fresh)
	if err != nil {
		return nil, fmt.Errorf("read the secret of %s: %w", db.Name(), err)
	}
	return stored.Key, nil
}
