package rollover

import (
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"sync"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"
)

// A process renews its lease every beat, and loses it after leaseLasts without one.
const (
	beat       = 250 * time.Millisecond
	leaseLasts = 3 * time.Second
)

const stateID = "job"

// Progress is how far a run of the job has come.
type Progress struct {
	Step  string `bson:"step"`
	Done  int    `bson:"done"`
	Total int    `bson:"total"` // 0 if it is not known
}

// Status is the job's state across all nodes.
type Status struct {
	Running  bool     `bson:"running"`
	Progress Progress `bson:"progress"`
	Last     *Result  `bson:"last,omitempty"`
}

// held is true of the state document while a process has the lease, by the database's clock.
var held = bson.M{"$gt": bson.A{"$beat", bson.M{"$subtract": bson.A{"$$NOW", leaseLasts.Milliseconds()}}}}

// Status returns the job's state.
func (j *Job) Status(ctx context.Context) (status Status, err error) {
	err = j.state.FindOne(ctx, bson.M{"_id": stateID}, options.FindOne().SetProjection(bson.M{"running": held, "progress": 1, "last": 1})).Decode(&status)
	if errors.Is(err, mongo.ErrNoDocuments) {
		err = nil
	}
	return status, err
}

// lease keeps nodes from repeating one another's work, and shows its progress
// to all. Nothing goes wrong if two hold it at once.
type lease struct {
	job    *Job
	mine   bson.M
	last   *Result
	report func(Progress)
	stop   func()

	mu       sync.Mutex
	progress Progress
}

func (j *Job) takeLease(ctx context.Context, report func(Progress)) (*lease, error) {
	holder := rand.Text()
	t := &lease{job: j, mine: bson.M{"_id": stateID, "holder": holder}, report: report}
	if _, err := j.state.UpdateByID(ctx, stateID, bson.M{"$setOnInsert": bson.M{"holder": ""}}, options.UpdateOne().SetUpsert(true)); err != nil {
		return nil, err
	}
	tick := time.NewTicker(beat)
	defer tick.Stop()
	for {
		var status Status
		free := bson.M{"_id": stateID, "$expr": bson.M{"$not": held}}
		err := j.state.FindOneAndUpdate(ctx, free, bson.M{"$set": bson.M{"holder": holder}, "$currentDate": bson.M{"beat": true}}).Decode(&status)
		if err == nil {
			t.last = status.Last
			t.keep(ctx)
			return t, nil
		}
		if errors.Is(err, mongo.ErrNoDocuments) {
			status, err = j.Status(ctx)
		}
		if err != nil {
			return nil, err
		}
		t.set(status.Progress)
		<-tick.C
	}
}

// keep renews the lease until stop is called.
func (t *lease) keep(ctx context.Context) {
	ctx, cancel := context.WithCancel(ctx)
	var beating sync.WaitGroup
	t.stop = func() { cancel(); beating.Wait() }
	beating.Go(func() {
		for tick := time.Tick(beat); ; {
			select {
			case <-ctx.Done():
				return
			case <-tick:
			}
			t.mu.Lock()
			update := bson.M{"$set": bson.M{"progress": t.progress}, "$currentDate": bson.M{"beat": true}}
			t.mu.Unlock()
			_, _ = t.job.state.UpdateOne(ctx, t.mine, update) // a missed beat only lets another node help
		}
	})
}

func (t *lease) set(p Progress) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.progress = p; t.report != nil {
		t.report(p)
	}
}

// end records a result and gives up the lease, even if the run was interrupted.
func (t *lease) end(result Result) {
	t.stop()
	ctx, cancel := context.WithTimeout(context.Background(), leaseLasts)
	defer cancel()
	if _, err := t.job.state.UpdateOne(ctx, t.mine, bson.M{"$set": bson.M{"last": result}, "$unset": bson.M{"holder": 1, "beat": 1, "progress": 1}}); err != nil {
		slog.Warn("could not record the rollover's result", "error", err)
	}
}
