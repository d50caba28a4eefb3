package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"time"

	"railpool/bench/rig"
)

// shard runs the load, some kills and the rate through a mongos over two shards.
func shard(ctx context.Context, t *trial) error {
	cluster, err := t.shardedCluster(ctx, &t.own)
	if err != nil {
		return err
	}
	if err := t.showSales(ctx, cluster, 2*time.Second, 30); err != nil {
		return err
	}
	if err := t.strike(ctx, plan{mongo: cluster, nodes: 2, peers: true}, "kill -9 of a node until it sells every train", 5, func(s *site) (time.Duration, error) {
		fault := time.Now()
		s.nodes[0].Kill()
		if err := s.nodes[0].start(); err != nil {
			return 0, err
		}
		return s.sellingAgain(ctx, fault, s.nodes[0])
	}); err != nil {
		return err
	}
	m, err := t.openMarket(ctx, plan{mongo: cluster, timetable: timetable{trains: 20, days: 2, seats: 1500}})
	if err != nil {
		return err
	}
	rates, err := m.sell(ctx, 1, false, 2*measured)
	if err != nil {
		return err
	}
	t.note("one node on two shards", "%.0f orders/s", rates[0])
	return m.close(ctx)
}

// shardScenarios runs the end-to-end tests through a mongos over two shards.
func shardScenarios(ctx context.Context, t *trial) error {
	cluster, err := t.shardedCluster(ctx, &t.own)
	if err != nil {
		return err
	}
	tests := exec.CommandContext(ctx, "go", "test", "-count=1", "-p=1", fmt.Sprint("-timeout=", 2*rowLimit), "railpool/internal/e2e/...")
	tests.Env = append(os.Environ(), "RAILPOOL_TEST_MONGO_URI="+cluster.uri("root"))
	if _, err := rig.Output(tests); err != nil {
		return err
	}
	t.note("go test ./internal/e2e/... on two shards", "passes")
	return nil
}
