// Package office is what spans the pools: one batch that sees them all, and the steps that every operation is
// made of, such as hold, issue and release. The operations themselves are at the desks, in the packages below it.
//
// A job checks everything before it makes the change that it was asked for, so a refusal leaves that undone.
// A refused job may still have served the waitlist, counted a clash, or ended an order that was outbid.
package office

import (
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"golang.org/x/sync/singleflight"

	"railpool/dictionary"
	"railpool/internal/kit/clock"
	"railpool/internal/kit/digest"
	"railpool/internal/outside/notice"
	"railpool/internal/people/account"
	"railpool/internal/people/traveller"
	"railpool/internal/rail/identity"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/pricing"
	"railpool/internal/rail/rules"
	"railpool/internal/store/commit"
	"railpool/internal/store/journal"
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
	Journal    *journal.Journal
	Outbox     *outbox.Outbox
	Notices    *notice.Notifier
	Rules      *rules.Rules
	Clock      clock.Clock // in the railway's zone
}

// Office runs the desks' jobs in the commit pipeline.
type Office struct {
	parts    Parts
	key      *digest.Key // the same on every node
	pipeline *commit.Pipeline[*Batch]
	placing  singleflight.Group // the keyed orders that are in the pipeline
}

// Open starts an Office and registers its task with the outbox.
func Open(client *mongo.Client, settings commit.Settings, parts Parts) (_ *Office, err error) {
	o := &Office{parts: parts, key: parts.Travellers.Key()}
	outbox.HandleUpTo(parts.Outbox, choreKind, 4, o.resume)
	o.pipeline, err = commit.Start(client, settings, o.begin)
	return o, err
}

// Sessions returns the IDs of the sessions in which the Office commits.
func (o *Office) Sessions() []bson.RawValue { return o.pipeline.Sessions() }

// Rules returns those by which the Office sells.
func (o *Office) Rules() *rules.Rules { return o.parts.Rules }

// Close stops the Office's pipeline.
func (o *Office) Close() { o.pipeline.Close() }

// Batch is all the pools as one transaction sees them.
type Batch struct {
	Tx      *commit.Tx
	Now     time.Time // in whole seconds, so that a limit of 07:30:00 includes all of that second
	Rules   *rules.Rules
	Seats   *seatpool.Batch
	Orders  *orderpool.Batch
	Tickets pickuppool.Batch

	parts    *Parts
	instant  time.Time
	prices   *pricing.List
	actor    journal.Actor // whose job is being decided
	deeds    []journal.Entry
	journeys traveller.Batch

	freed     []queue           // where places have come free for the waitlist
	served    map[queue]bool    // where nobody who is waiting fits
	recalls   []identity.Person // whose journeys may no longer stand in the waitlist's way
	effort    int               // how many more orders it may touch that no job names
	postponed map[chore]bool
}

func (o *Office) begin(tx *commit.Tx) *Batch {
	p, now := &o.parts, o.parts.Clock()
	b := &Batch{
		Tx: tx, Now: now.Truncate(time.Second), Rules: p.Rules, Seats: p.Seats.Begin(tx), Orders: p.Orders.Begin(tx, now), Tickets: p.Pickup.Begin(tx),
		parts: p, instant: now, prices: p.Remaining.Prices(), journeys: p.Travellers.Begin(tx), served: map[queue]bool{}, effort: batchEffort, postponed: map[chore]bool{},
	}
	tx.BeforeWrite(func() { p.Journal.Add(tx, now, b.deeds) })
	return b
}

// Dictionary returns the newest dictionary, or nil if there is none.
func (b *Batch) Dictionary() *dictionary.Dictionary { return b.parts.Remaining.Dictionary() }

// AddTask leaves work for after the commit.
func (b *Batch) AddTask(t outbox.Task) { b.parts.Outbox.Add(b.Tx, t) }

// RemoveTask takes back a task, if it is still there.
func (b *Batch) RemoveTask(id string) { b.parts.Outbox.Remove(b.Tx, id) }

// Terms returns the prices and fees that apply on a run, or in a currency if the run has been retired.
func (b *Batch) Terms(id inventory.RunID, currency string) pricing.Terms {
	if run := b.Seats.Run(id); run != nil {
		return pricing.On(b.Rules, run.Train)
	}
	return pricing.In(b.Rules, currency, dictionary.DefaultFareStep(currency))
}
