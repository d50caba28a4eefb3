// Package booking is every operation that spans pools, one to a file. Each is
// a job in the commit pipeline, built on three primitives: hold, issue and
// release. A job checks everything before it changes what it was asked to.
package booking

import (
	"context"
	"errors"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/singleflight"

	"railpool/dictionary"
	"railpool/internal/kit/clock"
	"railpool/internal/kit/digest"
	"railpool/internal/outside/notice"
	"railpool/internal/outside/payment"
	"railpool/internal/people/account"
	"railpool/internal/people/traveller"
	"railpool/internal/rail/identity"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/pricing"
	"railpool/internal/rail/rules"
	"railpool/internal/store/commit"
	"railpool/internal/store/outbox"
	"railpool/orderpool"
	"railpool/pickuppool"
	"railpool/remainpool"
	"railpool/seatpool"
)

// Parts is what an Office works with.
type Parts struct {
	Seats      *seatpool.Pool
	Remaining  *remainpool.Pool
	Orders     *orderpool.Pool
	Pickup     *pickuppool.Pool
	Travellers *traveller.Registry
	Accounts   *account.Store
	Outbox     *outbox.Outbox
	Notices    *notice.Notifier
	Gateways   map[string]payment.Gateway // by method

	Rules     *rules.Rules
	Clock     clock.Clock // in the railway's zone
	Key       *digest.Key // the same on every node
	PublicURL string
}

// Office is the booking office: it sells, changes and refunds tickets.
type Office struct {
	Parts
	pipeline *commit.Pipeline[*batch]
	placing  singleflight.Group // the keyed orders that are in the pipeline
}

// Open starts an Office and registers its tasks with the outbox.
func Open(client *mongo.Client, settings commit.Settings, parts Parts) (_ *Office, err error) {
	o := &Office{Parts: parts}
	if o.pipeline, err = commit.Start(client, settings, o.begin); err != nil {
		return nil, err
	}
	for method := range o.Gateways {
		outbox.Handle(o.Outbox, watchKind+method, o.watchPayment)
		outbox.Handle(o.Outbox, RefundKind+method, o.sendRefund)
	}
	outbox.HandleUpTo(o.Outbox, choreKind, 4, o.resume)
	outbox.HandleUpTo(o.Outbox, followKind, 1, func(ctx context.Context, _ int, task followTask) error {
		_, err := o.follow(ctx, task.Run)
		return err
	})
	return o, nil
}

// terms returns the prices and fees that apply on a run, or in a currency if the run has been retired.
func (b *batch) terms(id inventory.RunID, currency string) pricing.Terms {
	step := dictionary.DefaultFareStep(currency)
	if run := b.seats.Run(id); run != nil {
		currency, step = run.Train.Money()
	}
	return pricing.In(b.Rules, currency, step)
}

// Sessions returns the IDs of the sessions in which the Office commits.
func (o *Office) Sessions() []bson.RawValue { return o.pipeline.Sessions() }

// Close stops the Office's pipeline.
func (o *Office) Close() { o.pipeline.Close() }

// batch is all the pools as one transaction sees them.
type batch struct {
	*Office
	tx       *commit.Tx
	now      time.Time // in whole seconds, so that a limit of 07:30:00 includes all of that second
	instant  time.Time
	seats    *seatpool.Batch
	orders   *orderpool.Batch
	tickets  pickuppool.Batch
	journeys traveller.Batch

	freed     []queue           // where places have come free for the waitlist
	served    map[queue]bool    // where nobody who is waiting fits
	recalls   []identity.Person // whose journeys may no longer stand in the waitlist's way
	effort    int               // how many more orders it may touch that no job names
	postponed map[chore]bool
}

func (o *Office) begin(tx *commit.Tx) *batch {
	now := o.Clock()
	return &batch{
		Office: o, tx: tx, now: now.Truncate(time.Second), instant: now, served: map[queue]bool{}, effort: batchEffort, postponed: map[chore]bool{},
		seats: o.Seats.Begin(tx), orders: o.Orders.Begin(tx), tickets: o.Pickup.Begin(tx), journeys: o.Travellers.Begin(tx),
	}
}

// do runs one job. Whatever places it frees go to the waitlist before the next job sees them.
// A job that must wait for the waitlist goes to the back of its lane.
func do[R any](ctx context.Context, o *Office, slot int, load func(*batch), decide func(*batch) (R, error)) (R, error) {
	for tries := 1; ; tries++ {
		result, err := commit.Do(ctx, o.pipeline, slot, load, func(b *batch) (R, error) {
			result, err := decide(b)
			b.serveFreed()
			b.seats.CatchUp()
			return result, err
		})
		if !errors.Is(err, errWaitlistFirst) || tries == maxTries {
			return result, err
		}
	}
}

// apply is do for a job that has no answer and is never refused.
func (o *Office) apply(ctx context.Context, slot int, load, change func(*batch)) error {
	_, err := do(ctx, o, slot, load, func(b *batch) (struct{}, error) {
		change(b)
		return struct{}{}, nil
	})
	return err
}

// bulkJobs is how many jobs a sweep has in the pipeline at once: enough to
// fill batches, and few enough to leave the queues to buyers.
const bulkJobs = 256

// each calls job for all items, bulkJobs at a time. One failure does not stop the others; it returns the first.
func each[T any](items []T, job func(T) error) error {
	var jobs errgroup.Group
	jobs.SetLimit(bulkJobs)
	for _, item := range items {
		jobs.Go(func() error { return job(item) })
	}
	return jobs.Wait()
}
