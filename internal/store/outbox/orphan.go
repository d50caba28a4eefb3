package outbox

import (
	"context"
	"log/slog"
	"maps"
	"slices"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"
)

const (
	orphansEvery = time.Minute
	// orphanAfter leaves time for another node, with other settings, to take the task.
	orphanAfter = 10 * time.Minute
)

// watchOrphans shows the operator the tasks that no node takes, such as refunds
// through a gateway that has been switched off. They stay due, for when it is back.
func (o *Outbox) watchOrphans(ctx context.Context) {
	handled := slices.AppendSeq([]string{}, maps.Keys(o.workers))
	for ; ctx.Err() == nil; sleep(ctx, orphansEvery) {
		marked, err := o.tasks.UpdateMany(ctx,
			bson.M{"kind": bson.M{"$nin": handled}, "due": bson.M{"$lte": o.now().Add(-orphanAfter)}, "stuck": bson.M{"$ne": true}},
			bson.A{bson.M{"$set": bson.M{
				"stuck": true, "error": "its gateway or channel is not in the settings",
				"erase": bson.M{"$cond": bson.A{bson.M{"$in": bson.A{"$kind", o.discardable}}, time.Now().Add(keepDiscardable), "$$REMOVE"}},
			}}})
		if err == nil && marked.ModifiedCount > 0 {
			slog.Warn("tasks are waiting for a gateway or channel that is not in the settings", "count", marked.ModifiedCount)
		}
	}
}
