// Package commit is the group-commit pipeline through which every pool is
// written. A lane takes whatever jobs are waiting and, in one snapshot
// transaction, loads what they need, decides each in turn and writes the
// result. A job is answered only once its batch is majority-committed and
// journalled. The package knows no pool.
package commit

import (
	"context"
	"crypto/rand"
	"sync"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"railpool/internal/kit/fault"
)

// Settings bound the pipeline.
type Settings struct {
	Lanes   int           `mapstructure:"lanes"`   // batches that commit side by side
	Queue   int           `mapstructure:"queue"`   // jobs that may wait in a lane
	Batch   int           `mapstructure:"batch"`   // jobs in one transaction
	Timeout time.Duration `mapstructure:"timeout"` // how long a job may wait for its answer
}

// DefaultSettings suit a machine with two cores.
func DefaultSettings() Settings {
	return Settings{Lanes: 2, Queue: 2048, Batch: 512, Timeout: 8 * time.Second}
}

// Pipeline runs jobs against B, the caller's view of one transaction.
type Pipeline[B any] struct {
	client   *mongo.Client
	settings Settings
	begin    func(*Tx) B
	lanes    []*lane[B]
	stop     context.CancelFunc
	stopped  sync.WaitGroup

	// alone is shared by first attempts and held alone by a retry after a
	// conflict, so that this node's lanes cannot keep aborting one another.
	alone sync.RWMutex
}

// lane is a queue, and the session in which all its batches commit.
type lane[B any] struct {
	*Pipeline[B]
	name    string
	queue   chan *job[B]
	session *mongo.Session
	buffers buffers
}

type job[B any] struct {
	load     func(B)
	decide   func(B) error
	deadline time.Time
	refusal  error
	answer   chan error
}

// Start returns a running pipeline. It calls begin at the start of every attempt.
func Start[B any](client *mongo.Client, settings Settings, begin func(*Tx) B) (*Pipeline[B], error) {
	ctx, stop := context.WithCancel(context.Background())
	p := &Pipeline[B]{client: client, settings: settings, begin: begin, stop: stop}
	for range settings.Lanes {
		session, err := client.StartSession(options.Session().SetCausalConsistency(false))
		if err != nil {
			p.Close()
			return nil, err
		}
		l := &lane[B]{Pipeline: p, name: rand.Text()[:12], queue: make(chan *job[B], settings.Queue), session: session}
		p.lanes = append(p.lanes, l)
		p.stopped.Go(func() { l.drain(ctx) })
	}
	return p, nil
}

// Sessions returns the IDs under which the pipeline's transactions are logged.
func (p *Pipeline[B]) Sessions() (ids []bson.RawValue) {
	for _, l := range p.lanes {
		ids = append(ids, l.session.ID().Lookup("id"))
	}
	return ids
}

// Close stops the lanes once their batches in hand are done. Jobs still waiting are never applied.
func (p *Pipeline[B]) Close() {
	p.stop()
	p.stopped.Wait()
}

// Do runs one job in the lane that slot selects, and waits for its answer.
//
// load names the documents that the job will need; it is called until it asks
// for nothing new. decide may run more than once, each time on a fresh B. It
// refuses by returning an error. Whatever it has changed by then is still written.
//
// A fault.Unavailable error leaves it open whether the job was applied.
func Do[B, R any](ctx context.Context, p *Pipeline[B], slot int, load func(B), decide func(B) (R, error)) (R, error) {
	var result, none R
	if ctx.Err() != nil {
		return none, unavailable("the request has run out of time")
	}
	j := &job[B]{load: load, deadline: time.Now().Add(p.settings.Timeout), answer: make(chan error, 1)}
	j.decide = func(b B) (err error) {
		result, err = decide(b)
		return err
	}
	select {
	case p.lanes[slot%len(p.lanes)].queue <- j:
		queued.Inc()
	default:
		return none, unavailable("too many requests are waiting")
	}
	timeout := time.NewTimer(p.settings.Timeout)
	defer timeout.Stop()
	select {
	case err := <-j.answer:
		if err != nil {
			return none, err
		}
		return result, nil
	case <-timeout.C:
	case <-ctx.Done():
	}
	return none, unavailable("the database did not answer in time")
}

func unavailable(reason string) error {
	return &fault.Error{Code: fault.Unavailable, Message: reason + "; send the request again with the same Idempotency-Key", RetryAfter: time.Second}
}

func (l *lane[B]) drain(ctx context.Context) {
	defer l.session.EndSession(ctx)
	for {
		select {
		case <-ctx.Done():
			return
		case first := <-l.queue:
			jobs := make([]*job[B], 1+min(len(l.queue), l.settings.Batch-1))
			jobs[0] = first
			for i := range jobs[1:] {
				jobs[i+1] = <-l.queue
			}
			queued.Sub(float64(len(jobs)))
			l.settle(ctx, jobs)
		}
	}
}
