// Package robust drives every operation in a node's /openapi.json with the
// wrong credentials, other callers' IDs and generated bad input. An endpoint
// is covered as soon as it exists.
//
// RAILPOOL_TEST_SEED changes the input, and RAILPOOL_TEST_TRIES how much of it each operation gets.
package robust
