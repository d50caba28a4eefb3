package main

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"railpool/bench/load"
	"railpool/bench/rig"
)

// The products. Gin is the baseline's server sending fixed bytes.
const (
	railpool = "railpool"
	baseline = "baseline"
	gin      = "gin"
)

// A session is one product, started on a stage, and the only one running.
type session struct {
	*bench
	product string
	stage   *stage
	node    *node // nil unless the product is railpool
	target  load.Target
	deck    *load.Deck
	sales   []load.Sale // paid orders that an earlier run left for the next
	gates   *gates      // nil until their tickets can board
	stops   []func() error

	row *row // takes the figures of the current run
}

func (b *bench) newSession(product string, s *stage) *session {
	return &session{
		bench: b, product: product, stage: s, target: load.Target{Seed: b.seed},
		deck: load.NewDeck(s.trains, s.dates, 1, b.seed),
	}
}

// start starts the product with nothing sold. Call stop even if it fails.
func (s *session) start(ctx context.Context) error {
	if s.product != railpool {
		return s.startBaseline(ctx)
	}
	if err := s.open(ctx, s.stage); err != nil {
		return err
	}
	data := filepath.Join(s.work, "data")
	s.onStop(func() error { return os.RemoveAll(data) })
	if _, err := rig.Output(exec.CommandContext(ctx, "cp", "-a", s.stage.data, data)); err != nil {
		return err
	}
	s.adopt(s.stageNode(s.stage, data), s.stage.key)
	return s.restart(ctx)
}

func (s *session) adopt(n *node, key string) {
	s.node, s.target.Key = n, key
	s.onStop(n.stop)
}

// restart serves railpool with the node's present clock and settings.
func (s *session) restart(ctx context.Context) error {
	if err := s.node.stop(); err != nil {
		return err
	}
	if err := s.node.start(ctx); err != nil {
		return err
	}
	s.target.Address = s.node.server.Address
	return nil
}

// actAs has the load use another key until the returned function is called.
func (s *session) actAs(key string) (restore func()) {
	usual := s.target.Key
	s.target.Key = key
	return func() { s.target.Key = usual }
}

func (s *session) onStop(stop func() error) { s.stops = append(s.stops, stop) }

func (s *session) stop() error {
	var err error
	for _, stop := range slices.Backward(s.stops) {
		err = errors.Join(err, stop())
	}
	s.stops = nil
	return err
}

// check audits railpool.
func (s *session) check(ctx context.Context) error {
	if s.node == nil || !s.audit {
		return nil
	}
	return s.timeCommand(ctx, "audit", "audit")
}
