package railway

import (
	"context"

	"github.com/stretchr/testify/require"

	"railpool/internal/app"
	"railpool/internal/app/config"
)

// Node is one running copy of the program. Its callers follow it through restarts.
type Node struct {
	// App is the program itself, for what no request can do. It is nil while the node is stopped.
	App *app.Node
	// URL changes with each start.
	URL string

	railway  *Railway
	settings config.Config
	contract func() (*contract, error)
}

func (r *Railway) newNode(c config.Config) *Node {
	n := &Node{railway: r, settings: c}
	r.nodes = append(r.nodes, n)
	return n
}

// Boot starts a stopped node, with any changes to its settings, and waits until it is ready.
func (n *Node) Boot(configure ...func(*config.Config)) {
	n.railway.t.Helper()
	for _, change := range configure {
		change(&n.settings)
	}
	n.boot(nil)
}

func (n *Node) boot(prepare func(context.Context, *app.System) error) {
	r := n.railway
	r.t.Helper()
	require.NoError(r.t, n.settings.Validate())
	ctx, cancel := context.WithTimeout(r.t.Context(), 2*patience)
	defer cancel()
	node, err := app.Start(ctx, n.settings, app.Options{Clock: r.Clock.Now, Board: r.options.Board, Prepare: prepare})
	require.NoError(r.t, err)
	n.App, n.URL, n.contract = node, node.URL, contractAt(r.client, node.URL)
	require.NoError(r.t, node.AwaitReady(ctx))
	if node.Rollover != nil {
		select {
		case <-node.Rollover.FirstRun():
		case <-ctx.Done():
			require.Fail(r.t, "the first rollover did not finish")
		}
	}
}

// Stop shuts the node down cleanly.
func (n *Node) Stop() {
	if n.App != nil {
		n.railway.client.CloseIdleConnections() // a server waits for connections that were opened and never used
		n.App.Close()
		n.App = nil
	}
}

// Restart stops the node and boots it again.
func (n *Node) Restart(configure ...func(*config.Config)) {
	n.railway.t.Helper()
	n.Stop()
	n.Boot(configure...)
}

// Rollover does the nightly job now. Moving the clock past its schedule does not.
func (n *Node) Rollover() {
	t := n.railway.t
	t.Helper()
	_, err := n.App.Rollover.Run(t.Context(), true, nil)
	require.NoError(t, err)
	_, err = n.App.Refresh(t.Context())
	require.NoError(t, err)
}
