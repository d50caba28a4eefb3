package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"railpool/bench/rig"
	"railpool/internal/outside/payment/paymenttest"
)

// plan says what kind of railway a row needs.
type plan struct {
	mongo     *deployment // nil for the lab's common one
	builtIn   bool
	nodes     int
	peers     bool
	timetable timetable
	settings  rig.Settings
	refusals  []string // the codes with which an order may be refused, besides the usual
}

// site is one railway: its databases, nodes, gateways and buyers.
type site struct {
	plan
	*client
	trial    *trial
	prefix   string
	program  rig.Railpool
	nodes    []*node
	keys     map[string]string // by role
	gateways []*paymenttest.Fake

	began   time.Time
	skipped atomic.Int64 // how far the railway's clock has been put forward
	crowd   crowd
}

// node is a process that can be started again on the same address.
type node struct {
	*rig.Node
	site     *site
	settings rig.Settings
}

// open starts a railway with its sale window open.
func (t *trial) open(ctx context.Context, p plan) (*site, error) {
	s, err := t.prepare(ctx, p)
	if err != nil {
		return nil, err
	}
	return s, s.startNodes(ctx, p.nodes, p.peers)
}

// prepare is open with no node started.
func (t *trial) prepare(ctx context.Context, p plan) (_ *site, err error) {
	p.timetable = cmp.Or(p.timetable, timetable{trains: 6, days: 2, seats: either(t, 2000, 500)})
	s := &site{plan: p, trial: t, prefix: fmt.Sprint("site", t.sites.Add(1)), began: time.Now(), keys: map[string]string{}}
	dir, err := t.folder(s.prefix)
	if err != nil {
		return nil, err
	}
	journal, err := os.Create(filepath.Join(dir, "replies.jsonl"))
	if err != nil {
		return nil, err
	}
	s.client = newClient(journal)
	t.own.add(func() { _ = journal.Close() }) // it is only for a person to read
	s.program = rig.Railpool{Binary: t.binary, Dir: dir, Settings: rig.Settings{
		"mongo.uri": "", "mongo.prefix": s.prefix, "order.hold": "4s", "rate_limit.enabled": "false", "public_url": "http://127.0.0.1",
		"boarding.opens": boardingOpens,
	}}
	if err := s.useMongo(ctx); err != nil {
		return nil, err
	}
	s.program = s.program.With(s.startGateways(ctx)).With(p.settings)
	if err := p.timetable.write(filepath.Join(dir, "timetable"), 0); err != nil {
		return nil, err
	}
	_, err = s.railpool().Run(ctx, "dictionary", "import", "timetable")
	for _, role := range []string{"window", "agency", "operator", "gate"} {
		if err == nil {
			s.keys[role], err = s.railpool().AddKey(ctx, role, role)
		}
	}
	if err == nil {
		_, err = s.railpool().Run(ctx, "rollover")
	}
	return s, err
}

func (s *site) useMongo(ctx context.Context) (err error) {
	if s.builtIn {
		return nil
	}
	if s.mongo == nil {
		if s.mongo, err = s.trial.common(); err != nil {
			return err
		}
	}
	s.program.Settings["mongo.uri"] = s.mongo.uri(s.prefix + "-sell")
	return s.mongo.addUsers(ctx, s.prefix)
}

// startGateways returns the settings for a Stripe, an Alipay and a WeChat Pay that drop, repeat and delay
// callbacks, and lose replies. Stripe also answers with 500s.
func (s *site) startGateways(ctx context.Context) rig.Settings {
	settings, test := rig.Settings{}, asTest{ctx: ctx, trial: s.trial}
	s.gateways = []*paymenttest.Fake{paymenttest.NewStripe(test), paymenttest.NewAlipay(test), paymenttest.NewWeChat(test)}
	for _, gateway := range s.gateways {
		gateway.SetClock(s.now)
		gateway.Misbehave(paymenttest.Faults{Seed: s.trial.seed, Drop: 0.1, Repeat: 0.3, MaxDelay: 400 * time.Millisecond, LoseReply: 0.2, Crash: 0.05})
		for _, pair := range gateway.Env() {
			name, value, _ := strings.Cut(strings.TrimPrefix(pair, "RAILPOOL_"), "=")
			settings[name] = value
		}
	}
	return settings
}

func (s *site) now() time.Time {
	return opening.Add(time.Since(s.began) + time.Duration(s.skipped.Load()))
}

// railpool returns the program with its clock set, for a process that starts now.
func (s *site) railpool() rig.Railpool {
	return s.program.With(rig.Settings{"clock": s.now().Format(time.RFC3339Nano)})
}

// startNodes replaces the selling nodes.
func (s *site) startNodes(ctx context.Context, count int, peers bool) (err error) {
	s.stopNodes()
	s.nodes, s.addresses = nil, nil
	ports := make([]string, count)
	for i := range ports {
		if ports[i], err = freeAddress(); err != nil {
			return err
		}
	}
	for _, port := range ports {
		var settings rig.Settings
		if peers {
			settings = rig.Settings{"peers.nodes": strings.Join(ports, ","), "peers.self": port}
		}
		n, err := s.addNode(ctx, settings)
		if err != nil {
			return err
		}
		s.nodes, s.addresses = append(s.nodes, n), append(s.addresses, n.Address)
	}
	for i, gateway := range s.gateways {
		gateway.CallbackTo("http://" + s.addresses[i%count] + "/v1/payments/" + gateway.Method + "/callback")
	}
	return nil
}

func (s *site) stopNodes() {
	for _, n := range s.nodes {
		if err := n.Stop(); err != nil {
			s.complain("a node did not stop cleanly: %w", err)
		}
	}
}

// addNode starts a node to which buyers are not sent.
func (s *site) addNode(ctx context.Context, settings rig.Settings) (*node, error) {
	address, err := freeAddress()
	if err != nil {
		return nil, err
	}
	n := &node{site: s, settings: rig.Railpool{Settings: settings}.With(rig.Settings{"listen": address}).Settings}
	if err := n.start(); err != nil {
		return nil, err
	}
	s.trial.own.add(func() {
		if n.Node != nil {
			n.Kill()
		}
	})
	return n, n.Ready(ctx)
}

// addSearchNode starts one whose database user can read no personal data, and write nothing.
func (s *site) addSearchNode(ctx context.Context) (*node, error) {
	return s.addNode(ctx, rig.Settings{"search_only": "true", "mongo.uri": strings.Replace(s.program.Settings["mongo.uri"], "-sell:", "-search:", 1)})
}

func (n *node) start() (err error) {
	n.Node, err = n.site.railpool().With(n.settings).Start()
	return err
}
