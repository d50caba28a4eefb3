// Package outbox keeps the work that a transaction leaves for later: refunds,
// notices and other calls to the outside. A task is written with the change
// that causes it, and kept until its handler succeeds on some node. It may be
// handled more than once, so handlers must be safe to repeat.
//
// A task's due time is also its claim: a node claims a task by moving that time
// past the handler's deadline. If the node dies, the task simply falls due again.
package outbox

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"railpool/internal/kit/clock"
	"railpool/internal/store/commit"
	"railpool/internal/store/database"
)

// Task is one piece of work.
type Task struct {
	ID      string    // unique by construction; it shows in logs
	Kind    string    // chooses the handler
	Payload any       // anything that encodes as BSON
	Due     time.Time // by the outbox's clock; zero means now
	Trouble error     // if set, the task is stuck from the start, and waits for the operator
}

// Outbox stores tasks and, while it runs, does them.
type Outbox struct {
	tasks *mongo.Collection
	now   clock.Clock

	// These are fixed before Run.
	workers     map[string]*worker // by kind
	discardable []string
}

// format is the version of the stored documents.
const format = 1

// stored is a task's document.
type stored[P any] struct {
	ID      string    `bson:"_id"`
	Format  int       `bson:"format"`
	Kind    string    `bson:"kind"`
	Payload P         `bson:"payload"`
	Since   time.Time `bson:"since"` // when it was first due
	// Due is absent after a permanent failure.
	Due      time.Time     `bson:"due,omitempty"`
	Claim    bson.ObjectID `bson:"claim,omitempty"`
	Awaited  time.Time     `bson:"awaited,omitempty"` // when its handler first returned Await
	Failures int           `bson:"failures,omitempty"`
	Error    string        `bson:"error,omitempty"`
	Stuck    bool          `bson:"stuck,omitempty"`
	Erase    time.Time     `bson:"erase,omitempty"` // when MongoDB deletes a discardable task, by the wall clock
}

var (
	dueKeys   = bson.D{{Key: "kind", Value: 1}, {Key: "due", Value: 1}}
	stuckKeys = bson.D{{Key: "stuck", Value: 1}, {Key: "_id", Value: 1}, {Key: "kind", Value: 1}}
)

// Open returns the outbox in the database PREFIX_outbox.
func Open(ctx context.Context, client *mongo.Client, prefix string, now clock.Clock) (*Outbox, error) {
	tasks := client.Database(prefix + "_outbox").Collection("tasks")
	err := database.Ensure(ctx, tasks, database.Layout{Indexes: []mongo.IndexModel{
		{Keys: dueKeys},
		{Keys: stuckKeys, Options: options.Index().SetPartialFilterExpression(bson.M{"stuck": true})},
		{Keys: bson.M{"erase": 1}, Options: options.Index().SetSparse(true).SetExpireAfterSeconds(0)},
	}})
	if err != nil {
		return nil, err
	}
	return &Outbox{tasks: tasks, now: now, workers: map[string]*worker{}, discardable: []string{}}, nil
}

// Add writes t in the caller's transaction.
func (o *Outbox) Add(tx *commit.Tx, t Task) {
	doc := o.document(t)
	tx.Insert(o.tasks, doc)
	if !doc.Due.After(o.now()) {
		tx.AfterCommit(func() { o.wake(t.Kind) })
	}
}

// Remove deletes a task in the caller's transaction, if it is still there.
func (o *Outbox) Remove(tx *commit.Tx, id string) {
	tx.Delete(o.tasks, id)
}

// Post writes t outside any transaction. If a task with its ID is waiting, that one stands.
func (o *Outbox) Post(ctx context.Context, t Task) error {
	if _, err := o.tasks.InsertOne(ctx, o.document(t)); err != nil && !mongo.IsDuplicateKeyError(err) {
		return fmt.Errorf("post a %s task: %w", t.Kind, err)
	}
	o.wake(t.Kind)
	return nil
}

// Purge deletes the tasks whose IDs begin with one of some texts.
func (o *Outbox) Purge(ctx context.Context, prefixes []string) error {
	for some := range slices.Chunk(prefixes, 500) {
		var patterns []bson.Regex
		for _, prefix := range some {
			patterns = append(patterns, bson.Regex{Pattern: "^" + regexp.QuoteMeta(prefix)})
		}
		if _, err := o.tasks.DeleteMany(ctx, bson.M{"_id": bson.M{"$in": patterns}}); err != nil {
			return fmt.Errorf("purge tasks: %w", err)
		}
	}
	return nil
}

func (o *Outbox) document(t Task) stored[any] {
	if t.Due.IsZero() {
		t.Due = o.now()
	}
	doc := stored[any]{ID: t.ID, Format: format, Kind: t.Kind, Payload: t.Payload, Since: t.Due, Due: t.Due}
	if t.Trouble != nil {
		doc.Due, doc.Stuck, doc.Error = time.Time{}, true, describe(t.Trouble)
	}
	return doc
}

func (o *Outbox) wake(kind string) {
	if w := o.workers[kind]; w != nil {
		select {
		case w.wake <- struct{}{}:
		default:
		}
	}
}
