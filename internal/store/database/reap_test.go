package database_test

import (
	"context"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"

	"railpool/internal/store/database"
	"railpool/internal/store/mongod/mongodtest"
)

func TestReapEndsOnlyThisSystemsIdleTransactions(t *testing.T) {
	t.Parallel()
	// Without the reaper, MongoDB itself ends the dead transaction after a minute.
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	var reaping sync.WaitGroup
	defer reaping.Wait()
	defer cancel()
	client, prefix := mongodtest.Client(t)
	runs := client.Database(prefix + "_seatpool").Collection("runs")
	_, err := runs.InsertMany(ctx, []bson.M{{"_id": "dead"}, {"_id": "busy"}, {"_id": "stranger"}})
	require.NoError(t, err)
	sell := bson.M{"$inc": bson.M{"version": 1}}

	// begin leaves a transaction open on a run, from a node of its own.
	begin := func(nodePrefix, run string) (work, commit func() error) {
		node, err := database.Connect(ctx, mongodtest.URI(t), nodePrefix)
		require.NoError(t, err)
		session, err := node.StartSession()
		require.NoError(t, err)
		t.Cleanup(func() {
			session.EndSession(context.Background())
			require.NoError(t, node.Disconnect(context.Background()))
		})
		require.NoError(t, session.StartTransaction())
		work = func() error {
			_, err := node.Database(runs.Database().Name()).Collection(runs.Name()).UpdateByID(mongo.NewSessionContext(ctx, session), run, sell)
			return err
		}
		require.NoError(t, work())
		return work, func() error { return session.CommitTransaction(ctx) }
	}
	_, commitStranger := begin(prefix+"_test", "stranger")
	workBusy, commitBusy := begin(prefix, "busy")
	_, commitDead := begin(prefix, "dead")
	reaping.Go(func() { database.Reap(ctx, client, prefix) })

	rival := make(chan error, 1)
	go func() {
		_, err := runs.UpdateByID(ctx, "dead", sell)
		rival <- err
	}()
	for len(rival) == 0 {
		require.NoError(t, workBusy())
		time.Sleep(100 * time.Millisecond)
	}
	require.NoError(t, <-rival)
	require.Error(t, commitDead())
	require.NoError(t, commitBusy())
	require.NoError(t, commitStranger())
}
