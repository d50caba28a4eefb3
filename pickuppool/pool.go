// Package pickuppool owns issued tickets: whether each is valid, and when and
// where it was printed. It finds them by their passenger's ID number, through
// a keyed hash of it, and archives them after the journey.
package pickuppool

import (
	"context"
	"slices"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"railpool/internal/commit"
	"railpool/internal/database"
	"railpool/internal/ticket"
	"railpool/internal/traveller"
)

// MaxFound is the most tickets that one look-up returns.
const MaxFound = 200

// Pool is the pickup pool's database.
type Pool struct{ tickets commit.Schema[Ticket] }

// Open returns the pool in PREFIX_pickuppool.
func Open(ctx context.Context, client *mongo.Client, prefix string) (*Pool, error) {
	db := client.Database(prefix + "_pickuppool")
	p := &Pool{commit.Schema[Ticket]{Live: db.Collection("tickets"), Archive: db.Collection("archive")}}
	layout := database.Layout{Shard: database.HashedID, Indexes: []mongo.IndexModel{database.Index("person", "issued"), database.Index("run")}}
	return p, database.EnsureAll(ctx, map[*mongo.Collection]database.Layout{p.tickets.Live: layout, p.tickets.Archive: layout})
}

// Ticket returns a live or archived ticket, or nil.
func (p *Pool) Ticket(ctx context.Context, id ticket.ID) (*Ticket, error) {
	return p.tickets.One(ctx, string(id))
}

// ToCollect returns a person's tickets that a kiosk can print, by departure.
func (p *Pool) ToCollect(ctx context.Context, person traveller.Person) ([]*Ticket, error) {
	tickets, err := newest(ctx, p.tickets.Live, bson.M{"person": person, "status": Valid, "collected": bson.M{"$ne": true}, "changing": nil})
	slices.SortFunc(tickets, func(a, b *Ticket) int { return a.Departs.Compare(b.Departs.Time) })
	return tickets, err
}

// History returns a person's tickets in any state, the live ones first and then the archive's, newest first.
func (p *Pool) History(ctx context.Context, person traveller.Person) ([]*Ticket, error) {
	live, err := newest(ctx, p.tickets.Live, bson.M{"person": person})
	if err != nil {
		return nil, err
	}
	archived, err := newest(ctx, p.tickets.Archive, bson.M{"person": person})
	return append(live, archived...)[:min(MaxFound, len(live)+len(archived))], err
}

func newest(ctx context.Context, coll *mongo.Collection, filter bson.M) ([]*Ticket, error) {
	return database.All[*Ticket](ctx, coll, filter, options.Find().SetSort(bson.M{"issued": -1}).SetLimit(MaxFound))
}

// Batch is the pool as one transaction sees it.
type Batch struct {
	tickets *commit.Table[ticket.ID, Ticket]
}

// Begin returns the pool's part of a transaction.
func (p *Pool) Begin(tx *commit.Tx) Batch { return Batch{commit.NewTable[ticket.ID](tx, &p.tickets)} }

// Want asks for a ticket to be loaded with the batch.
func (b Batch) Want(id ticket.ID) { b.tickets.Want(id) }

// Ticket returns a live or archived ticket, or nil.
func (b Batch) Ticket(id ticket.ID) *Ticket { return b.tickets.Get(id) }

// Issue stores a new, valid ticket.
func (b Batch) Issue(t *Ticket) {
	t.Status = Valid
	b.tickets.Create(t.ID, t)
}

// Update changes a ticket, if it was ever issued.
func (b Batch) Update(id ticket.ID, change func(*Ticket)) {
	if t := b.Ticket(id); t != nil {
		change(t)
		b.tickets.Put(id, t)
	}
}

// Archive moves a ticket to the archive, if it was ever issued.
func (b Batch) Archive(id ticket.ID) { b.tickets.Archive(id) }

// Erase deletes a ticket for good.
func (b Batch) Erase(id ticket.ID) { b.tickets.Delete(id) }
