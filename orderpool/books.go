package orderpool

import (
	"cmp"
	"context"
	"slices"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"railpool/internal/database"
)

// EnsureBooks creates what the lists of shifts and of money owed need.
func (p *Pool) EnsureBooks(ctx context.Context) error {
	// Only an order that is owed something has an entry in this index.
	owed := database.Index("refunds.state", "_id")
	owed.Options = options.Index().SetPartialFilterExpression(bson.M{"refunds.state": Owed})
	return database.EnsureAll(ctx, map[*mongo.Collection]database.Layout{
		p.orders.Live:    {Indexes: []mongo.IndexModel{owed}},
		p.orders.Archive: {Indexes: []mongo.IndexModel{owed}},
		p.shifts():       {Indexes: []mongo.IndexModel{database.Index("closed", "_id"), database.Index("till", "closed", "_id")}},
	})
}

// Owed returns a page of the orders that have money to collect at a window, and the cursor of the next page or "".
func (p *Pool) Owed(ctx context.Context, cursor string, limit int) ([]*Order, string, error) {
	orders, err := p.find(ctx, bson.M{"refunds.state": Owed, "_id": bson.M{"$gt": cursor}},
		options.Find().SetSort(bson.M{"_id": 1}).SetLimit(int64(limit+1)))
	slices.SortFunc(orders, func(a, b *Order) int { return cmp.Compare(a.ID, b.ID) })
	if len(orders) <= limit {
		return orders, "", err
	}
	return orders[:limit], string(orders[limit-1].ID), err
}

// Movements calls visit for each payment and refund by a method that was entered in [from, to).
func (p *Pool) Movements(ctx context.Context, method string, from, to time.Time, visit func(*Entry)) error {
	return p.eachEntry(ctx, bson.M{"at": bson.M{"$gte": from, "$lt": to}, "method": method}, visit)
}

func (p *Pool) eachEntry(ctx context.Context, filter bson.M, visit func(*Entry)) error {
	cursor, err := p.ledger.Find(ctx, filter)
	if err != nil {
		return err
	}
	defer cursor.Close(ctx)
	for cursor.Next(ctx) {
		var e Entry
		if err := cursor.Decode(&e); err != nil {
			return err
		}
		visit(&e)
	}
	return cursor.Err()
}
