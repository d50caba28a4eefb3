package orderpool

import (
	"context"
	"fmt"
	"slices"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"

	"railpool/dictionary"
	"railpool/internal/rail/money"
)

// Turnover is the sum of the ledger's entries under one heading. Each lane stores
// its own by the hour, with the entries, so a report costs the same however much is sold.
type Turnover struct {
	Heading `bson:",inline"`
	Sums    `bson:",inline"`
}

// Heading is what the entries of a Turnover have in common.
type Heading struct {
	Period   time.Time `bson:"period"` // its start
	Kind     EntryKind `bson:"kind"`
	Currency string    `bson:"currency"`
	Method   string    `bson:"method"`
}

// Sums are the figures of a Turnover.
type Sums struct {
	Entries int          `bson:"entries"`
	Tickets int          `bson:"tickets"`
	Amount  money.Amount `bson:"amount"`
}

func (s Sums) plus(other Sums, sign int) Sums {
	return Sums{s.Entries + sign*other.Entries, s.Tickets + sign*other.Tickets, s.Amount + money.Amount(sign)*other.Amount}
}

// hourOf returns the start of a moment's hour in its own zone. Not every zone's hours start with UTC's.
func hourOf(t time.Time) time.Time {
	return t.Truncate(time.Minute).Add(-time.Duration(t.Minute()) * time.Minute)
}

// tally counts an entry, whose time is in the railway's zone.
func (b *Batch) tally(e *Entry) {
	h := Heading{hourOf(e.At), e.Kind, e.Currency, e.Method}
	b.turnover[h] = b.turnover[h].plus(Sums{1, e.Tickets, e.Amount}, +1)
}

func (b *Batch) writeTurnover() {
	for h, sums := range b.turnover {
		b.tx.Upsert(b.pool.turnover, h.id(b.tx.Lane()), bson.M{"$setOnInsert": h, "$inc": sums})
	}
}

func (h Heading) id(writer string) string {
	return fmt.Sprintf("%d %s %s %s %s", h.Period.Unix(), h.Kind, h.Currency, h.Method, writer)
}

// Turnover sums the ledger from one hour until another, by the "hour" or "day" of from's zone.
func (p *Pool) Turnover(ctx context.Context, from, until time.Time, unit string) ([]Turnover, error) {
	zone, period := from.Location(), any("$period")
	if unit == "day" {
		// A day is named by its noon, since a change of the clocks can take away its midnight.
		day := bson.M{"$dateToString": bson.M{"date": "$period", "format": "%Y-%m-%dT12:00", "timezone": zone.String()}}
		period = bson.M{"$dateFromString": bson.M{"dateString": day, "timezone": zone.String()}}
	}
	sums, err := sum(ctx, p.turnover, bson.M{"period": bson.M{"$gte": from, "$lt": until}}, period, "$entries")
	for i := range sums {
		if sums[i].Period = sums[i].Period.In(zone); unit == "day" {
			sums[i].Period = dictionary.Midnight(sums[i].Period, 0)
		}
	}
	return slices.DeleteFunc(sums, func(t Turnover) bool { return t.Sums == Sums{} }), err
}

// sum groups entries or turnovers by a period. entries is what each counts for.
func sum(ctx context.Context, coll *mongo.Collection, filter bson.M, period, entries any) (sums []Turnover, err error) {
	cursor, err := coll.Aggregate(ctx, []bson.M{
		{"$match": filter},
		{"$group": bson.M{
			"_id":     bson.M{"period": period, "kind": "$kind", "currency": "$currency", "method": "$method"},
			"entries": bson.M{"$sum": entries}, "tickets": bson.M{"$sum": "$tickets"}, "amount": bson.M{"$sum": "$amount"},
		}},
		{"$replaceWith": bson.M{"$mergeObjects": bson.A{"$_id", "$$ROOT"}}},
	})
	if err != nil {
		return nil, err
	}
	err = cursor.All(ctx, &sums)
	return sums, err
}
