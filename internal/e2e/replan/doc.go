// Package replan tests what changes to a run do to its passengers.
package replan
