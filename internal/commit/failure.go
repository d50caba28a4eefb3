package commit

import (
	"errors"
	"fmt"

	"go.mongodb.org/mongo-driver/v2/mongo"

	"railpool/internal/database"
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

// MongoDB's error codes for a rival's write, and for a transaction ended from outside.
const (
	codeWriteConflict     = 112
	codeNoSuchTransaction = 251
	codeInterrupted       = 11601
)

func classify(err error) failure {
	if server, ok := errors.AsType[mongo.ServerError](err); ok && !errors.Is(err, errCommitUnknown) {
		for _, code := range []int{codeWriteConflict, codeNoSuchTransaction, codeInterrupted} {
			if server.HasErrorCode(code) {
				return conflict
			}
		}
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

// writeError turns a bulk write's failure into a server error that classify
// can read. The driver's own text is dropped, as it can quote documents.
func writeError(err error) error {
	bulk, ok := errors.AsType[mongo.ClientBulkWriteException](err)
	if !ok {
		return err
	}
	first := bulk.WriteError
	for _, e := range bulk.WriteErrors {
		first = &e
	}
	if first == nil {
		return err
	}
	plain := mongo.CommandError{Code: int32(first.Code), Message: fmt.Sprintf("bulk write failed with code %d", first.Code)}
	if labels, ok := first.Raw.Lookup("errorLabels").ArrayOK(); ok && labels.Validate() == nil {
		values, _ := labels.Values()
		for _, v := range values {
			plain.Labels = append(plain.Labels, v.StringValue())
		}
	}
	return plain
}
