package database_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
	"go.mongodb.org/mongo-driver/v2/bson"

	"railpool/internal/store/database"
	"railpool/internal/store/mongod/mongodtest"
)

func TestStorageOptionsAreUsedOnlyWhereTheyAreAllowed(t *testing.T) {
	client, prefix := mongodtest.Client(t)
	db := client.Database(prefix + "_a")
	layout := database.Layout{Clustered: true, SmallPages: true}
	ensure := func(name string, refusals, code int) error {
		require.NoError(t, client.Database("admin").RunCommand(t.Context(), bson.D{
			{Key: "configureFailPoint", Value: "failCommand"}, {Key: "mode", Value: bson.M{"times": refusals}},
			{Key: "data", Value: bson.M{
				"failCommands": bson.A{"create"}, "errorCode": code, "appName": fmt.Sprintf("railpool/%s/%d", prefix, database.FormatVersion),
			}},
		}).Err())
		return database.Ensure(t.Context(), db.Collection(name), layout)
	}
	optionsOf := func(name string) string {
		specifications, err := db.ListCollectionSpecifications(t.Context(), bson.M{"name": name})
		require.NoError(t, err)
		require.Len(t, specifications, 1)
		return specifications[0].Options.String()
	}
	const atlasError, notPrimary = 8000, 10107

	require.NoError(t, database.Ensure(t.Context(), db.Collection("own"), layout))
	require.Contains(t, optionsOf("own"), "storageEngine")

	for range 2 { // the second start finds the collection there
		require.NoError(t, ensure("hosted", 1, atlasError))
		require.Contains(t, optionsOf("hosted"), "clusteredIndex")
		require.NotContains(t, optionsOf("hosted"), "storageEngine")
	}

	require.Error(t, ensure("refused", 2, atlasError))
	require.True(t, database.Transient(ensure("later", 1, notPrimary)), "an outage is no reason to do without the options")
}
