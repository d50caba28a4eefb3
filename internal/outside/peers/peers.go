// Package peers sends each train's sales to one of several nodes, so that
// rivals for a run queue there instead of colliding in the database. It only
// buys speed: any node can sell any seat, and does when its peer cannot.
package peers

import (
	"context"
	"crypto/sha256"
	"crypto/tls"
	"encoding/binary"
	"errors"
	"fmt"
	"net"
	"net/rpc"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"railpool/internal/kit/fault"
	"railpool/internal/rail/inventory"
)

// maxNodes bounds the list, as every node keeps a connection to every other.
const maxNodes = 64

// Settings are the keys under peers.
type Settings struct {
	Nodes []string `mapstructure:"nodes"` // the host:port at which each selling node hears from the others
	Self  string   `mapstructure:"self"`  // this node's entry, on which it listens
}

// Validate names the first setting that has a bad value.
func (s Settings) Validate() error {
	for i, node := range s.Nodes {
		if host, port, err := net.SplitHostPort(node); err != nil || host == "" || port == "" {
			return fault.Field("nodes", "entry %d must be host:port", i+1)
		}
		if slices.Index(s.Nodes, node) != i {
			return fault.Field("nodes", "lists %s twice", node)
		}
	}
	if len(s.Nodes) > maxNodes {
		return fault.Field("nodes", "may list %d nodes", maxNodes)
	}
	if s.Self != "" && !slices.Contains(s.Nodes, s.Self) {
		return fault.Field("self", "must be one of peers.nodes")
	}
	return nil
}

// Node is what peers need to know of this node.
type Node struct {
	Secret  string       // the same on all nodes, and known to nobody else
	Version string       // only nodes of one version work together
	Ready   func() error // says why the node cannot sell
}

// Peers is one node's view of the selling nodes. A nil *Peers is a node on its own.
type Peers struct {
	node     Node
	began    time.Time
	tls      *tls.Config
	listener net.Listener
	server   *rpc.Server
	links    []*link
	// ranks lists for each slot the peers that come before this node, in an order on which all nodes agree.
	ranks [inventory.Slots][]*link
}

// link is the way to one peer.
type link struct {
	address string
	client  atomic.Pointer[rpc.Client] // nil unless the peer is known to be selling
	uptime  atomic.Int64               // the peer's, at its last heartbeat
}

// Listen opens this node's port for its peers. It returns nil if the settings name none.
func Listen(s Settings, node Node) (_ *Peers, err error) {
	if len(s.Nodes) == 0 {
		return nil, nil
	}
	if s.Self == "" {
		return nil, errors.New("setting peers.self: must say which of peers.nodes this node is")
	}
	p := &Peers{node: node, began: time.Now(), server: rpc.NewServer()}
	if p.tls, err = mutualTLS(node.Secret); err != nil {
		return nil, err
	}
	if err := p.server.RegisterName(heart, pulse{p}); err != nil {
		return nil, err
	}
	if p.listener, err = net.Listen("tcp", s.Self); err != nil {
		return nil, fmt.Errorf("setting peers.self: %w", err)
	}
	for _, address := range s.Nodes {
		if address != s.Self {
			p.links = append(p.links, &link{address: address})
		}
	}
	for slot := range p.ranks {
		p.ranks[slot] = rank(p.links, s.Self, slot)
	}
	return p, nil
}

// rank is rendezvous hashing: when a node goes, only its own slots move, and they spread over the rest.
func rank(links []*link, self string, slot int) []*link {
	weight := func(address string) int {
		sum := sha256.Sum256(fmt.Append(nil, address, "/", slot))
		return int(binary.BigEndian.Uint64(sum[:]) >> 2)
	}
	ahead := slices.DeleteFunc(slices.Clone(links), func(l *link) bool { return weight(l.address) < weight(self) })
	slices.SortFunc(ahead, func(a, b *link) int { return weight(b.address) - weight(a.address) })
	return ahead
}

// Run answers peers and watches them, until ctx ends. Every operation must have been added first.
func (p *Peers) Run(ctx context.Context) {
	var workers sync.WaitGroup
	for _, l := range p.links {
		workers.Go(func() { p.watch(ctx, l) })
	}
	p.accept(ctx)
	workers.Wait()
}

// Mine reports whether this node is the first live one in line for a slot.
func (p *Peers) Mine(slot int) bool {
	_, client := p.owner(slot)
	return client == nil
}

func (p *Peers) owner(slot int) (*link, *rpc.Client) {
	if p != nil {
		for _, l := range p.ranks[slot] {
			if client := l.client.Load(); client != nil {
				return l, client
			}
		}
	}
	return nil, nil
}
