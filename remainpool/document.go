package remainpool

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"railpool/dictionary"
	"railpool/internal/kit/fault"
	"railpool/internal/rail/inventory"
)

// Document is a run's stored remaining document.
type Document struct {
	ID        inventory.RunID                         `bson:"_id"`
	Version   int64                                   `bson:"version"`
	Remaining map[string]map[string]map[string]Places `bson:"remaining"` // by from, to and class
}

// Places is the places of one class that are free between two calls, whoever they are kept for.
type Places struct {
	Count int      `bson:"count"`
	Seats []string `bson:"seats"` // as dictionary.Class.Ranges writes them
}

// versionIndex answers "which version is stored?" without reading a document.
var versionIndex = bson.D{{Key: "_id", Value: 1}, {Key: "version", Value: 1}}

// batchBytes is the size at which a bulk write is sent.
const batchBytes = 4 << 20

// Stored returns a run's document as it is stored, or nil if there is none.
func (p *Pool) Stored(ctx context.Context, id inventory.RunID) (*Document, error) {
	var document Document
	switch err := p.documents.FindOne(ctx, bson.M{"_id": id}).Decode(&document); {
	case errors.Is(err, mongo.ErrNoDocuments):
		return nil, nil
	case err != nil:
		return nil, fmt.Errorf("read the remaining document of %s: %w", id, err)
	}
	return &document, nil
}

// Document returns a run's stored document, which it first brings up to date.
func (p *Pool) Document(ctx context.Context, id inventory.RunID) (*Document, error) {
	s := p.find(id)
	if s == nil {
		return nil, fault.New(fault.NotFound, "run %s is not open", id)
	}
	if err := p.catchUp(ctx, []*cell{s}); err != nil {
		return nil, err
	}
	document, err := p.Stored(ctx, id)
	if err == nil && document == nil {
		return nil, fault.New(fault.NotFound, "run %s has been retired", id)
	}
	return document, err
}

// Rewrite replaces a run's document, whatever version it claims. If memory is
// ahead of run, the document follows memory.
func (p *Pool) Rewrite(ctx context.Context, run *inventory.Run) error {
	upsert := options.Replace().SetUpsert(true)
	if _, err := p.documents.ReplaceOne(ctx, bson.M{"_id": run.ID}, bson.Raw(appendDocument(nil, run)), upsert); err != nil {
		return fmt.Errorf("rewrite the remaining document of %s: %w", run.ID, err)
	}
	if s := p.find(run.ID); s != nil {
		return p.catchUp(ctx, []*cell{s})
	}
	return nil
}

// Retire forgets the runs that start on or before a date, and removes their documents.
func (p *Pool) Retire(ctx context.Context, through dictionary.Date) error {
	p.Forget(through)
	if _, err := p.documents.DeleteMany(ctx, bson.M{"_id": bson.M{"$lt": (through + 1).Compact()}}); err != nil {
		return fmt.Errorf("remove remaining documents through %s: %w", through, err)
	}
	return nil
}

func (s *cell) behind() bool { return s.stored.Load() < s.run.Load().Version }

// catchUp writes those of the cells' documents that the database says are behind or missing.
func (p *Pool) catchUp(ctx context.Context, cells []*cell) error {
	if len(cells) == 0 {
		return nil
	}
	ids := make([]inventory.RunID, len(cells))
	for i, s := range cells {
		ids[i] = s.run.Load().ID
	}
	versions, err := p.versions(ctx, ids)
	if err != nil {
		return fmt.Errorf("read the versions of remaining documents: %w", err)
	}
	var behind []*cell
	for i, s := range cells {
		if version, found := versions[ids[i]]; found && version >= s.run.Load().Version {
			s.stored.Store(version)
		} else {
			behind = append(behind, s)
		}
	}
	return p.write(ctx, behind)
}

func (p *Pool) versions(ctx context.Context, ids []inventory.RunID) (map[inventory.RunID]int64, error) {
	covered := options.Find().SetProjection(versionIndex).SetHint(versionIndex).SetBatchSize(int32(len(ids)) + 1)
	cursor, err := p.documents.Find(ctx, bson.M{"_id": bson.M{"$in": ids}}, covered)
	if err != nil {
		return nil, err
	}
	var found []Document
	err = cursor.All(ctx, &found)
	versions := make(map[inventory.RunID]int64, len(found))
	for _, document := range found {
		versions[document.ID] = document.Version
	}
	return versions, err
}

// write stores the cells' latest states, except over a document that is as new.
func (p *Pool) write(ctx context.Context, cells []*cell) error {
	var buffer []byte
	for len(cells) > 0 {
		var models []mongo.WriteModel
		var versions []int64
		for buffer = buffer[:0]; len(buffer) < batchBytes && len(models) < len(cells); {
			run, start := cells[len(models)].run.Load(), len(buffer)
			buffer = appendDocument(buffer, run)
			older := bson.D{{Key: "_id", Value: run.ID}, {Key: "version", Value: bson.D{{Key: "$lt", Value: run.Version}}}}
			models = append(models, &mongo.ReplaceOneModel{Filter: older, Replacement: bson.Raw(buffer[start:]), Upsert: new(true), Hint: "_id_"})
			versions = append(versions, run.Version)
		}
		if _, err := p.documents.BulkWrite(ctx, models, options.BulkWrite().SetOrdered(false)); err != nil && !onlySuperseded(err) {
			return fmt.Errorf("write remaining documents: %w", err)
		}
		written.Add(float64(len(models)))
		for i, version := range versions {
			cells[i].stored.Store(version)
		}
		cells = cells[len(models):]
	}
	return nil
}

// onlySuperseded reports whether every failed write met a document that was no
// older: the filter then misses, and the upsert collides with it.
func onlySuperseded(err error) bool {
	bulk, ok := errors.AsType[mongo.BulkWriteException](err)
	return ok && bulk.WriteConcernError == nil &&
		!slices.ContainsFunc(bulk.WriteErrors, func(e mongo.BulkWriteError) bool { return !mongo.IsDuplicateKeyError(e.WriteError) })
}
