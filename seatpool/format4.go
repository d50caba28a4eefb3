package seatpool

import (
	"context"
	"errors"
	"slices"

	"go.mongodb.org/mongo-driver/v2/bson"

	"railpool/dictionary"
	"railpool/internal/store/database"
)

// NamePlaces rewrites the runs of formats 1 to 3, which stored only the cars that were added, and blocked places by their indexes.
func (p *Pool) NamePlaces(ctx context.Context) error {
	old := bson.M{"$or": bson.A{bson.M{"cars": bson.M{"$exists": true}}, bson.M{"blocked": bson.M{"$exists": true}}}}
	docs, err := database.All[bson.Raw](ctx, p.runs.Live, old)
	for _, raw := range docs {
		err = errors.Join(err, p.namePlaces(ctx, raw))
	}
	return err
}

func (p *Pool) namePlaces(ctx context.Context, raw bson.Raw) error {
	var old struct {
		Cars    []dictionary.Car
		Blocked []struct{ Class, Place int }
	}
	run, err := p.decodeRun(raw)
	if err = errors.Join(err, bson.Unmarshal(raw, &old)); err != nil {
		return err
	}
	if old.Cars != nil {
		run.Cars = slices.Concat(run.Planned.Consist.Cars, old.Cars)
	}
	if err := run.Derive(); err != nil {
		return err
	}
	for _, block := range old.Blocked {
		run.Blocked = append(run.Blocked, run.Class(block.Class).Places[block.Place].ID)
	}
	// A new version shows the run to search-only nodes that read it in its old form.
	run.Version++
	_, err = p.runs.Live.ReplaceOne(ctx, bson.M{"_id": run.ID, "version": run.Version - 1}, encodeRun(run))
	return err
}
