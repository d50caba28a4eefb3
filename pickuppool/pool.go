// Package pickuppool owns issued tickets: whether each is valid, and when and where it was
// printed, boarded and left its last station. It finds them by their passenger's ID number, through
// a keyed hash of it, and archives them after the journey.
package pickuppool

import (
	"context"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"

	"railpool/internal/kit/moves"
	"railpool/internal/rail/ticket"
	"railpool/internal/store/commit"
	"railpool/internal/store/database"
)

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

// Tickets returns those of some tickets that have been issued, live or archived.
func (p *Pool) Tickets(ctx context.Context, ids []ticket.ID) (map[ticket.ID]*Ticket, error) {
	tickets := map[ticket.ID]*Ticket{}
	for _, coll := range []*mongo.Collection{p.tickets.Live, p.tickets.Archive} {
		if len(tickets) == len(ids) {
			break
		}
		found, err := database.All[*Ticket](ctx, coll, bson.M{"_id": bson.M{"$in": ids}})
		if err != nil {
			return nil, err
		}
		for _, t := range found {
			tickets[t.ID] = t
		}
	}
	return tickets, nil
}

// Batch is the pool as one transaction sees it.
type Batch struct {
	tx      *commit.Tx
	tickets *commit.Table[ticket.ID, Ticket]
}

// Begin returns the pool's part of a transaction.
func (p *Pool) Begin(tx *commit.Tx) Batch {
	return Batch{tx, commit.NewTable[ticket.ID](tx, &p.tickets)}
}

// Want asks for a ticket to be loaded with the batch, and returns it if it has been.
func (b Batch) Want(id ticket.ID) *Ticket { return b.tickets.Want(id) }

// Ticket returns a live or archived ticket, or nil.
func (b Batch) Ticket(id ticket.ID) *Ticket { return b.tickets.Get(id) }

// Issue stores a new, valid ticket.
func (b Batch) Issue(t *Ticket) {
	t.Status = Valid
	b.tickets.Create(t.ID, t)
}

// ticketMoves are the legal changes of a ticket's status.
var ticketMoves = moves.Table[Status]{Valid: {Refunded, Changed}}

// End marks a valid ticket as refunded or changed.
func (b Batch) End(id ticket.ID, status Status) {
	b.update(id, func(t *Ticket) {
		b.tx.Must(ticketMoves.Move(&t.Status, status))
		t.Changing = ""
	})
}

// AwaitChange names the unpaid change that is to replace a ticket, or with "" none.
func (b Batch) AwaitChange(id ticket.ID, change ticket.OrderID) {
	b.update(id, func(t *Ticket) { t.Changing = change })
}

// Restate gives a ticket the details that its order now has. On another run, it has not been boarded.
func (b Batch) Restate(id ticket.ID, details ticket.Details) {
	b.update(id, func(t *Ticket) {
		for t.Run != details.Run && t.LastScan() != nil {
			t.unscan("rebooking")
		}
		t.Details = details
	})
}

// update changes a ticket, if it was ever issued.
func (b Batch) update(id ticket.ID, change func(*Ticket)) {
	if t := b.Ticket(id); t != nil {
		change(t)
		b.tickets.Put(id, t)
	}
}

// Archive moves a ticket to the archive, if it was ever issued.
func (b Batch) Archive(id ticket.ID) { b.tickets.Archive(id) }

// Erase deletes a ticket for good.
func (b Batch) Erase(id ticket.ID) { b.tickets.Delete(id) }
