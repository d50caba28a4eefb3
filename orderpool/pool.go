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
	"railpool/internal/store/folio"
)

// Pool is the order pool's database.
type Pool struct {
	db         *mongo.Database
	orders     commit.Schema[Order]
	buyers     commit.Schema[Buyer]
	answers    commit.Schema[Answer]
	addresses  commit.Schema[Address]
	strikes    commit.Schema[strikes]
	waiting    *mongo.Collection
	ledger     *mongo.Collection
	turnover   *mongo.Collection
	shifts     *mongo.Collection
	agencies   commit.Schema[Agency]
	credits    *mongo.Collection
	promotions commit.Schema[Promotion]
	receipts   folio.Book[Receipt]
	counters   commit.Schema[counter]
	sales      folio.Book[Sold]
	salesDays  *mongo.Collection
	issuer     func() Issuer
}

// Open returns the pool in PREFIX_orderpool. issuer says who gives its receipts now.
func Open(ctx context.Context, client *mongo.Client, prefix string, issuer func() Issuer) (*Pool, error) {
	db := client.Database(prefix + "_orderpool")
	p := &Pool{
		db:         db,
		orders:     commit.Schema[Order]{Live: db.Collection("orders"), Archive: db.Collection("archive"), Encode: encodeOrder},
		buyers:     commit.Schema[Buyer]{Live: db.Collection("buyers")},
		answers:    commit.Schema[Answer]{Live: db.Collection("receipts")},
		addresses:  commit.Schema[Address]{Live: db.Collection("addresses")},
		strikes:    commit.Schema[strikes]{Live: db.Collection("strikes")},
		waiting:    db.Collection("waiting"),
		ledger:     db.Collection("ledger"),
		turnover:   db.Collection("turnover"),
		shifts:     db.Collection("shifts"),
		agencies:   commit.Schema[Agency]{Live: db.Collection("agencies")},
		promotions: commit.Schema[Promotion]{Live: db.Collection("promotions")},
		credits:    db.Collection("credits"),
		receipts:   folio.Book[Receipt]{Pages: db.Collection("receiptbook"), Keys: receiptKeys},
		counters:   commit.Schema[counter]{Live: db.Collection("counters")},
		sales:      folio.Book[Sold]{Pages: db.Collection("sales")},
		salesDays:  db.Collection("salesdays"),
		issuer:     issuer,
	}
	owed := bson.M{"refunds.state": Owed}
	orders := database.Layout{Shard: database.HashedID, Indexes: []mongo.IndexModel{
		database.Index("next.task", "next.at"), database.Index("owner", "created"), database.Index("marks", "created"),
		partial(owed, "refunds.state", "_id"), partial(bson.M{"promotion": bson.M{"$exists": true}}, "promotion"),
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
		p.answers.Live: {Shard: database.HashedID, Indexes: []mongo.IndexModel{
			{Keys: bson.M{"stored": 1}, Options: options.Index().SetExpireAfterSeconds(int32(AnswerLife / time.Second))},
		}},
		p.waiting: {Indexes: []mongo.IndexModel{database.Index("queue", "need", "turn", "_id")}},
		p.ledger: {Indexes: []mongo.IndexModel{
			database.Index("at"), partial(bson.M{"till": bson.M{"$exists": true}}, "till", "shift"),
			partial(bson.M{"agency": bson.M{"$exists": true}}, "agency", "at", "_id"),
		}},
		p.agencies.Live:   {},
		p.promotions.Live: {},
		p.credits:         {Indexes: []mongo.IndexModel{database.Index("agency")}},
		p.receipts.Pages:  {Indexes: []mongo.IndexModel{folio.ByKey(), database.Index("first", "_id")}},
		p.counters.Live:   {},
		p.sales.Pages:     {},
		p.salesDays:       {Indexes: []mongo.IndexModel{database.Index("by", "at")}},
		p.turnover:        {Indexes: []mongo.IndexModel{database.Index("period")}},
		p.shifts:          {Indexes: []mongo.IndexModel{database.Index("closed", "_id"), database.Index("till", "closed", "_id")}},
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
	pool       *Pool
	tx         *commit.Tx
	orders     *commit.Table[ticket.OrderID, Order]
	buyers     *commit.Table[string, Buyer]
	answers    *commit.Table[string, Answer]
	addresses  *commit.Table[string, Address]
	strikes    *commit.Table[string, strikes]
	agencies   *commit.Table[string, Agency]
	counters   *commit.Table[string, counter]
	promotions *commit.Table[string, Promotion]
	now        time.Time
	turnover   map[Heading]Sums
	moved      map[string]Funds     // by agency: what its document does not yet count
	holdings   map[string]*holdings // by agency
	receipts   []Receipt
	numbered   bool
	sales      map[Split]Figures
	entries    map[string]*Turn // of the waitlist, changed and not yet written; nil for one that is gone
}

// Begin returns the pool's part of a transaction that began at a time.
func (p *Pool) Begin(tx *commit.Tx, now time.Time) *Batch {
	b := &Batch{
		pool: p, tx: tx, now: now, turnover: map[Heading]Sums{}, entries: map[string]*Turn{},
		moved: map[string]Funds{}, holdings: map[string]*holdings{}, sales: map[Split]Figures{},
	}
	tx.BeforeWrite(b.writeFunds) // it changes agencies, so it goes before their table
	b.orders, b.buyers = commit.NewTable[ticket.OrderID](tx, &p.orders), commit.NewTable[string](tx, &p.buyers)
	b.answers, b.addresses = commit.NewTable[string](tx, &p.answers), commit.NewTable[string](tx, &p.addresses)
	b.strikes, b.agencies = commit.NewTable[string](tx, &p.strikes), commit.NewTable[string](tx, &p.agencies)
	b.counters, b.promotions = commit.NewTable[string](tx, &p.counters), commit.NewTable[string](tx, &p.promotions)
	tx.BeforeWrite(b.writeEntries)
	tx.BeforeWrite(b.writeTurnover)
	tx.BeforeWrite(b.writeSales)
	tx.BeforeWrite(func() { p.receipts.Add(tx, now, b.receipts) })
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
func (b *Batch) Erase(o *Order) {
	b.use(o, 0, +1)
	b.orders.Delete(o.ID)
}
