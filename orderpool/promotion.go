package orderpool

import (
	"context"
	"maps"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"railpool/dictionary"
	"railpool/internal/kit/fault"
	"railpool/internal/rail/money"
	"railpool/internal/rail/pricing"
	"railpool/internal/rail/ticket"
	"railpool/internal/store/database"
)

// Promotion is a code that takes something off an order's tickets. Each order that
// uses it, or gives its use back, writes this document, so its limit is exact.
type Promotion struct {
	Code     string `bson:"_id"`
	Offering `bson:",inline"`
	Currency string `bson:"currency"`         // of Amount
	Uses     int    `bson:"uses"`             // orders that are unpaid, or have been paid
	Erased   int    `bson:"erased,omitempty"` // those of them that have since been erased
}

// Offering is the part of a promotion that an operator sets.
type Offering struct {
	pricing.Scope `bson:",inline"`
	Percent       int             `bson:"percent,omitempty"` // off each ticket in the scope
	Amount        money.Amount    `bson:"amount,omitempty"`  // or a sum off each
	From          dictionary.Date `bson:"from,omitempty"`    // the first day on which it can be used
	Until         dictionary.Date `bson:"until,omitempty"`   // and the last
	Limit         int             `bson:"limit,omitempty"`   // zero for none
	Ended         bool            `bson:"ended,omitempty"`
}

// Usable says why no order can use the promotion on a day. It may be nil.
func (p *Promotion) Usable(today dictionary.Date) error {
	switch {
	case p == nil || today < p.From: // so that a code gives nothing away before its time
		return fault.New(fault.PromotionRefused, "there is no such promotion code").Because(fault.NoSuchPromotion)
	case p.Ended || p.Until != 0 && today > p.Until:
		return fault.New(fault.PromotionRefused, "the promotion is over").Because(fault.PromotionOver)
	case p.Limit > 0 && p.Uses >= p.Limit:
		return fault.New(fault.PromotionRefused, "the promotion code has been used up").Because(fault.PromotionUsedUp)
	}
	return nil
}

// WantPromotion asks for a promotion, unless code is "", to be loaded with the batch.
func (b *Batch) WantPromotion(code string) {
	if code != "" {
		b.promotions.Want(code)
	}
}

// Promotion returns the one with a code, or nil.
func (b *Batch) Promotion(code string) *Promotion { return b.promotions.Get(code) }

// SavePromotion stores a new or changed promotion.
func (b *Batch) SavePromotion(p *Promotion) { b.promotions.Put(p.Code, p) }

// use adds to the counts of an order's promotion, if it has one.
func (b *Batch) use(o *Order, uses, erased int) {
	if o.Promotion != "" {
		p := b.Promotion(o.Promotion)
		p.Uses, p.Erased = p.Uses+uses, p.Erased+erased
		b.SavePromotion(p)
	}
}

// RecountPromotion rebuilds a promotion's uses from its orders.
func (b *Batch) RecountPromotion(code string) {
	p := b.Promotion(code)
	using := map[ticket.OrderID]bool{}
	for _, orders := range []*mongo.Collection{b.pool.orders.Live, b.pool.orders.Archive} {
		b.tx.Must(database.Each(b.tx.Context(), orders, bson.M{"promotion": code}, func(o *Order) { using[o.ID] = true },
			options.Find().SetProjection(bson.M{"_id": 1})))
	}
	for _, o := range b.orders.Changed() {
		using[o.ID] = o.Promotion == code
	}
	maps.DeleteFunc(using, func(_ ticket.OrderID, uses bool) bool { return !uses })
	p.Uses = len(using) + p.Erased
	b.SavePromotion(p)
}

// Promotions returns a page of them, by code, and the cursor of the next page or "".
func (p *Pool) Promotions(ctx context.Context, after string, limit int) ([]*Promotion, string, error) {
	found, err := database.All[*Promotion](ctx, p.promotions.Live, bson.M{"_id": bson.M{"$gt": after}},
		options.Find().SetSort(bson.M{"_id": 1}).SetLimit(int64(limit+1)))
	if len(found) <= limit {
		return found, "", err
	}
	return found[:limit], found[limit-1].Code, err
}
