package robust

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"go.mongodb.org/mongo-driver/v2/bson"

	"railpool/internal/e2e/railway"
	"railpool/internal/store/database"
)

// scans returns how often each collection has been read from end to end. Seats
// are left out: they are clustered, so MongoDB counts a read of one run's as a scan.
func scans(t *testing.T, r *railway.Railway) map[string]int {
	counts := map[string]int{}
	databases, err := database.Names(t.Context(), r.Mongo, r.Prefix)
	require.NoError(t, err)
	for _, db := range databases {
		names, err := r.Mongo.Database(db).ListCollectionNames(t.Context(), bson.M{})
		require.NoError(t, err)
		for _, name := range names {
			cursor, err := r.Mongo.Database(db).Collection(name).Aggregate(t.Context(), []bson.M{
				{"$collStats": bson.M{"queryExecStats": bson.M{}}}, {"$replaceWith": "$queryExecStats.collectionScans"},
			})
			require.NoError(t, err)
			var shards []struct{ Total int }
			require.NoError(t, cursor.All(t.Context(), &shards))
			for _, shard := range shards {
				if shard.Total > 0 && !strings.HasPrefix(name, "seats_") {
					counts[strings.TrimPrefix(db, r.Prefix+"_")+"."+name] += shard.Total
				}
			}
		}
	}
	return counts
}
