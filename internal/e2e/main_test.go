package e2e

import (
	"testing"

	"railpool/internal/e2e/railway"
)

func TestMain(m *testing.M) { railway.Main(m) }
