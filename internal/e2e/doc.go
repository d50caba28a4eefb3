// Package e2e tests railpool as its users meet it: through HTTP and the
// command line, on a real MongoDB. The railway package is its harness.
package e2e
