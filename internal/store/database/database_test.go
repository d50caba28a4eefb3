package database_test

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"
	"golang.org/x/sync/errgroup"

	"railpool/internal/store/database"
	"railpool/internal/store/mongod/mongodtest"
)

func TestMain(m *testing.M) { mongodtest.Main(m) }

const nodes = 6

func atOnce(do func(node int) error) error {
	var group errgroup.Group
	for node := range nodes {
		group.Go(func() error { return do(node) })
	}
	return group.Wait()
}

func TestConnectNeverPrintsThePassword(t *testing.T) {
	t.Parallel()
	nowhere := url.QueryEscape(filepath.Join(t.TempDir(), "absent.sock"))
	for _, uri := range []string{
		"mongodb://user:hunter2@" + nowhere,
		"mongodb://user:hunter2%zz@" + nowhere,
		"mongodb://user:hunter2/x@" + nowhere,
		"mongodb://user:x@hunter2@" + nowhere,
		"mongo://user:hunter2@" + nowhere,
	} {
		_, err := database.Connect(t.Context(), uri, "railpool")
		require.Error(t, err)
		require.NotContains(t, err.Error(), "hunter2")
		require.NotContains(t, err.Error(), "%zz")
	}
}

func TestTransientTellsOutagesFromMistakes(t *testing.T) {
	t.Parallel()
	_, err := database.Connect(t.Context(), "mongodb://"+url.QueryEscape(filepath.Join(t.TempDir(), "absent.sock")), "railpool")
	require.True(t, database.Transient(err), err)
	require.True(t, database.Transient(fmt.Errorf("sell: %w", mongo.CommandError{Code: 10107})))

	client, prefix := mongodtest.Client(t)
	_, duplicate := client.Database(prefix+"_a").Collection("c").InsertMany(t.Context(), []bson.M{{"_id": 1}, {"_id": 1}})
	require.Error(t, duplicate)
	for _, err := range []error{nil, duplicate, mongo.ErrNoDocuments, context.Canceled, errors.New("other")} {
		require.False(t, database.Transient(err), err)
	}
}

func TestOnlyRehearsalDatabasesAcceptAClock(t *testing.T) {
	ctx := t.Context()
	client, prefix := mongodtest.Client(t)
	require.NoError(t, atOnce(func(int) error { return database.Stamp(ctx, client, prefix, false) }))
	require.ErrorContains(t, database.Stamp(ctx, client, prefix, true), "clock")

	rehearsal := prefix + "_test"
	for _, clock := range []bool{true, false, true} {
		require.NoError(t, database.Stamp(ctx, client, rehearsal, clock))
	}
	names, err := database.Names(ctx, client, prefix)
	require.NoError(t, err)
	require.Equal(t, []string{prefix + "_system"}, names)
}

func TestANewerFormatIsRefused(t *testing.T) {
	client, prefix := mongodtest.Client(t)
	require.NoError(t, database.Stamp(t.Context(), client, prefix, false))
	_, err := database.FormatCollection(client, prefix).UpdateOne(t.Context(), bson.M{}, bson.M{"$inc": bson.M{"version": 1}})
	require.NoError(t, err)
	require.ErrorContains(t, database.Stamp(t.Context(), client, prefix, false), "newer railpool")
}

func TestNodesAgreeOnEachDatabasesSecret(t *testing.T) {
	client, prefix := mongodtest.Client(t)
	var secrets [nodes][]byte
	require.NoError(t, atOnce(func(node int) (err error) {
		secrets[node], err = database.Secret(t.Context(), client.Database(prefix+"_a"))
		return err
	}))
	require.Len(t, secrets[0], 32)
	for _, secret := range secrets {
		require.Equal(t, secrets[0], secret)
	}
	other, err := database.Secret(t.Context(), client.Database(prefix+"_b"))
	require.NoError(t, err)
	require.NotEqual(t, secrets[0], other)
}

func TestEnsureFromManyNodesAtOnce(t *testing.T) {
	ctx := t.Context()
	client, prefix := mongodtest.Client(t)
	sharded := client.Database("admin").RunCommand(ctx, bson.D{{Key: "isdbgrid", Value: 1}}).Err() == nil
	index := []mongo.IndexModel{{Keys: bson.M{"owner": 1}, Options: options.Index().SetName("owner")}}
	for name, layout := range map[string]database.Layout{
		"plain":  {Indexes: index},
		"ranged": {Indexes: index, Clustered: true, Shard: database.RangeByID},
		"hashed": {Indexes: index, Shard: database.HashedID},
		"both":   {Indexes: index, Clustered: true, Shard: database.HashedID},
	} {
		coll := client.Database(prefix + "_pool").Collection(name)
		require.NoError(t, atOnce(func(int) error { return database.Ensure(ctx, coll, layout) }), name)
		_, err := coll.InsertOne(ctx, bson.M{"_id": "a", "owner": 1})
		require.NoError(t, err)
		require.NoError(t, database.Ensure(ctx, coll, layout), name)

		require.NoError(t, coll.FindOne(ctx, bson.M{"owner": 1}, options.FindOne().SetHint("owner")).Err(), name)
		specs, err := coll.Database().ListCollectionSpecifications(ctx, bson.M{"name": name})
		require.NoError(t, err)
		require.Equal(t, layout.Clustered, !specs[0].Options.Lookup("clusteredIndex").IsZero(), name)
		if sharded {
			count, err := client.Database("config").Collection("collections").
				CountDocuments(ctx, bson.M{"_id": prefix + "_pool." + name, "unsplittable": bson.M{"$ne": true}})
			require.NoError(t, err)
			require.Equal(t, layout.Shard != database.Unsharded, count == 1, name)
		}
	}
}
