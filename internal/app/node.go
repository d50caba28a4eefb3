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

	"railpool/internal/app/config"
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

func (n *Node) start(ctx context.Context, listener net.Listener, options Options) error {
	become := n.sell
	if n.Config.SearchOnly {
		become = n.search
	}
	server, err := become(ctx, options)
	if err == nil {
		err = n.serveMetrics()
	}
	if err != nil {
		return err
	}
	n.run(n.watchDatabase)
	n.serve(netutil.LimitListener(listener, maxConnections), server)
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
