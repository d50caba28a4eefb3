package commit

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"time"

	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"
	"go.mongodb.org/mongo-driver/v2/mongo/readconcern"
)

const (
	maxLoadRounds = 4
	maxBackOff    = 40 * time.Millisecond
	// outageAttempts is how often a batch is tried without a database. The
	// second try covers a dropped connection; more would only delay the 503.
	outageAttempts = 2
)

// settle answers every job. It retries conflicts until the jobs' deadlines,
// and halves a batch that fails otherwise, so that one job cannot sink the rest.
func (l *lane[B]) settle(ctx context.Context, jobs []*job[B]) {
	var contested claims
	for conflicts, outages := 0, 0; ctx.Err() == nil; {
		now := time.Now()
		if jobs = slices.DeleteFunc(jobs, func(j *job[B]) bool { return now.After(j.deadline) }); len(jobs) == 0 {
			return
		}
		err := l.attemptLocked(ctx, jobs, contested)
		switch failure := classify(err); {
		case err == nil:
			batchSize.Observe(float64(len(jobs)))
			batchSeconds.Observe(time.Since(now).Seconds())
			for _, j := range jobs {
				j.answer <- j.refusal
			}
			return
		case failure == conflict:
			retries.WithLabelValues("conflict").Inc()
			time.Sleep(rand.N(1 + min(time.Duration(conflicts)*2*time.Millisecond, maxBackOff)))
			if conflicts++; contested == nil {
				contested = claims{}
			}
		case failure == outage:
			retries.WithLabelValues("outage").Inc()
			if outages++; outages == outageAttempts || errors.Is(err, errCommitUnknown) || time.Since(now) > time.Second {
				slog.Warn("a batch could not reach the database", "jobs", len(jobs), "error", err)
				answerAll(jobs, unavailable("the database is not available"))
				return
			}
		case len(jobs) > 1:
			retries.WithLabelValues("split").Inc()
			l.settle(ctx, jobs[:len(jobs)/2])
			jobs = jobs[len(jobs)/2:]
		default:
			answerAll(jobs, err)
			return
		}
	}
}

func answerAll[B any](jobs []*job[B], err error) {
	for _, j := range jobs {
		j.answer <- err
	}
}

// attemptLocked is given claims after a conflict. They are empty at first: that
// attempt keeps this node's other lanes out, so only another node can make it need them.
func (l *lane[B]) attemptLocked(ctx context.Context, jobs []*job[B], contested claims) error {
	if contested != nil {
		l.alone.Lock()
		defer l.alone.Unlock()
	} else {
		l.alone.RLock()
		defer l.alone.RUnlock()
	}
	// An attempt outlasts Close: one that was cut off could leave its transaction open, in its rivals' way.
	ctx = context.WithoutCancel(ctx)
	defer func() {
		ctx, cancel := context.WithTimeout(ctx, time.Second)
		defer cancel()
		_ = l.session.AbortTransaction(ctx) // the only error is that no transaction is open
	}()
	attempting, cancel := context.WithTimeout(ctx, l.settings.Timeout)
	defer cancel()
	return l.attempt(mongo.NewSessionContext(attempting, l.session), jobs, contested)
}

func (l *lane[B]) attempt(ctx context.Context, jobs []*job[B], contested claims) (err error) {
	defer catch(&err)
	if err := l.session.StartTransaction(options.Transaction().SetReadConcern(readconcern.Snapshot())); err != nil {
		return err
	}
	l.buffers.bulk.count, l.buffers.insert.count = 0, 0 // an abandoned attempt may have left writes
	tx := &Tx{ctx: ctx, client: l.client, lane: l.name, buffers: &l.buffers}
	contested.lock(tx)
	batch := l.begin(tx)
	for range maxLoadRounds {
		for _, j := range jobs {
			j.load(batch)
		}
		if !tx.fetch() {
			break
		}
	}
	for _, j := range jobs {
		j.refusal = j.decide(batch)
	}
	contested.note(tx)
	tx.write()
	var hooks []func()
	if err = commit(ctx, l.session); err == nil {
		hooks = tx.onCommit
	} else if errors.Is(err, errCommitUnknown) {
		hooks = tx.onDoubt
	}
	for _, f := range hooks {
		f()
	}
	return err
}

// catch, when deferred, turns an abandoned attempt into an error.
func catch(err *error) {
	switch r := recover().(type) {
	case nil:
	case abort:
		*err = r.err
	default:
		*err = fmt.Errorf("panic in a job: %v\n%s", r, debug.Stack())
	}
}

// commit asks again while the outcome is unknown: the server remembers it, and committing twice is harmless.
func commit(ctx context.Context, session *mongo.Session) error {
	for {
		err := session.CommitTransaction(ctx)
		if err == nil || hasLabel(err, "TransientTransactionError") {
			return err
		}
		if !hasLabel(err, "UnknownTransactionCommitResult") || ctx.Err() != nil {
			return fmt.Errorf("%w: %w", errCommitUnknown, err)
		}
		retries.WithLabelValues("commit").Inc()
		time.Sleep(maxBackOff)
	}
}
