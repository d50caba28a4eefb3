package orderpool

import (
	"context"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"

	"railpool/internal/money"
)

// Turnover is the sum of the ledger's entries of one period, kind, currency and method.
type Turnover struct {
	Period   time.Time    `bson:"period"` // its start
	Kind     EntryKind    `bson:"kind"`
	Currency string       `bson:"currency"`
	Method   string       `bson:"method"`
	Entries  int          `bson:"entries"`
	Tickets  int          `bson:"tickets"`
	Amount   money.Amount `bson:"amount"`
}

// Turnover sums the ledger from one time until another, by the "hour" or "day" of from's zone.
func (p *Pool) Turnover(ctx context.Context, from, until time.Time, unit string) (sums []Turnover, err error) {
	period := bson.M{"$dateTrunc": bson.M{"date": "$at", "unit": unit, "timezone": from.Location().String()}}
	cursor, err := p.ledger.Aggregate(ctx, []bson.M{
		{"$match": bson.M{"at": bson.M{"$gte": from, "$lt": until}}},
		{"$group": bson.M{
			"_id":     bson.M{"period": period, "kind": "$kind", "currency": "$currency", "method": "$method"},
			"entries": bson.M{"$sum": 1}, "tickets": bson.M{"$sum": "$tickets"}, "amount": bson.M{"$sum": "$amount"},
		}},
		{"$replaceWith": bson.M{"$mergeObjects": bson.A{"$_id", "$$ROOT"}}},
	})
	if err != nil {
		return nil, err
	}
	err = cursor.All(ctx, &sums)
	return sums, err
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
