package peers

import (
	"context"
	"crypto/tls"
	"fmt"
	"log/slog"
	"net"
	"net/rpc"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

const (
	beatEvery = 200 * time.Millisecond
	// patience is how long a peer may take over a heartbeat or a handshake before it counts as down.
	patience = 1500 * time.Millisecond
	heart    = "heart"
)

var livePeers = promauto.NewGauge(prometheus.GaugeOpts{Name: "railpool_peers_live", Help: "Other nodes that are known to be selling."})

type pulse struct{ peers *Peers }

// Beat is called by net/rpc. It fails unless this node can take the caller's requests.
func (h pulse) Beat(version string, uptime *time.Duration) error {
	if own := h.peers.node.Version; version != own {
		return fmt.Errorf("it runs version %s", own)
	}
	*uptime = time.Since(h.peers.began)
	return h.peers.node.Ready()
}

// watch keeps a link connected whenever its peer is selling.
func (p *Peers) watch(ctx context.Context, l *link) {
	for warned := false; ; warned = true {
		wasLive, err := p.connect(ctx, l)
		if ctx.Err() != nil {
			return
		}
		if wasLive || !warned {
			slog.Warn("a peer is not selling; its trains are sold by the rest", "peer", l.address, "cause", err)
		}
		time.Sleep(beatEvery)
	}
}

// connect lasts until a heartbeat fails. Closing the connection then ends every call that waits on it.
func (p *Peers) connect(ctx context.Context, l *link) (wasLive bool, err error) {
	conn, err := (&tls.Dialer{NetDialer: &net.Dialer{Timeout: patience}, Config: p.tls}).DialContext(ctx, "tcp", l.address)
	if err != nil {
		return false, err
	}
	client := rpc.NewClient(gather(conn.(*tls.Conn)))
	defer client.Close()
	defer context.AfterFunc(ctx, func() { _ = client.Close() })()
	if err := p.beat(l, conn, client); err != nil {
		return false, err
	}
	slog.Info("a peer is selling", "peer", l.address)
	l.client.Store(client)
	livePeers.Inc()
	for err == nil {
		time.Sleep(beatEvery)
		err = p.beat(l, conn, client)
	}
	l.client.Store(nil)
	livePeers.Dec()
	return true, err
}

func (p *Peers) beat(l *link, conn net.Conn, client *rpc.Client) error {
	var uptime time.Duration
	if err := conn.SetReadDeadline(time.Now().Add(patience + beatEvery)); err != nil {
		return err
	}
	if err := client.Call(heart+".Beat", p.node.Version, &uptime); err != nil {
		return err
	}
	l.uptime.Store(int64(uptime))
	return nil
}
