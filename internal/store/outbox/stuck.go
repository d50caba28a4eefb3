package outbox

import (
	"context"
	"fmt"
	"regexp"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"railpool/internal/kit/fault"
	"railpool/internal/store/commit"
	"railpool/internal/store/database"
)

// Trouble says how a task has been failing.
type Trouble struct {
	ID        string    `bson:"_id"`
	Kind      string    `bson:"kind"`
	Attempts  int       `bson:"failures"`
	LastError string    `bson:"error"`
	Since     time.Time `bson:"since"` // when it was first due
	Next      time.Time `bson:"due"`   // zero if it waits for the operator
}

// StuckTask is a task that failed permanently or many times.
type StuckTask[P any] struct {
	Trouble `bson:",inline"`
	Payload P `bson:"payload"`
}

// Stuck returns a page of the stuck tasks whose kind begins with prefix, and the cursor of the next page or "".
func Stuck[P any](ctx context.Context, o *Outbox, prefix, cursor string, limit int) ([]StuckTask[P], string, error) {
	filter := bson.M{"stuck": true, "_id": bson.M{"$gt": cursor}, "kind": bson.Regex{Pattern: "^" + regexp.QuoteMeta(prefix)}}
	tasks, err := database.All[StuckTask[P]](ctx, o.tasks, filter, options.Find().SetHint(stuckKeys).SetSort(bson.M{"_id": 1}).SetLimit(int64(limit+1)))
	if len(tasks) <= limit {
		return tasks, "", err
	}
	return tasks[:limit], tasks[limit-1].ID, err
}

// Retry makes a stuck task due now. It stays on the list until it succeeds.
func (o *Outbox) Retry(ctx context.Context, id string) error {
	updated, err := o.tasks.UpdateOne(ctx, bson.M{"_id": id, "stuck": true}, bson.M{"$min": bson.M{"due": o.now()}})
	if err != nil {
		return fmt.Errorf("retry a task: %w", err)
	}
	if updated.MatchedCount == 0 {
		return fault.New(fault.NotFound, "no stuck task has that ID").Because(fault.NotStuck)
	}
	return nil
}

// parked selects a task if it has failed permanently and waits for the operator.
func parked(id string) bson.M { return bson.M{"_id": id, "stuck": true, "due": nil} }

// Parked reports whether Withdraw would find a task now.
func (o *Outbox) Parked(ctx context.Context, id string) (bool, error) {
	n, err := o.tasks.CountDocuments(ctx, parked(id))
	return n == 1, err
}

// Withdraw deletes, in the caller's transaction, a task that has failed permanently and
// waits for the operator. It reports whether there was one. A rival Retry conflicts with it.
func (o *Outbox) Withdraw(tx *commit.Tx, id string) bool {
	deleted, err := o.tasks.DeleteOne(tx.Context(), parked(id))
	tx.Must(err)
	return deleted.DeletedCount == 1
}

// AllowDiscard lets the operator give up on stuck tasks of a kind, and erases them 30 days
// after their first failure. Call it before Run. No other kind can be discarded, so a slip
// of the hand cannot lose a refund.
func (o *Outbox) AllowDiscard(kind string) { o.discardable = append(o.discardable, kind) }

// Discard deletes a stuck task of a kind that allows it.
func (o *Outbox) Discard(ctx context.Context, id string) error {
	deleted, err := o.tasks.DeleteOne(ctx, bson.M{"_id": id, "stuck": true, "kind": bson.M{"$in": o.discardable}})
	if err != nil {
		return fmt.Errorf("discard a task: %w", err)
	}
	if deleted.DeletedCount == 0 {
		return fault.New(fault.NotFound, "no stuck task that may be discarded has that ID").Because(fault.NotStuck)
	}
	return nil
}

// Count is the backlog of one kind of task.
type Count struct {
	Waiting int64 // every task not yet done
	Due     int64 // those that could start now
	Stuck   int64
}

// Backlog counts the tasks of each kind that has a handler.
func (o *Outbox) Backlog(ctx context.Context) (map[string]Count, error) {
	backlog := map[string]Count{}
	for kind := range o.workers {
		var c Count
		for _, q := range []struct {
			into   *int64
			filter bson.M
			index  bson.D
		}{
			{&c.Waiting, bson.M{"kind": kind}, dueKeys},
			{&c.Due, bson.M{"kind": kind, "due": bson.M{"$lte": o.now()}}, dueKeys},
			{&c.Stuck, bson.M{"kind": kind, "stuck": true}, stuckKeys},
		} {
			n, err := o.tasks.CountDocuments(ctx, q.filter, options.Count().SetHint(q.index))
			if err != nil {
				return nil, fmt.Errorf("count %s tasks: %w", kind, err)
			}
			*q.into = n
		}
		backlog[kind] = c
	}
	return backlog, nil
}
