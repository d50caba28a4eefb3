package office

import (
	"context"
	"errors"

	"golang.org/x/sync/errgroup"

	"railpool/internal/store/commit"
	"railpool/internal/store/journal"
)

// Do runs one job. Whatever places it frees go to the waitlist before the next job sees them.
// A job that must wait for the waitlist goes to the back of its lane.
func Do[R any](ctx context.Context, o *Office, slot int, load func(*Batch), decide func(*Batch) (R, error)) (R, error) {
	for tries := 1; ; tries++ {
		result, err := commit.Do(ctx, o.pipeline, slot, load, func(b *Batch) (R, error) {
			b.actor = journal.ActorOf(ctx)
			result, err := decide(b)
			b.serveFreed()
			b.Seats.CatchUp()
			return result, err
		})
		if !errors.Is(err, errWaitlistFirst) || tries == maxTries {
			return result, err
		}
	}
}

// Rehearse shows what a job would do, and changes nothing. It does not serve the waitlist.
func Rehearse[R any](ctx context.Context, o *Office, decide func(*Batch) (R, error)) (R, error) {
	return commit.Rehearse(ctx, o.pipeline, decide)
}

// Apply is Do for a job that has no answer and is never refused.
func (o *Office) Apply(ctx context.Context, slot int, load, change func(*Batch)) error {
	_, err := Do(ctx, o, slot, load, func(b *Batch) (struct{}, error) {
		change(b)
		return struct{}{}, nil
	})
	return err
}

// bulkJobs is how many jobs a sweep has in the pipeline at once: enough to
// fill batches, and few enough to leave the queues to buyers.
const bulkJobs = 256

// Each calls job for all items, bulkJobs at a time. One failure does not stop the others; it returns the first.
func Each[T any](items []T, job func(T) error) error {
	var jobs errgroup.Group
	jobs.SetLimit(bulkJobs)
	for _, item := range items {
		jobs.Go(func() error { return job(item) })
	}
	return jobs.Wait()
}
