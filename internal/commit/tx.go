package commit

import (
	"context"
	"fmt"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"
)

// Tx is one attempt at one batch: a snapshot to read, and writes that are
// buffered until every job has been decided. The writes go out unordered, so
// a transaction writes each document at most once between calls of Send.
type Tx struct {
	ctx      context.Context
	client   *mongo.Client
	tables   []fetcher
	flushes  []func()
	writes   []mongo.ClientBulkWrite
	matches  int64
	onCommit []func()
	onDoubt  []func()
}

type fetcher interface{ fetch() bool }

// abort carries a failure from Must to the lane.
type abort struct{ err error }

// Context returns the context for reads inside the transaction.
func (tx *Tx) Context() context.Context { return tx.ctx }

// Must abandons the attempt if err is not nil. No job can do anything about a
// failed read, so decisions are written as if reads could not fail.
func (tx *Tx) Must(err error) {
	if err != nil {
		panic(abort{err})
	}
}

// BeforeWrite has flush called once all jobs are decided, to add its writes.
func (tx *Tx) BeforeWrite(flush func()) { tx.flushes = append(tx.flushes, flush) }

// AfterCommit has f called once the batch is durable, before any job is answered.
func (tx *Tx) AfterCommit(f func()) { tx.onCommit = append(tx.onCommit, f) }

// InDoubt has f called if it cannot be learnt whether the batch committed.
func (tx *Tx) InDoubt(f func()) { tx.onDoubt = append(tx.onDoubt, f) }

// Insert adds a document.
func (tx *Tx) Insert(coll *mongo.Collection, doc any) {
	tx.add(coll, &mongo.ClientInsertOneModel{Document: doc})
}

// Replace overwrites a document, which must exist.
func (tx *Tx) Replace(coll *mongo.Collection, id, doc any) {
	tx.matches++
	tx.add(coll, &mongo.ClientReplaceOneModel{Filter: byID(id), Replacement: doc})
}

// Update applies update operators to a document, which must exist.
func (tx *Tx) Update(coll *mongo.Collection, id, update any) {
	tx.matches++
	tx.add(coll, &mongo.ClientUpdateOneModel{Filter: byID(id), Update: update})
}

// Delete removes a document if it exists.
func (tx *Tx) Delete(coll *mongo.Collection, id any) {
	tx.add(coll, &mongo.ClientDeleteOneModel{Filter: byID(id)})
}

func byID(id any) bson.D { return bson.D{{Key: "_id", Value: id}} }

func (tx *Tx) add(coll *mongo.Collection, model mongo.ClientWriteModel) {
	tx.writes = append(tx.writes, mongo.ClientBulkWrite{Database: coll.Database().Name(), Collection: coll.Name(), Model: model})
}

// fetch reads what the tables have been asked for, and reports whether there was anything.
func (tx *Tx) fetch() (fetched bool) {
	for _, t := range tx.tables {
		fetched = t.fetch() || fetched
	}
	return fetched
}

// Send makes the buffered writes now, for the rare job that reads or writes the same documents again.
func (tx *Tx) Send() {
	if len(tx.writes) == 0 {
		return
	}
	result, err := tx.client.BulkWrite(tx.ctx, tx.writes, options.ClientBulkWrite().SetOrdered(false))
	tx.Must(writeError(err))
	if result.MatchedCount != tx.matches {
		tx.Must(fmt.Errorf("%d of %d documents to update are missing: run railpool audit", tx.matches-result.MatchedCount, tx.matches))
	}
	tx.writes, tx.matches = nil, 0
}

// InsertAll inserts documents now. It is much cheaper than Insert for thousands of them.
func (tx *Tx) InsertAll(coll *mongo.Collection, docs []bson.Raw) {
	_, err := coll.InsertMany(tx.ctx, docs)
	tx.Must(err)
}

func (tx *Tx) write() {
	for _, flush := range tx.flushes {
		flush()
	}
	tx.Send()
}
