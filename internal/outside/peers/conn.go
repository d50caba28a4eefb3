package peers

import (
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"math/big"
	"runtime"
	"sync"
	"time"
)

const certificateName = "railpool-peer"

// mutualTLS derives one certificate from the nodes' secret. Each end demands
// it of the other, so nobody else can read a passenger's details or pose as a peer.
func mutualTLS(secret string) (*tls.Config, error) {
	seed := sha256.Sum256([]byte(secret))
	key := ed25519.NewKeyFromSeed(seed[:])
	template := &x509.Certificate{
		SerialNumber: big.NewInt(1), DNSNames: []string{certificateName},
		NotBefore: time.Unix(0, 0), NotAfter: time.Date(9999, 1, 1, 0, 0, 0, 0, time.UTC),
	}
	der, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key) // Ed25519 signs without randomness, so all nodes get the same certificate
	if err != nil {
		return nil, err
	}
	certificate, err := x509.ParseCertificate(der)
	if err != nil {
		return nil, err
	}
	trusted := x509.NewCertPool()
	trusted.AddCert(certificate)
	return &tls.Config{
		MinVersion: tls.VersionTLS13, ServerName: certificateName, Certificates: []tls.Certificate{{Certificate: [][]byte{der}, PrivateKey: key}},
		RootCAs: trusted, ClientCAs: trusted, ClientAuth: tls.RequireAndVerifyClientCert,
	}, nil
}

func (p *Peers) accept(ctx context.Context) {
	context.AfterFunc(ctx, func() { _ = p.listener.Close() })
	for ctx.Err() == nil {
		conn, err := p.listener.Accept()
		if err != nil {
			time.Sleep(beatEvery) // out of files, or stopping
			continue
		}
		go func() {
			defer conn.Close()
			defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
			greeting, cancel := context.WithTimeout(ctx, patience)
			defer cancel()
			if secure := tls.Server(conn, p.tls); secure.HandshakeContext(greeting) == nil {
				p.server.ServeConn(gather(secure))
			}
		}()
	}
}

// gatherer is a connection whose Write never blocks, and which sends all that
// has gathered in one go. A committed batch's answers thus cost one system call.
// What can gather is bounded by the requests in flight.
type gatherer struct {
	*tls.Conn
	mu       sync.Mutex
	gathered []byte
	sending  bool
}

func gather(conn *tls.Conn) *gatherer { return &gatherer{Conn: conn} }

func (g *gatherer) Write(data []byte) (int, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.gathered = append(g.gathered, data...)
	if !g.sending {
		g.sending = true
		go g.send()
	}
	return len(data), nil
}

func (g *gatherer) send() {
	for data := []byte(nil); ; {
		runtime.Gosched() // other writers get a moment to add to this send
		g.mu.Lock()
		data, g.gathered = g.gathered, data[:0]
		g.sending = len(data) > 0
		g.mu.Unlock()
		if len(data) == 0 {
			return
		}
		if _, err := g.Conn.Write(data); err != nil {
			_ = g.Close() // the next Read then fails, which ends the calls in progress
		}
	}
}

// Close skips TLS's farewell, which would wait for a frozen peer.
func (g *gatherer) Close() error { return g.NetConn().Close() }
