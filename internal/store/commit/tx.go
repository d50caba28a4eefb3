package commit

import (
	"context"

	"go.mongodb.org/mongo-driver/v2/mongo"
)

// Tx is one attempt at one batch: a snapshot to read, and writes that are
// buffered until every job has been decided. The writes go out unordered, so
// a transaction writes each document at most once between calls of Send.
type Tx struct {
	ctx      context.Context
	client   *mongo.Client
	tables   []fetcher
	flushes  []func()
	lane     string
	buffers  *buffers
	writes   writes
	onCommit []func()
	onDoubt  []func()

	rehearsal bool // it writes nothing
}

type fetcher interface{ fetch() bool }

// abort carries a failure from Must to the lane.
type abort struct{ err error }

// Context returns the context for reads inside the transaction.
func (tx *Tx) Context() context.Context { return tx.ctx }

// Lane names the transaction's lane among those of all processes. A document
// with that in its ID can take writes from every batch and never have a rival.
func (tx *Tx) Lane() string { return tx.lane }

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

// fetch reads what the tables have been asked for, and reports whether there was anything.
func (tx *Tx) fetch() (fetched bool) {
	for _, t := range tx.tables {
		fetched = t.fetch() || fetched
	}
	return fetched
}

func (tx *Tx) write() {
	for _, flush := range tx.flushes {
		flush()
	}
	tx.Send()
}
