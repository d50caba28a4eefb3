package seatpool

import (
	"cmp"
	"context"
	"errors"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"

	"railpool/internal/rail/pricing"
)

// priceList is the one document that holds the rules by which prices move. It is here because search-only nodes read this pool.
type priceList struct {
	ID           string `bson:"_id"`
	pricing.List `bson:",inline"`
}

const pricesID = "list"

// PricesAfter returns the price list if its revision is past one, and otherwise nil.
func (p *Pool) PricesAfter(ctx context.Context, revision int) (*pricing.List, error) {
	var doc priceList
	err := p.prices.Live.FindOne(ctx, bson.M{"_id": pricesID, "revision": bson.M{"$gt": revision}}).Decode(&doc)
	if errors.Is(err, mongo.ErrNoDocuments) {
		return nil, nil
	}
	return &doc.List, err
}

// WantPrices asks for the price list to be loaded with the batch.
func (b *Batch) WantPrices() { b.prices.Want(pricesID) }

// Prices returns the stored price list.
func (b *Batch) Prices() pricing.List { return cmp.Or(b.prices.Get(pricesID), &priceList{}).List }

// SetPrices stores the next revision of the price list, and returns it.
func (b *Batch) SetPrices(list pricing.List) *pricing.List {
	list.Revision = b.Prices().Revision + 1
	b.prices.Put(pricesID, &priceList{pricesID, list})
	return &list
}
