package app

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/http/pprof"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus/promhttp"
	"golang.org/x/net/netutil"

	"railpool/api"
	"railpool/internal/app/config"
	"railpool/internal/outside/peers"
	"railpool/internal/rail/inventory"
	"railpool/internal/store/database"
)

// Limits on connections.
const (
	maxConnections = 16384
	maxHeader      = 16 << 10
	headerTimeout  = 10 * time.Second
	idleTimeout    = 2 * time.Minute
	// writeTimeout outlasts the slowest endpoint; it only frees a connection whose reader has stalled.
	writeTimeout = 11 * time.Minute
	// drain is how long requests in progress get to finish at shutdown.
	drain = 10 * time.Second
)

// Node is a System that serves HTTP and does its own background work.
type Node struct {
	*System
	URL string // where it listens

	servers []*http.Server
	heard   atomic.Int64 // when, in Unix nanoseconds, it last knew that it had every run's latest state
	opened  atomic.Bool  // it has opened what it must before it sells
	cutOff  atomic.Bool  // the database did not answer the last ping
	peers   *peers.Peers
}

// Start runs a node until Close. ctx bounds only the start. It answers at once, and sells once Ready says so.
func Start(ctx context.Context, c config.Config, options Options) (_ *Node, err error) {
	listener, err := net.Listen("tcp", c.Listen)
	if err != nil {
		return nil, fmt.Errorf("setting listen: %w", err)
	}
	c.Listen, options.own = listener.Addr().String(), true
	n := &Node{URL: "http://" + c.Listen}
	if n.System, err = openPatiently(ctx, c, options); err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	if err := n.start(ctx, listener, options); err != nil {
		n.Close()
		return nil, errors.Join(err, listener.Close())
	}
	return n, nil
}

func (n *Node) start(ctx context.Context, listener net.Listener, options Options) (err error) {
	if n.Office != nil {
		self := peers.Node{Secret: n.Office.Key.Sum(52, "peers"), Version: Version(), Ready: n.Ready}
		if n.peers, err = peers.Listen(n.Config.Peers, self); err != nil {
			return err
		}
	}
	node := api.Node{
		Remaining: n.Remaining, Dictionaries: n.Dictionaries, Rules: &n.Config.Rules, Clock: n.Clock, Version: Version(),
		Ready: n.Ready, Behind: n.behind, CutOff: n.cutOff.Load, Office: n.Office, Rollover: n.Rollover, Peers: n.peers,
	}
	if options.Board != nil {
		node.Demo = &api.Demo{Board: options.Board}
	}
	handler, err := api.New(node, n.Config.API)
	if err != nil {
		return err
	}
	if n.peers != nil {
		n.run(n.peers.Run)
	}
	if options.Prepare != nil {
		if err := options.Prepare(ctx, n.System); err != nil {
			return err
		}
	}
	if err := n.serveMetrics(); err != nil {
		return err
	}
	if err := n.follow(ctx); err != nil {
		return err
	}
	if n.Office != nil {
		mine := n.peers.Mine
		n.run(func(ctx context.Context) { database.Nudge(ctx, n.Client) })
		n.run(n.Rollover.Keep)
		n.run(n.Office.Outbox.Run)
		n.run(func(ctx context.Context) { n.Office.Sweep(ctx, mine) })
		n.run(func(ctx context.Context) {
			n.Remaining.WriteBehind(ctx, func(run inventory.RunID) bool { return mine(inventory.Slot(run.Train())) })
		})
	}
	n.run(n.watchDatabase)
	n.run(n.awaitOpening)
	n.serve(netutil.LimitListener(listener, maxConnections), handler)
	return nil
}

// serveMetrics has a listener of its own, so that the public one never shows metrics or profiles.
func (n *Node) serveMetrics() error {
	if n.Config.Metrics.Listen == "" {
		return nil
	}
	listener, err := net.Listen("tcp", n.Config.Metrics.Listen)
	if err != nil {
		return fmt.Errorf("setting metrics.listen: %w", err)
	}
	mux := http.NewServeMux()
	mux.Handle("/metrics", promhttp.Handler())
	mux.HandleFunc("/debug/pprof/", pprof.Index)
	mux.HandleFunc("/debug/pprof/profile", pprof.Profile)
	n.serve(listener, mux)
	return nil
}

func (n *Node) serve(listener net.Listener, handler http.Handler) {
	server := &http.Server{
		Handler: handler, MaxHeaderBytes: maxHeader, ReadHeaderTimeout: headerTimeout, WriteTimeout: writeTimeout, IdleTimeout: idleTimeout,
		ErrorLog: slog.NewLogLogger(slog.Default().Handler(), slog.LevelWarn),
	}
	n.servers = append(n.servers, server)
	go func() {
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			slog.Error("stopped listening", "address", listener.Addr(), "error", err)
		}
	}()
}

// Close finishes the requests in progress, and then closes the System.
func (n *Node) Close() {
	ctx, cancel := context.WithTimeout(context.Background(), drain)
	defer cancel()
	for _, server := range n.servers {
		if server.Shutdown(ctx) != nil {
			_ = server.Close() // its callers retry with their keys
		}
	}
	n.System.Close()
}
