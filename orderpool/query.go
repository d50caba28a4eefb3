package orderpool

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"railpool/internal/kit/fault"
	"railpool/internal/rail/ticket"
	"railpool/internal/store/database"
)

// Order returns a live or archived order, or nil.
func (p *Pool) Order(ctx context.Context, id ticket.OrderID) (*Order, error) {
	return p.orders.One(ctx, string(id))
}

// Orders returns those of some orders that exist, newest first.
func (p *Pool) Orders(ctx context.Context, ids []ticket.OrderID) ([]*Order, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	return p.find(ctx, bson.M{"_id": bson.M{"$in": ids}}, options.Find())
}

// OldestFirst returns the IDs of those of some live orders that exist, in the order in which they were placed.
func (p *Pool) OldestFirst(ctx context.Context, ids []ticket.OrderID) (sorted []ticket.OrderID, err error) {
	if len(ids) == 0 {
		return nil, nil
	}
	orders, err := database.All[*Order](ctx, p.orders.Live, bson.M{"_id": bson.M{"$in": ids}}, options.Find().SetProjection(bson.M{"created": 1}))
	slices.SortStableFunc(orders, func(a, b *Order) int { return a.Created.Compare(b.Created) })
	for _, order := range orders {
		sorted = append(sorted, order.ID)
	}
	return sorted, err
}

// AllOwned returns all of an owner's orders, newest first. An account places few.
func (p *Pool) AllOwned(ctx context.Context, owner string) ([]*Order, error) {
	return p.find(ctx, bson.M{"owner": owner}, options.Find())
}

// Owned returns a page of an owner's orders, or of those with a reference, newest first, and the cursor of the next page or "".
func (p *Pool) Owned(ctx context.Context, owner, reference, cursor string, limit int) ([]*Order, string, error) {
	if reference != "" {
		orders, next, err := p.Marked(ctx, byReference(owner, reference), cursor, limit)
		// A mark is a short hash, so somebody could make up a reference that shares another owner's.
		return slices.DeleteFunc(orders, func(o *Order) bool { return o.Owner != owner || o.Reference != reference }), next, err
	}
	return p.page(ctx, bson.M{"owner": owner}, cursor, limit)
}

// page needs an index on the filter's field and then on created.
func (p *Pool) page(ctx context.Context, filter bson.M, cursor string, limit int) ([]*Order, string, error) {
	created := bson.M{"$exists": true}
	filter["created"] = created
	if cursor != "" {
		at, id, err := readCursor(cursor)
		if err != nil {
			return nil, "", err
		}
		created["$lte"], filter["$nor"] = at, bson.A{bson.M{"created": at, "_id": bson.M{"$lte": id}}}
	}
	orders, err := p.find(ctx, filter, options.Find().SetSort(bson.M{"created": -1}).SetLimit(int64(limit+1)))
	if err != nil || len(orders) <= limit {
		return orders, "", err
	}
	// The index does not sort the orders of one instant, which are one batch's. A page that ends among them reads them all.
	if edge := orders[limit-1].Created; edge.Equal(orders[limit].Created) {
		created["$gte"] = edge
		if orders, err = p.find(ctx, filter, options.Find()); err != nil || len(orders) < limit {
			return orders, "", err
		}
	}
	last := orders[limit-1]
	return orders[:limit], cursorAt(last.Created, string(last.ID)), nil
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

// find reads the live orders before the archive, so that one on its way there is not missed.
func (p *Pool) find(ctx context.Context, filter bson.M, opts *options.FindOptionsBuilder) (orders []*Order, err error) {
	for _, coll := range []*mongo.Collection{p.orders.Live, p.orders.Archive} {
		found, err := database.All[*Order](ctx, coll, filter, opts)
		if err != nil {
			return nil, err
		}
		orders = append(orders, found...)
	}
	slices.SortFunc(orders, func(a, b *Order) int { return cmp.Or(b.Created.Compare(a.Created), cmp.Compare(a.ID, b.ID)) })
	return slices.CompactFunc(orders, func(a, b *Order) bool { return a.ID == b.ID }), nil
}

// cursorAt names a place in a list that is sorted by time and then by ID.
func cursorAt(at time.Time, id string) string { return fmt.Sprintf("%d.%s", at.UnixMilli(), id) }

func readCursor(cursor string) (at bson.DateTime, id string, err error) {
	if _, err := fmt.Sscanf(cursor, "%d.%s", &at, &id); err != nil {
		return 0, "", fault.Field("after", "is not a value that this list gave as next")
	}
	return at, id, nil
}
