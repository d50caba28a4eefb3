// Package cluster_test checks several nodes on one database, flood control, and backups.
// What needs a process to die is in bench/faults.
package cluster_test

import (
	"testing"

	"railpool/internal/e2e/railway"
)

func TestMain(m *testing.M) { railway.Main(m) }
