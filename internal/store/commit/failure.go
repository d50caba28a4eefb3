package commit

import (
	"errors"
	"slices"

	"go.mongodb.org/mongo-driver/v2/mongo"

	"railpool/internal/store/database"
)

// failure is what a lane should do about an error.
type failure int

const (
	broken   failure = iota // a job's own fault: find it by halving the batch
	conflict                // a rival wrote first: load and decide again
	outage                  // no database: tell the callers
)

// errCommitUnknown marks a batch that may have committed, and so must not be decided again.
var errCommitUnknown = errors.New("the outcome of the commit is unknown")

// conflictCodes are MongoDB's errors after which a fresh transaction will do.
// One that is reported for a single write of many comes with no label that says so.
var conflictCodes = []int{
	24,    // LockTimeout
	112,   // WriteConflict
	239,   // SnapshotTooOld
	246,   // SnapshotUnavailable
	249,   // StaleDbVersion
	251,   // NoSuchTransaction
	267,   // PreparedTransactionInProgress
	272,   // MigrationConflict
	343,   // ShardCannotRefreshDueToLocksHeld
	11601, // Interrupted, as by database.Reap
	13388, // StaleConfig
}

func classify(err error) failure {
	server, ok := errors.AsType[mongo.ServerError](err)
	if ok && !errors.Is(err, errCommitUnknown) && slices.ContainsFunc(conflictCodes, server.HasErrorCode) {
		return conflict
	}
	switch {
	case errors.Is(err, errCommitUnknown) || database.Transient(err):
		return outage
	case hasLabel(err, "TransientTransactionError"):
		return conflict
	}
	return broken
}

func hasLabel(err error, label string) bool {
	labeled, ok := errors.AsType[mongo.LabeledError](err)
	return ok && labeled.HasErrorLabel(label)
}
