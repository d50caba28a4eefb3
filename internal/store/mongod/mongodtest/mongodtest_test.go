package mongodtest_test

import (
	"testing"

	"github.com/stretchr/testify/require"
	"go.mongodb.org/mongo-driver/v2/bson"

	"railpool/internal/store/mongod/mongodtest"
)

func TestMain(m *testing.M) { mongodtest.Main(m) }

func TestDatabasesEndWithTheirTest(t *testing.T) {
	var name string
	t.Run("writer", func(t *testing.T) {
		client, prefix := mongodtest.Client(t)
		name = prefix + "_seatpool"
		_, err := client.Database(name).Collection("seats").InsertOne(t.Context(), bson.M{})
		require.NoError(t, err)
	})
	client, _ := mongodtest.Client(t)
	names, err := client.ListDatabaseNames(t.Context(), bson.M{})
	require.NoError(t, err)
	require.NotContains(t, names, name)
}
