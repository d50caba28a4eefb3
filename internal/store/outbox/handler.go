package outbox

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"regexp"
	"runtime/debug"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"
)

// Handle makes h the handler of a kind of task. Call it before Run and before any task is added.
//
// attempt is 1 plus the number of failures so far. h has 30 seconds. If it returns nil the
// task is deleted; after any error but Later, Await and Permanent it is called again after a
// growing pause. The error is logged and stored, so it should hold nothing personal.
func Handle[P any](o *Outbox, kind string, h func(ctx context.Context, attempt int, payload P) error) {
	HandleUpTo(o, kind, MaxConcurrency, h)
}

// HandleUpTo is Handle for at most limit calls at once on this node, instead of MaxConcurrency.
func HandleUpTo[P any](o *Outbox, kind string, limit int, h func(ctx context.Context, attempt int, payload P) error) {
	o.workers[kind] = newWorker(o, kind, limit, func(ctx context.Context, t claimed) (err error) {
		defer func() {
			if cause := recover(); cause != nil {
				slog.Error("a task's handler panicked", "kind", kind, "task", t.ID, "stack", string(debug.Stack()))
				err = fmt.Errorf("panic: %v", cause)
			}
		}()
		if t.Format > format {
			return fmt.Errorf("the task has format %d, and this program reads up to %d", t.Format, format)
		}
		var payload P
		if err := t.Payload.Unmarshal(&payload); err != nil {
			return Permanent(fmt.Errorf("decode the task: %w", err))
		}
		return h(ctx, t.Failures+1, payload)
	})
}

// claimed is a task that this node is doing.
type claimed = stored[bson.RawValue]

// Later is what a handler returns to be called again after d, without having failed.
func Later(d time.Duration) error { return laterError{d, d} }

// Await is Later for work that somebody else has taken on. The pause is a quarter of the time since the task
// first returned Await, within bounds, so the time for which it lay undone before that does not count.
func Await(soonest, latest time.Duration) error { return laterError{soonest, latest} }

type laterError struct{ soonest, latest time.Duration }

func (e laterError) Error() string { return "again in " + e.soonest.String() + " at the soonest" }

// Permanent marks an error that retrying cannot cure. The task is stuck until an operator retries or discards it.
func Permanent(err error) error { return permanentError{err} }

type permanentError struct{ error }

func (e permanentError) Unwrap() error { return e.error }

// IsPermanent reports whether err was marked by Permanent.
func IsPermanent(err error) bool {
	_, ok := errors.AsType[permanentError](err)
	return ok
}

// personal matches what other people's servers like to quote back: mail
// addresses, and runs of digits long enough to be a phone or an ID number.
var personal = regexp.MustCompile(`[^\s<>"(]+@[^\s<>")]+|\b\d{8,}[Xx]?\b`)

// describe returns an error's text as it may be stored and logged.
func describe(err error) string {
	return fmt.Sprintf("%.300s", personal.ReplaceAllString(err.Error(), "…"))
}
