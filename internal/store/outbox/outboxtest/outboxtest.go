// Package outboxtest gives a test an outbox on a real MongoDB, with a clock that stands still until it is moved.
package outboxtest

import (
	"context"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"go.mongodb.org/mongo-driver/v2/mongo"

	"railpool/internal/store/commit"
	"railpool/internal/store/mongod/mongodtest"
	"railpool/internal/store/outbox"
)

// Rig is an outbox and what surrounds it.
type Rig struct {
	*outbox.Outbox
	Client *mongo.Client
	Prefix string

	t       testing.TB
	elapsed atomic.Int64
}

// New returns an empty outbox that is not yet running.
func New(t testing.TB) *Rig {
	r := &Rig{t: t}
	r.Client, r.Prefix = mongodtest.Client(t)
	r.Outbox = r.Node()
	return r
}

// Node opens the same outbox as another node would.
func (r *Rig) Node() *outbox.Outbox {
	node, err := outbox.Open(r.t.Context(), r.Client, r.Prefix, r.Now)
	require.NoError(r.t, err)
	return node
}

// Now reads the clock.
func (r *Rig) Now() time.Time {
	return time.Date(2027, 3, 20, 0, 0, 0, 0, time.UTC).Add(time.Duration(r.elapsed.Load()))
}

// Advance moves the clock.
func (r *Rig) Advance(d time.Duration) { r.elapsed.Add(int64(d)) }

// Start runs a node until stop is called or the test ends.
func (r *Rig) Start(node *outbox.Outbox) (stop func()) {
	ctx, cancel := context.WithCancel(r.t.Context())
	var running sync.WaitGroup
	running.Go(func() { node.Run(ctx) })
	stop = func() { cancel(); running.Wait() }
	r.t.Cleanup(stop)
	return stop
}

// Commit runs write in a transaction.
func (r *Rig) Commit(write func(*commit.Tx)) error {
	pipeline, err := commit.Start(r.Client, commit.DefaultSettings(), func(tx *commit.Tx) *commit.Tx { return tx })
	if err != nil {
		return err
	}
	defer pipeline.Close()
	_, err = commit.Do(r.t.Context(), pipeline, 0, func(*commit.Tx) {}, func(tx *commit.Tx) (bool, error) {
		write(tx)
		return true, nil
	})
	return err
}

// Await waits for a condition.
func (r *Rig) Await(condition func() bool) {
	r.t.Helper()
	require.Eventually(r.t, condition, time.Minute, 10*time.Millisecond)
}

// AwaitBacklog waits until a kind's backlog is as given.
func (r *Rig) AwaitBacklog(kind string, want outbox.Count) {
	r.t.Helper()
	r.Await(func() bool {
		backlog, err := r.Backlog(r.t.Context())
		got, known := backlog[kind]
		return err == nil && known && got == want
	})
}

// AwaitError waits until a task has failed, and returns the stored error.
func (r *Rig) AwaitError(id string) string {
	r.t.Helper()
	var task struct{ Error string }
	r.Await(func() bool {
		return r.Tasks().FindOne(r.t.Context(), map[string]string{"_id": id}).Decode(&task) == nil && task.Error != ""
	})
	return task.Error
}

// Tasks returns the collection behind the outbox.
func (r *Rig) Tasks() *mongo.Collection {
	return r.Client.Database(r.Prefix + "_outbox").Collection("tasks")
}
