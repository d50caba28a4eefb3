package main

import (
	"testing"

	"github.com/stretchr/testify/require"
)

// TestFaults is the short form. It judges what is lost or wrong, and never how long anything takes.
func TestFaults(t *testing.T) {
	l, err := newLab(t.Context(), 1, true)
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
				figures, err := l.try(t.Context(), r)
				for _, f := range figures {
					t.Log(f.what+":", f.measured)
				}
				require.NoError(t, err)
			})
		}
	}
}
