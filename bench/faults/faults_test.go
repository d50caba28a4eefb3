package main

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// TestFaults is the short form. It judges what is lost or wrong, and never how long anything takes.
func TestFaults(t *testing.T) {
	ctx := t.Context()
	if deadline, ok := t.Deadline(); ok {
		// A test that times out runs no clean-up, which would leave its servers behind.
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, deadline.Add(-20*time.Second))
		t.Cleanup(cancel)
	}
	l, err := newLab(ctx, 1, true)
	require.NoError(t, err)
	t.Cleanup(func() {
		if t.Failed() {
			t.Log("the logs and every reply are in", l.dir)
		}
		require.NoError(t, l.close(t.Failed()))
	})
	for _, r := range rows {
		if r.form == shortForm {
			t.Run(r.name, func(t *testing.T) {
				t.Parallel()
				figures, err := l.try(ctx, r)
				for _, f := range figures {
					t.Log(f.what+":", f.measured)
				}
				require.NoError(t, err)
			})
		}
	}
}
