package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	toxiproxy "github.com/Shopify/toxiproxy/v2"
	"github.com/rs/zerolog"

	"railpool/bench/rig"
)

// openBehindProxy opens a railway whose nodes reach MongoDB through toxiproxy.
func (t *trial) openBehindProxy(ctx context.Context, nodes int) (*site, *toxiproxy.Proxy, error) {
	s, err := t.prepare(ctx, plan{})
	if err != nil {
		return nil, nil, err
	}
	address, err := freeAddress()
	if err != nil {
		return nil, nil, err
	}
	upstream := s.mongo.members[0].address
	proxy := toxiproxy.NewProxy(toxiproxy.NewServer(toxiproxy.NewMetricsContainer(nil), zerolog.Nop()), "mongodb", address, upstream)
	if err := proxy.Start(); err != nil {
		return nil, nil, err
	}
	t.own.add(proxy.Stop)
	uri := strings.NewReplacer(upstream, address, s.mongo.options, "directConnection=true").Replace(s.program.Settings["mongo.uri"])
	s.program = s.program.With(rig.Settings{"mongo.uri": uri})
	return s, proxy, s.startNodes(ctx, nodes, nodes > 1)
}

func breakNetwork(ctx context.Context, t *trial) error {
	s, proxy, err := t.openBehindProxy(ctx, 2)
	if err != nil {
		return err
	}
	s.startCrowd(ctx, s.timetable.trains)
	for _, fault := range []struct{ what, toxic string }{
		{"cut connections", ""},
		{"delay", `{"type":"latency","stream":"downstream","attributes":{"latency":250,"jitter":200}}`},
		{"lost replies", `{"type":"timeout","stream":"downstream","attributes":{"timeout":0}}`},
		{"replies cut short", `{"type":"limit_data","stream":"downstream","attributes":{"bytes":6000}}`},
	} {
		took := make([]time.Duration, either(t, 3, 1))
		for i := range took {
			if fault.toxic == "" {
				proxy.Stop()
			} else if _, err := proxy.Toxics.AddToxicJson(strings.NewReader(fault.toxic)); err != nil {
				return err
			}
			pause(ctx, time.Duration(2+2*i)*time.Second)
			if proxy.Toxics.ResetToxics(ctx); fault.toxic == "" {
				if err := proxy.Start(); err != nil {
					return err
				}
			}
			if took[i], err = s.sellingAgain(ctx, time.Now()); err != nil {
				return err
			}
			pause(ctx, time.Second)
		}
		t.within("the end of "+fault.what+" until selling", took, 100, afterDatabase)
	}
	return t.finish(ctx, s)
}

// loseDatabase checks what a selling node and a search-only one say without a database, and that both, and one that starts meanwhile, then recover.
func loseDatabase(ctx context.Context, t *trial) error {
	s, proxy, err := t.openBehindProxy(ctx, 1)
	if err != nil {
		return err
	}
	seller := s.nodes[0]
	searcher, err := s.addSearchNode(ctx)
	if err != nil {
		return err
	}
	late, err := s.addNode(ctx, nil)
	if err != nil {
		return err
	}
	late.Kill()
	watched := s.timetable.trains - 1
	s.startCrowd(ctx, watched)

	proxy.Stop()
	if err := errors.Join(late.start(), s.awaitHealth(ctx, seller, http.StatusServiceUnavailable, true), s.awaitHealth(ctx, searcher, http.StatusOK, true)); err != nil {
		return err
	}
	asked := time.Now()
	answer, err := s.send(ctx, seller.Address, post(s.keys["window"], "/v1/orders", "", s.newStory(ctx, nil).ride(0, 0, "A", "B")))
	if answer.Status != http.StatusServiceUnavailable {
		return errors.Join(fmt.Errorf("without a database an order was answered %v", answer), err)
	}
	t.within("an order's 503 without a database", []time.Duration{time.Since(asked)}, 100, time.Second)

	if err := proxy.Start(); err != nil {
		return err
	}
	took, err := s.sellingAgain(ctx, time.Now())
	if err := errors.Join(err, late.Ready(ctx), s.awaitHealth(ctx, seller, http.StatusOK, false), s.awaitHealth(ctx, searcher, http.StatusOK, false)); err != nil {
		return err
	}
	t.within("the database's return until selling", []time.Duration{took}, 100, afterDatabase)
	if _, err := s.timeSales(ctx, searcher, watched, 1); err != nil {
		return err
	}
	late.Kill()
	return t.finish(ctx, s)
}

// awaitHealth waits until a node's /readyz has a status, and its searches do or do not say that they are old.
func (s *site) awaitHealth(ctx context.Context, n *node, ready int, stale bool) error {
	return eventually(ctx, 3*time.Minute, func() error {
		if answer, _ := s.send(ctx, n.Address, get("", "/readyz")); answer.Status != ready {
			return fmt.Errorf("/readyz is %v, not %d", answer, ready)
		}
		answer, _ := s.send(ctx, n.Address, search("", 0))
		if found := decode[availability](answer); len(found.Trains) != s.timetable.trains || found.StaleSeconds > 0 != stale {
			return fmt.Errorf("a search should have every train and stale=%t: %v", stale, answer)
		}
		return nil
	})
}
