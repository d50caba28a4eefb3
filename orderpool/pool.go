// Package orderpool owns orders and their states, the money on each, the
// waitlist, and the ledger. An order is kept after it ends, first live and
// then in the archive, so that a retry or a late payment always finds it.
package orderpool

import (
	"context"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"railpool/internal/rail/ticket"
	"railpool/internal/store/commit"
	"railpool/internal/store/database"
)

// Pool is the order pool's database.
type Pool struct {
	db        *mongo.Database
	orders    commit.Schema[Order]
	buyers    commit.Schema[Buyer]
	receipts  commit.Schema[Receipt]
	addresses commit.Schema[Address]
	strikes   commit.Schema[strikes]
	waiting   *mongo.Collection
	ledger    *mongo.Collection
	turnover  *mongo.Collection
	shifts    *mongo.Collection
}

// Open returns the pool in PREFIX_orderpool.
func Open(ctx context.Context, client *mongo.Client, prefix string) (*Pool, error) {
	db := client.Database(prefix + "_orderpool")
	p := &Pool{
		db:        db,
		orders:    commit.Schema[Order]{Live: db.Collection("orders"), Archive: db.Collection("archive"), Encode: encodeOrder},
		buyers:    commit.Schema[Buyer]{Live: db.Collection("buyers")},
		receipts:  commit.Schema[Receipt]{Live: db.Collection("receipts")},
		addresses: commit.Schema[Address]{Live: db.Collection("addresses")},
		strikes:   commit.Schema[strikes]{Live: db.Collection("strikes")},
		waiting:   db.Collection("waiting"),
		ledger:    db.Collection("ledger"),
		turnover:  db.Collection("turnover"),
		shifts:    db.Collection("shifts"),
	}
	owed := bson.M{"refunds.state": Owed}
	orders := database.Layout{Shard: database.HashedID, Indexes: []mongo.IndexModel{
		database.Index("next.task", "next.at"), database.Index("owner", "created"),
		partial(owed, "refunds.state", "_id"), partial(owed, "tickets.person"), partial(owed, "wait.passengers.id_number"),
	}}
	fleeting := database.Layout{Shard: database.HashedID, Indexes: []mongo.IndexModel{
		{Keys: bson.M{"forget": 1}, Options: options.Index().SetSparse(true).SetExpireAfterSeconds(0)},
	}}
	return p, database.EnsureAll(ctx, map[*mongo.Collection]database.Layout{
		p.orders.Live:    orders,
		p.orders.Archive: orders,
		p.buyers.Live:    fleeting,
		p.addresses.Live: fleeting,
		p.strikes.Live:   fleeting,
		p.receipts.Live: {Shard: database.HashedID, Indexes: []mongo.IndexModel{
			{Keys: bson.M{"stored": 1}, Options: options.Index().SetExpireAfterSeconds(int32(ReceiptLife / time.Second))},
		}},
		p.waiting:  {Indexes: []mongo.IndexModel{database.Index("queue", "need", "turn", "_id")}},
		p.ledger:   {Indexes: []mongo.IndexModel{database.Index("at"), partial(bson.M{"till": bson.M{"$exists": true}}, "till", "shift")}},
		p.turnover: {Indexes: []mongo.IndexModel{database.Index("period")}},
		p.shifts:   {Indexes: []mongo.IndexModel{database.Index("closed", "_id"), database.Index("till", "closed", "_id")}},
	})
}

// partial returns an index of only the documents that match a filter, so that an online sale does not pay for it.
func partial(filter bson.M, fields ...string) mongo.IndexModel {
	index := database.Index(fields...)
	index.Options = options.Index().SetPartialFilterExpression(filter)
	return index
}

// Batch is the pool as one transaction sees it.
type Batch struct {
	pool      *Pool
	tx        *commit.Tx
	orders    *commit.Table[ticket.OrderID, Order]
	buyers    *commit.Table[string, Buyer]
	receipts  *commit.Table[string, Receipt]
	addresses *commit.Table[string, Address]
	strikes   *commit.Table[string, strikes]
	turnover  map[Heading]Sums
	entries   map[string]*Turn // of the waitlist, changed and not yet written; nil for one that is gone
}

// Begin returns the pool's part of a transaction.
func (p *Pool) Begin(tx *commit.Tx) *Batch {
	b := &Batch{
		pool: p, tx: tx, turnover: map[Heading]Sums{}, orders: commit.NewTable[ticket.OrderID](tx, &p.orders),
		buyers: commit.NewTable[string](tx, &p.buyers), receipts: commit.NewTable[string](tx, &p.receipts),
		addresses: commit.NewTable[string](tx, &p.addresses), strikes: commit.NewTable[string](tx, &p.strikes), entries: map[string]*Turn{},
	}
	tx.BeforeWrite(b.writeEntries)
	tx.BeforeWrite(b.writeTurnover)
	return b
}

// Want asks for an order to be loaded with the batch, and returns it if it has been.
func (b *Batch) Want(id ticket.OrderID) *Order { return b.orders.Want(id) }

// Order returns a live or archived order, or nil.
func (b *Batch) Order(id ticket.OrderID) *Order { return b.orders.Get(id) }

// Save has an order written as it stands at the end of the batch.
func (b *Batch) Save(o *Order) { b.orders.Put(o.ID, o) }

// Archive moves an order to the archive. A change accounts for money that left
// another order, so its retention begins no sooner than that one's can.
func (b *Batch) Archive(o *Order, now time.Time) {
	o.Archived = now
	if o.Kind == Change && o.Status == Paid {
		if was := b.Order(o.Tickets[0].Replaces.Order()); was != nil && was.TravelEnds().After(now) {
			o.Archived = was.TravelEnds()
		}
	}
	b.orders.Archive(o.ID)
}

// Erase deletes an order for good.
func (b *Batch) Erase(o *Order) { b.orders.Delete(o.ID) }
