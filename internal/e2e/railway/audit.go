package railway

import (
	"context"

	"github.com/stretchr/testify/require"

	"railpool/internal/ops/audit"
)

// Audit ends the test unless the stored documents keep every invariant.
func (r *Railway) Audit() {
	r.t.Helper()
	// The test's own context has ended by the time of its last audit.
	report, err := audit.Run(context.Background(), r.Mongo, r.Prefix, audit.Options{Zone: r.settings.Zone.Location, RealName: r.settings.Rules.Order.RealName})
	require.NoError(r.t, err)
	require.Empty(r.t, report.Findings, "the audit")
}
