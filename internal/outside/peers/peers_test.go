package peers

import (
	"context"
	"net"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"railpool/internal/kit/fault"
	"railpool/internal/rail/inventory"
)

// member is a node whose one operation answers with the node's address.
type member struct {
	*Peers
	op      *Operation[string, string]
	stop    func()
	refusal atomic.Pointer[fault.Error]
}

func addresses(t *testing.T, n int) (list []string) {
	for range n {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		require.NoError(t, err)
		defer listener.Close()
		list = append(list, listener.Addr().String())
	}
	return list
}

func join(t *testing.T, nodes []string, self int, secret, version string) *member {
	p, err := Listen(Settings{nodes, nodes[self]}, Node{secret, version, func() error { return nil }})
	require.NoError(t, err)
	m := &member{Peers: p}
	m.op = Add(p, "who", func(context.Context, string) (string, error) {
		if refusal := m.refusal.Load(); refusal != nil {
			return "", refusal
		}
		return nodes[self], nil
	})
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() { p.Run(ctx) })
	m.stop = func() { cancel(); running.Wait() }
	t.Cleanup(m.stop)
	return m
}

// awaitAgreement waits until each slot has exactly one owner.
func awaitAgreement(t *testing.T, members ...*member) {
	require.Eventually(t, func() bool {
		for slot := range inventory.Slots {
			owners := 0
			for _, m := range members {
				if m.Mine(slot) {
					owners++
				}
			}
			if owners != 1 {
				return false
			}
		}
		return true
	}, 20*time.Second, 10*time.Millisecond)
}

func (m *member) foreignSlot() (slot int) {
	for m.Mine(slot) {
		slot++
	}
	return slot
}

func TestSlotsAreSharedEvenlyOverLanesAndMoveOnlyFromADeadNode(t *testing.T) {
	t.Parallel()
	nodes := addresses(t, 3)
	a, b, c := join(t, nodes, 0, "s", "1"), join(t, nodes, 1, "s", "1"), join(t, nodes, 2, "s", "1")
	awaitAgreement(t, a, b, c)
	require.Eventually(t, func() bool { return a.links[0].client.Load() != nil && a.links[1].client.Load() != nil }, 20*time.Second, 10*time.Millisecond)
	var before [inventory.Slots]string
	shares := map[string][2]int{}
	for slot := range before {
		var err error
		before[slot], err = a.op.Do(t.Context(), slot, "")
		require.NoError(t, err)
		share := shares[before[slot]]
		share[slot%2]++
		shares[before[slot]] = share
	}
	for _, node := range nodes {
		require.Greater(t, min(shares[node][0], shares[node][1]), 100)
	}

	c.stop()
	awaitAgreement(t, a, b)
	for slot, was := range before {
		now, err := b.op.Do(t.Context(), slot, "")
		require.NoError(t, err)
		require.True(t, now == was || was == nodes[2], "slot %d moved from %s to %s", slot, was, now)
	}
}

func TestARefusalTravelsAndOverloadIsSoldHere(t *testing.T) {
	t.Parallel()
	nodes := addresses(t, 2)
	a, b := join(t, nodes, 0, "s", "1"), join(t, nodes, 1, "s", "1")
	awaitAgreement(t, a, b)
	slot := a.foreignSlot()

	refusal := &fault.Error{Code: fault.UnpaidOrder, Message: "pay first", Field: "tickets", Order: "X"}
	b.refusal.Store(refusal)
	_, err := a.op.Do(t.Context(), slot, "")
	require.Equal(t, refusal, err)

	b.refusal.Store(fault.New(fault.Unavailable, "busy"))
	who, err := a.op.Do(t.Context(), slot, "")
	require.NoError(t, err)
	require.Equal(t, nodes[0], who)

	a.refusal.Store(fault.New(fault.SoldOut, "sold out"))
	_, err = a.op.Do(t.Context(), slot, "")
	require.True(t, fault.Is(err, fault.Unavailable), "the peer may still sell it, so %v is not the last word", err)
}

func TestAnOldCallIsNotActedOn(t *testing.T) {
	t.Parallel()
	m := join(t, addresses(t, 1), 0, "s", "1")
	var answer Answer[string]
	require.Error(t, service[string, string]{m.op}.Serve(Call[string]{Uptime: -2 * maxAge}, &answer))
	require.Empty(t, answer.Output)
}

func TestAnotherSecretOrVersionIsNoPeer(t *testing.T) {
	t.Parallel()
	nodes := addresses(t, 3)
	a := join(t, nodes, 0, "s", "1")
	join(t, nodes, 1, "other", "1")
	join(t, nodes, 2, "s", "2")
	for i, cause := range []string{"certificate", "version 2"} {
		ctx, cancel := context.WithTimeout(t.Context(), 10*time.Second)
		wasLive, err := a.connect(ctx, &link{address: nodes[i+1]})
		cancel()
		require.False(t, wasLive)
		require.ErrorContains(t, err, cause)
	}
}

func TestANodeOnItsOwnSellsEverything(t *testing.T) {
	p, err := Listen(Settings{}, Node{})
	require.NoError(t, err)
	require.True(t, p.Mine(7))
	got, err := Add(p, "echo", func(_ context.Context, n int) (int, error) { return n, nil }).Do(t.Context(), 7, 42)
	require.NoError(t, err)
	require.Equal(t, 42, got)
}
