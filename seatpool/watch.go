package seatpool

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"railpool/dictionary"
	"railpool/internal/rail/inventory"
	"railpool/internal/store/database"
)

const (
	// awaitChanges is how long the server holds a request for changes when it has none.
	awaitChanges = 250 * time.Millisecond
	// silence is how long a request may go unanswered before the connection is given up.
	silence = 5 * time.Second
	// doubtSettles is how long a commit in doubt may take to land or be reaped.
	doubtSettles = 4 * time.Second
)

var errDoubt = errors.New("a commit's outcome is unknown")

// Run returns a stored run, or nil.
func (p *Pool) Run(ctx context.Context, id inventory.RunID) (*inventory.Run, error) {
	return p.runs.One(ctx, string(id))
}

// Runs returns the stored runs of a start date, and publishes them.
func (p *Pool) Runs(ctx context.Context, start dictionary.Date) ([]*inventory.Run, error) {
	return p.load(ctx, withPrefix(start.Compact()))
}

// Load publishes every stored run.
func (p *Pool) Load(ctx context.Context) error {
	_, err := p.load(ctx, bson.M{})
	return err
}

func (p *Pool) load(ctx context.Context, filter bson.M) ([]*inventory.Run, error) {
	cursor, err := p.runs.Live.Find(ctx, filter, options.Find().SetBatchSize(10_000))
	if err != nil {
		return nil, err
	}
	defer func() { _ = cursor.Close(ctx) }()
	var runs []*inventory.Run
	for cursor.Next(ctx) {
		run, err := p.decodeRun(cursor.Current)
		if err != nil {
			return nil, err
		}
		runs = append(runs, run)
	}
	p.publish(runs...)
	return runs, cursor.Err()
}

// Watch publishes every stored run, and then each change made outside this
// process's own sessions, until ctx ends. It calls current whenever it knows that
// it has missed nothing. After a break it resumes, or loads everything again if it cannot.
func (p *Pool) Watch(ctx context.Context, own []bson.RawValue, current func()) {
	// MongoDB passes over a whole transaction by its session, without looking at its writes.
	others := mongo.Pipeline{
		{{Key: "$match", Value: bson.M{"operationType": bson.M{"$in": bson.A{"insert", "replace"}}, "lsid.id": bson.M{"$nin": own}}}},
		{{Key: "$project", Value: bson.M{"fullDocument": 1}}},
	}
	var token bson.Raw
	for failing := false; ; failing = true {
		err := p.watch(ctx, others, &token, func() { failing = false; current() })
		if ctx.Err() != nil {
			return
		}
		if !failing {
			slog.Warn("lost the stream of run changes", "error", err)
		}
		if !database.Transient(err) {
			token = nil
		}
		select {
		case <-ctx.Done():
		case <-time.After(250 * time.Millisecond):
		}
	}
}

func (p *Pool) watch(ctx context.Context, changes mongo.Pipeline, token *bson.Raw, current func()) error {
	opts := options.ChangeStream().SetMaxAwaitTime(awaitChanges)
	if *token != nil {
		opts.SetResumeAfter(*token)
	}
	opening, cancel := context.WithTimeout(ctx, silence)
	defer cancel()
	stream, err := p.runs.Live.Watch(opening, changes, opts)
	if err != nil {
		return err
	}
	defer func() { _ = stream.Close(opening) }()
	if *token == nil {
		// The stream is opened first, so that no change falls between the two.
		if err := p.Load(ctx); err != nil {
			return err
		}
		current()
	}
	var reload <-chan time.Time
	for {
		select {
		case <-p.doubt:
			reload = time.After(doubtSettles)
		case <-reload:
			return errDoubt
		default:
		}
		if err := p.next(ctx, stream); err != nil {
			if reload != nil {
				*token = nil
			}
			return err
		}
		*token = stream.ResumeToken()
		current()
	}
}

// next publishes the next change, if one comes soon.
func (p *Pool) next(ctx context.Context, stream *mongo.ChangeStream) error {
	ctx, cancel := context.WithTimeout(ctx, silence)
	defer cancel()
	if !stream.TryNext(ctx) {
		if stream.Err() == nil && stream.ID() == 0 {
			return errors.New("the server closed the stream")
		}
		return stream.Err()
	}
	run, err := p.decodeRun(stream.Current.Lookup("fullDocument").Document())
	if err == nil {
		p.publish(run)
	}
	return err
}
