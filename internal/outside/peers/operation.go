package peers

import (
	"context"
	"errors"
	"net/rpc"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"railpool/internal/kit/fault"
)

var (
	forwards = promauto.NewCounterVec(prometheus.CounterOpts{
		Name: "railpool_peer_forwards_total", Help: "Requests sent to the node that sells their train, by who answered.",
	}, []string{"answered"})
	byPeer, bySelf = forwards.WithLabelValues("peer"), forwards.WithLabelValues("self")
)

const (
	// maxAge is how old a call may be, counted from the heartbeat before it. A
	// node that wakes from a freeze must not act on what its peers have long since answered.
	maxAge = beatEvery + patience
	// callTimeout bounds the work for a peer, whose own caller has given up by then.
	callTimeout = 15 * time.Second
)

// Call is a request as it travels.
type Call[In any] struct {
	Input  In
	Uptime time.Duration // the receiver's, when the sender last heard it
}

// Answer is a result or a refusal as it travels.
type Answer[Out any] struct {
	Output  Out
	Refusal *fault.Error
}

// Operation is work that is best done by the node that sells its train.
type Operation[In, Out any] struct {
	peers  *Peers
	method string
	here   func(context.Context, In) (Out, error)
}

// Add offers an operation to the peers. In and Out travel as gob. here must be
// safe to repeat with the same input, as two nodes may both come to run it.
func Add[In, Out any](p *Peers, name string, here func(context.Context, In) (Out, error)) *Operation[In, Out] {
	op := &Operation[In, Out]{p, name + ".Serve", here}
	if p != nil {
		if err := p.server.RegisterName(name, service[In, Out]{op}); err != nil {
			panic(err) // the name is taken
		}
	}
	return op
}

// Do runs the operation on the node that sells a slot, and here if that one does not answer or is overloaded.
func (op *Operation[In, Out]) Do(ctx context.Context, slot int, in In) (out Out, err error) {
	l, client := op.peers.owner(slot)
	if client == nil {
		return op.here(ctx, in)
	}
	var answer Answer[Out]
	select {
	case <-ctx.Done():
		return out, errInDoubt
	case call := <-client.Go(op.method, Call[In]{in, time.Duration(l.uptime.Load())}, &answer, make(chan *rpc.Call, 1)).Done:
		if call.Error == nil {
			byPeer.Inc()
			if answer.Refusal != nil {
				return out, answer.Refusal
			}
			return answer.Output, nil
		}
	}
	bySelf.Inc()
	// The peer may yet apply the request. That is harmless after a success, but would make a refusal untrue.
	out, err = op.here(ctx, in)
	if _, refused := errors.AsType[*fault.Error](err); refused {
		err = errInDoubt
	}
	return out, err
}

var errInDoubt = &fault.Error{
	Code: fault.Unavailable, Message: "the node that sells this train did not answer; send the request again with the same Idempotency-Key", RetryAfter: time.Second,
}

// service is the receiving end of an Operation. It never forwards, so a request cannot go round.
type service[In, Out any] struct{ op *Operation[In, Out] }

// Serve is called by net/rpc. An error sends the request back to its own node.
func (s service[In, Out]) Serve(call Call[In], answer *Answer[Out]) (err error) {
	if time.Since(s.op.peers.began)-call.Uptime > maxAge {
		return errors.New("the request is too old")
	}
	defer func() {
		if recover() != nil {
			err = errors.New("the request failed") // the sender then runs it itself, and logs the cause
		}
	}()
	ctx, cancel := context.WithTimeout(context.Background(), callTimeout)
	defer cancel()
	out, err := s.op.here(ctx, call.Input)
	if err == nil {
		answer.Output = out
	} else if refusal, ok := errors.AsType[*fault.Error](err); ok && refusal.Code != fault.Unavailable {
		answer.Refusal, err = refusal, nil
	}
	return err
}
