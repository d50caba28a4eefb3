// Package mongodtest gives tests a real MongoDB: one throw-away mongod for
// each test binary, started on first use, or the deployment that
// RAILPOOL_TEST_MONGO_URI names. The throw-away one accepts fail points.
package mongodtest

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"

	"railpool/internal/store/database"
	"railpool/internal/store/mongod"
)

const startTimeout = 5 * time.Minute

var (
	inMain bool
	stop   = func() error { return nil }
	uri    = sync.OnceValues(start)
)

// Main runs a package's tests and then removes their MongoDB. Call it from TestMain.
func Main(m *testing.M) {
	inMain = true
	code := m.Run()
	if err := stop(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		code = 1
	}
	os.Exit(code)
}

// URI returns the connection string of the tests' MongoDB.
func URI(t testing.TB) string {
	t.Helper()
	if !inMain {
		t.Fatal("call mongodtest.Main from TestMain")
	}
	address, err := uri()
	if err != nil {
		t.Fatalf("start MongoDB: %v", err)
	}
	return address
}

// Client returns a client set up as the product's is, and a fresh prefix whose
// databases are dropped when the test ends.
func Client(t testing.TB) (client *mongo.Client, prefix string) {
	t.Helper()
	ctx := context.Background()
	prefix = "test" + strings.ToLower(rand.Text()[:10])
	client, err := database.Connect(ctx, URI(t), prefix)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		names, err := client.ListDatabaseNames(ctx, bson.M{"name": bson.Regex{Pattern: "^" + prefix}})
		for _, name := range names {
			err = errors.Join(err, client.Database(name).Drop(ctx))
		}
		if err := errors.Join(err, client.Disconnect(ctx)); err != nil {
			t.Errorf("drop the test's databases: %v", err)
		}
	})
	return client, prefix
}

func start() (string, error) {
	if address := os.Getenv("RAILPOOL_TEST_MONGO_URI"); address != "" {
		return address, nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), startTimeout)
	defer cancel()
	if _, err := mongod.Install(ctx, os.Stderr); err != nil {
		return "", err
	}
	dir, err := scratchDir()
	if err != nil {
		return "", err
	}
	server, err := mongod.Own(ctx, dir,
		"--wiredTigerCacheSizeGB", "1",
		"--setParameter", "enableTestCommands=true")
	if err != nil {
		return "", errors.Join(err, os.RemoveAll(dir))
	}
	stop = func() error { return errors.Join(server.Close(), os.RemoveAll(dir)) }
	return server.URI(), nil
}
