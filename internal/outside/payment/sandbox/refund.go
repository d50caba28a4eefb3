package sandbox

import (
	"context"
	"fmt"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"

	"railpool/dictionary"
	"railpool/internal/outside/payment"
	"railpool/internal/rail/money"
	"railpool/internal/store/database"
)

type refund struct {
	ID     string       `bson:"id"`
	Amount money.Amount `bson:"amount"`
	At     time.Time    `bson:"at"`
}

// Refund implements payment.Gateway. Like a real gateway, it never returns more than was paid.
func (g *Gateway) Refund(ctx context.Context, r payment.Refund) error {
	if r.Amount <= 0 {
		return fmt.Errorf("%w: a refund must be above zero", payment.ErrRefused)
	}
	total := bson.M{"$add": bson.A{bson.M{"$sum": "$refunds.amount"}, r.Amount}}
	made, err := g.charges.UpdateOne(ctx, bson.M{
		"_id": r.Payment, "state": payment.Paid, "currency": r.Currency,
		"refunds.id": bson.M{"$ne": r.ID}, "$expr": bson.M{"$lte": bson.A{total, "$amount"}},
	}, bson.M{"$push": bson.M{"refunds": refund{ID: r.ID, Amount: r.Amount, At: g.now()}}})
	if err != nil {
		return fmt.Errorf("make a sandbox refund: %w", err)
	}
	if made.MatchedCount == 1 {
		return nil
	}
	earlier, err := g.charges.CountDocuments(ctx,
		bson.M{"_id": r.Payment, "refunds": bson.M{"$elemMatch": bson.M{"id": r.ID, "amount": r.Amount}}})
	if err != nil {
		return fmt.Errorf("find a sandbox refund: %w", err)
	}
	if earlier == 0 {
		return fmt.Errorf("%w: the refund does not fit what was paid", payment.ErrRefused)
	}
	return nil
}

// Statement implements payment.Gateway.
func (g *Gateway) Statement(ctx context.Context, day time.Time) ([]payment.Entry, error) {
	during := bson.M{"$gte": day, "$lt": dictionary.Midnight(day, 1)}
	records, err := database.All[record](ctx, g.charges, bson.M{"$or": bson.A{
		bson.M{"paid": during}, bson.M{"refunds": bson.M{"$elemMatch": bson.M{"at": during}}},
	}})
	if err != nil {
		return nil, fmt.Errorf("find the sandbox's statement: %w", err)
	}
	var entries []payment.Entry
	for _, r := range records {
		entries = append(entries, payment.Entry{Payment: r.ID, Amount: r.Amount, Currency: r.Currency, At: r.Paid})
		for _, back := range r.Refunds {
			entries = append(entries, payment.Entry{Payment: r.ID, Refund: back.ID, Amount: back.Amount, Currency: r.Currency, At: back.At})
		}
	}
	return payment.OnDay(entries, day), nil
}
