package seatpool

import (
	"context"
	"errors"
	"slices"
	"sync"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"railpool/internal/rail/inventory"
	"railpool/internal/store/database"
)

// This file keeps what planners want to know of a run long after it has been retired.

// finalLoad is how full a run was when it was retired.
type finalLoad struct {
	Run  inventory.RunID     `bson:"_id"`
	Legs []inventory.LegLoad `bson:"legs"`
}

// KeepLoads stores the loads of runs that are about to be retired. It is safe to repeat.
func (p *Pool) KeepLoads(ctx context.Context, runs []*inventory.Run) error {
	for some := range slices.Chunk(runs, 1000) {
		var writes []mongo.WriteModel
		for _, run := range some {
			writes = append(writes, mongo.NewReplaceOneModel().SetFilter(bson.M{"_id": run.ID}).SetReplacement(finalLoad{run.ID, run.Loads()}).SetUpsert(true))
		}
		if _, err := p.loads.BulkWrite(ctx, writes); err != nil {
			return err
		}
	}
	return nil
}

// FinalLoad returns how full a retired run was, or nil if there was none.
func (p *Pool) FinalLoad(ctx context.Context, id inventory.RunID) ([]inventory.LegLoad, error) {
	var load finalLoad
	if err := p.loads.FindOne(ctx, bson.M{"_id": id}).Decode(&load); !errors.Is(err, mongo.ErrNoDocuments) {
		return load.Legs, err
	}
	return nil, nil
}

// Refused is a ride that somebody tried to order when it was sold out.
type Refused struct {
	Run   inventory.RunID `bson:"run"`
	Class string          `bson:"class"`
	From  string          `bson:"from"`
	To    string          `bson:"to"`
}

// Refusal is how many orders were refused for one ride.
type Refusal struct {
	Refused `bson:"_id"`
	Orders  int `bson:"orders"`
}

// Refusals counts sold-out refusals in memory until Flush, so that a refusal writes nothing. A crash loses those since.
type Refusals struct {
	stored *mongo.Collection
	mu     sync.Mutex
	counts map[Refused]int
}

// Count adds one.
func (r *Refusals) Count(ride Refused) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.counts[ride]++
}

// Flush stores what has been counted. If it fails those are dropped, rather than perhaps counted twice.
func (r *Refusals) Flush(ctx context.Context) error {
	var writes []mongo.WriteModel
	r.mu.Lock()
	for ride, orders := range r.counts {
		writes = append(writes, mongo.NewUpdateOneModel().SetFilter(bson.M{"_id": ride}).SetUpdate(bson.M{"$inc": bson.M{"orders": orders}}).SetUpsert(true))
	}
	clear(r.counts)
	r.mu.Unlock()
	if writes == nil {
		return nil
	}
	_, err := r.stored.BulkWrite(ctx, writes, options.BulkWrite().SetOrdered(false))
	return err
}

// Of returns a run's refusals, the most frequent first.
func (r *Refusals) Of(ctx context.Context, id inventory.RunID) ([]Refusal, error) {
	if err := r.Flush(ctx); err != nil {
		return nil, err
	}
	return database.All[Refusal](ctx, r.stored, bson.M{"_id.run": id}, options.Find().SetSort(bson.D{{Key: "orders", Value: -1}, {Key: "_id", Value: 1}}))
}
