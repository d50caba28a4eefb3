package outbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"slices"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"railpool/internal/store/database"
)

const (
	firstPause   = time.Second
	longestPause = 5 * time.Minute
	// stuckAfter failures, some six minutes of them, a task is shown to the operator. It is still retried.
	stuckAfter = 10
	// keepDiscardable ends the life of a failing notice, and of the personal data in it.
	keepDiscardable = 30 * 24 * time.Hour
)

// claim takes up to limit due tasks, the oldest first, and reports whether more may be due.
func (o *Outbox) claim(ctx context.Context, kind string, limit int) (tasks []claimed, more bool, err error) {
	now := o.now()
	due := bson.M{"$lte": now}
	tasks, err = database.All[claimed](ctx, o.tasks, bson.M{"kind": kind, "due": due},
		options.Find().SetSort(bson.M{"due": 1}).SetLimit(int64(limit)).SetBatchSize(int32(limit)))
	if err != nil || len(tasks) == 0 {
		return nil, false, err
	}

	// A shutdown must not lose sight of tasks that the update did claim.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), storeTimeout)
	defer cancel()
	token := bson.NewObjectID()
	ids := make([]string, len(tasks))
	for i := range tasks {
		ids[i], tasks[i].Claim = tasks[i].ID, token
	}
	among := bson.M{"$in": ids}
	taken, err := o.tasks.UpdateMany(ctx, bson.M{"_id": among, "due": due},
		bson.M{"$set": bson.M{"claim": token, "due": now.Add(claimPeriod)}})
	if err != nil {
		return nil, false, fmt.Errorf("claim tasks: %w", err)
	}
	if int(taken.ModifiedCount) < len(ids) {
		tasks, err = database.All[claimed](ctx, o.tasks, bson.M{"_id": among, "claim": token}, options.Find())
	}
	return tasks, len(ids) == limit, err
}

// settle records finished tasks in one write. It touches only those whose claim
// still stands, so it is safe to repeat, and spares a new task with an old ID.
func (w *worker) settle(ctx context.Context, finished []result) error {
	if len(finished) == 0 {
		return nil
	}
	now := w.box.now()
	var writes []mongo.WriteModel
	done := map[bson.ObjectID][]string{}
	for _, r := range finished {
		if r.err == nil {
			done[r.task.Claim] = append(done[r.task.Claim], r.task.ID)
			continue
		}
		writes = append(writes, mongo.NewUpdateOneModel().
			SetFilter(bson.M{"_id": r.task.ID, "claim": r.task.Claim}).SetUpdate(w.reschedule(r, now)))
	}
	for token, ids := range done {
		writes = append(writes, mongo.NewDeleteManyModel().SetFilter(bson.M{"_id": bson.M{"$in": ids}, "claim": token}))
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), storeTimeout)
	defer cancel()
	if _, err := w.box.tasks.BulkWrite(ctx, writes, options.BulkWrite().SetOrdered(false)); err != nil {
		return fmt.Errorf("settle tasks: %w", err)
	}
	w.report(finished)
	return nil
}

// reschedule returns the update for a task that is not done.
func (w *worker) reschedule(r result, now time.Time) bson.M {
	unset := bson.M{"claim": ""}
	if wait, ok := errors.AsType[laterError](r.err); ok {
		awaited := cmp.Or(r.task.Awaited, now)
		set := bson.M{"due": now.Add(min(max(now.Sub(awaited)/4, wait.soonest), wait.latest))}
		if wait.soonest < wait.latest {
			set["awaited"] = awaited
		}
		return bson.M{"$set": set, "$unset": unset}
	}
	failures := r.task.Failures + 1
	set := bson.M{"failures": failures, "error": describe(r.err)}
	if r.task.Erase.IsZero() && slices.Contains(w.box.discardable, w.kind) {
		set["erase"] = time.Now().Add(keepDiscardable)
	}
	if IsPermanent(r.err) {
		set["stuck"], unset["due"] = true, ""
	} else {
		set["stuck"], set["due"] = r.task.Stuck || failures >= stuckAfter, now.Add(pause(failures))
	}
	return bson.M{"$set": set, "$unset": unset}
}

// pause doubles with each failure. Jitter spreads the tasks that failed together.
func pause(failures int) time.Duration {
	full := min(firstPause<<min(failures-1, 16), longestPause)
	return full/2 + rand.N(full/2)
}

// report logs one line for a round's failures, so that an outage does not flood the log.
func (w *worker) report(finished []result) {
	var last result
	failed := 0
	for _, r := range finished {
		if _, later := errors.AsType[laterError](r.err); r.err != nil && !later {
			last = r
			failed++
		}
	}
	if failed > 0 {
		slog.Warn("tasks failed", "kind", w.kind, "count", failed,
			"task", last.task.ID, "attempt", last.task.Failures+1, "error", describe(last.err))
	}
}
