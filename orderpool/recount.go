package orderpool

import (
	"context"
	"maps"
	"slices"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"railpool/internal/rail/inventory"
	"railpool/internal/rail/rules"
	"railpool/internal/rail/ticket"
	"railpool/internal/store/database"
)

// This file rebuilds the sums that are derived from orders and the ledger. All of it is safe while selling.

// RecountTurnover makes the turnover equal the ledger. It writes each hour's difference as one more
// lane's sums, in the transaction that finds it, so that it neither misses a sale nor conflicts with one.
func (p *Pool) RecountTurnover(ctx context.Context, zone *time.Location) error {
	suspects, err := p.uncounted(ctx, bson.M{"$exists": true}, zone)
	if err != nil {
		return err
	}
	hours := map[time.Time]bool{}
	for h := range suspects {
		hours[h.Period] = true
	}
	for hour := range hours {
		err := database.Transact(ctx, p.db.Client(), func(ctx context.Context) error {
			missing, err := p.uncounted(ctx, bson.M{"$gte": hour, "$lt": hour.Add(time.Hour)}, zone)
			for h, sums := range missing {
				if err == nil && h.Period.Equal(hour) {
					_, err = p.turnover.UpdateByID(ctx, h.id("recount"), bson.M{"$setOnInsert": h, "$inc": sums}, options.UpdateOne().SetUpsert(true))
				}
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// uncounted returns the ledger less the turnover, under each heading of some times where they differ.
func (p *Pool) uncounted(ctx context.Context, during bson.M, zone *time.Location) (map[Heading]Sums, error) {
	// Every zone's hours begin on one of UTC's quarters.
	quarter := bson.M{"$dateTrunc": bson.M{"date": "$at", "unit": "minute", "binSize": 15}}
	entered, err := sum(ctx, p.ledger, bson.M{"at": during}, quarter, 1)
	if err != nil {
		return nil, err
	}
	counted, err := sum(ctx, p.turnover, bson.M{"period": during}, "$period", "$entries")
	difference := map[Heading]Sums{}
	for sign, sums := range map[int][]Turnover{+1: entered, -1: counted} {
		for _, t := range sums {
			t.Period = hourOf(t.Period.In(zone))
			difference[t.Heading] = difference[t.Heading].plus(t.Sums, sign)
		}
	}
	maps.DeleteFunc(difference, func(_ Heading, s Sums) bool { return s == Sums{} })
	return difference, err
}

// CountBought gives each account the number of tickets that it has paid for, where it has none yet.
func (p *Pool) CountBought(ctx context.Context) error {
	for _, orders := range []*mongo.Collection{p.orders.Live, p.orders.Archive} {
		_, err := orders.Aggregate(ctx, []bson.M{
			{"$match": bson.M{"channel": rules.Web, "status": Paid}},
			{"$unwind": "$tickets"},
			{"$match": bson.M{"tickets.state": Issued, "tickets.lap": nil}},
			{"$group": bson.M{"_id": "$owner", "bought": bson.M{"$sum": 1}}},
			{"$merge": bson.M{
				"into": p.buyers.Live.Name(), "whenNotMatched": "discard",
				"whenMatched": bson.A{bson.M{"$set": bson.M{"bought": bson.M{"$max": bson.A{"$bought", "$$new.bought"}}}}},
			}},
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// RecountBuyer rebuilds what an account or an agency has open.
func (b *Batch) RecountBuyer(id string) {
	b.settleHeld(id)
	buyer := b.buyer(id)
	buyer.Unpaid, buyer.Held, buyer.Waiting = nil, 0, 0
	for _, o := range b.open(bson.M{"owner": id}, func(o *Order) bool { return o.Buyer == id }) {
		buyer.count(o, +1)
	}
	b.buyers.Put(id, buyer)
}

// RecountAddress rebuilds what an address holds.
func (b *Batch) RecountAddress(id string) {
	a := &Address{ID: id}
	for _, o := range b.open(bson.M{"address": id}, func(o *Order) bool { return o.Address == id }) {
		a.count(o, +1)
	}
	b.storeAddress(a)
}

// open returns the open orders that match, as the transaction has them. filter finds the stored ones.
func (b *Batch) open(filter bson.M, match func(*Order) bool) []*Order {
	filter["next.task"] = Deadline
	stored, err := database.All[*Order](b.tx.Context(), b.pool.orders.Live, filter)
	b.tx.Must(err)
	orders := map[ticket.OrderID]*Order{}
	for _, o := range append(stored, b.orders.Changed()...) {
		orders[o.ID] = o
	}
	return slices.DeleteFunc(slices.Collect(maps.Values(orders)), func(o *Order) bool { return !o.Open() || !match(o) })
}

// CountWaiting returns the number of entries in a run's queues.
func (b *Batch) CountWaiting(run *inventory.Run) int {
	b.writeEntries()
	b.tx.Send()
	var queues []string
	for _, class := range run.Train.Consist.Classes {
		queues = append(queues, queue(run.ID, class.Name))
	}
	waiting, err := b.pool.waiting.CountDocuments(b.tx.Context(), bson.M{"queue": bson.M{"$in": queues}})
	b.tx.Must(err)
	return int(waiting)
}

// RecountShift rebuilds the totals of a shift, open or closed, from the entries that it has counted.
func (b *Batch) RecountShift(id string) {
	ctx, shift := b.tx.Context(), &Shift{}
	b.tx.Must(b.pool.shifts.FindOne(ctx, bson.M{"_id": id}).Decode(shift))
	entries, err := database.All[Entry](ctx, b.pool.ledger, bson.M{"till": shift.Till, "shift": shift.closedID()})
	b.tx.Must(err)
	shift.Takings = nil
	for i := range entries {
		shift.count(&entries[i])
	}
	b.storeShift(shift)
}

// SpellOutNeeds rewrites each Need that format 2 packed into one number, in which a party had at most 9 places and a train 127 calls.
func (p *Pool) SpellOutNeeds(ctx context.Context) error {
	digit := func(unit, base int) bson.M {
		return bson.M{"$toInt": bson.M{"$mod": bson.A{bson.M{"$floor": bson.M{"$divide": bson.A{"$need", unit}}}, base}}}
	}
	need := bson.D{
		{Key: "channel", Value: bson.M{"$arrayElemAt": bson.A{bson.A{rules.Web, rules.Window, rules.Phone, rules.Agency}, digit(128*128*10, 4)}}},
		{Key: "ride", Value: bson.D{{Key: "from", Value: digit(128*10, 128)}, {Key: "to", Value: digit(10, 128)}}},
		{Key: "places", Value: digit(1, 10)},
	}
	_, err := p.waiting.UpdateMany(ctx, bson.M{"need": bson.M{"$gte": 0}}, bson.A{bson.M{"$set": bson.M{"need": bson.M{"$mergeObjects": need}}}})
	return err
}
