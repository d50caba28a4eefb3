package database

import (
	"errors"
	"slices"

	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/x/mongo/driver"
	"go.mongodb.org/mongo-driver/v2/x/mongo/driver/topology"
)

// MongoDB's error codes.
const (
	unauthorized    = 13
	namespaceExists = 48
)

var outageCodes = []int{
	6,     // HostUnreachable
	7,     // HostNotFound
	8,     // UnknownError, as which a full or failing disk is reported
	64,    // WriteConcernFailed
	89,    // NetworkTimeout
	91,    // ShutdownInProgress
	133,   // FailedToSatisfyReadPreference
	134,   // ReadConcernMajorityNotAvailableYet
	189,   // PrimarySteppedDown
	262,   // ExceededTimeLimit
	9001,  // SocketException
	10107, // NotWritablePrimary
	11600, // InterruptedAtShutdown
	11601, // Interrupted, as by Reap
	11602, // InterruptedDueToReplStateChange
	13435, // NotPrimaryNoSecondaryOk
	13436, // NotPrimaryOrSecondary
	14031, // OutOfDiskSpace
}

// Transient reports whether err means that the database is unreachable, too
// slow or failing over, so that the same call may succeed later. A write that
// failed this way may still have been applied.
func Transient(err error) bool {
	if _, ok := errors.AsType[topology.ServerSelectionError](err); ok {
		return true
	}
	if _, ok := errors.AsType[topology.ConnectionError](err); ok {
		return true
	}
	// The driver's word for a connection pool that it has emptied because the server went away.
	var pool driver.RetryablePoolError
	if errors.As(err, &pool) && pool.Retryable() {
		return true
	}
	if labeled, ok := errors.AsType[mongo.LabeledError](err); ok && slices.ContainsFunc(outageLabels, labeled.HasErrorLabel) {
		return true
	}
	return mongo.IsTimeout(err) || errors.Is(err, mongo.ErrClientDisconnected) || hasCode(err, outageCodes...)
}

var outageLabels = []string{"NetworkError", "RetryableWriteError", "UnknownTransactionCommitResult"}

// Unauthorized reports whether err means that the database user lacks a right.
func Unauthorized(err error) bool { return hasCode(err, unauthorized) }

func hasCode(err error, codes ...int) bool {
	server, ok := errors.AsType[mongo.ServerError](err)
	return ok && slices.ContainsFunc(codes, server.HasErrorCode)
}
