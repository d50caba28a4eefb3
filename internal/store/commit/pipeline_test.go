package commit_test

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"

	"railpool/internal/kit/fault"
	"railpool/internal/store/commit"
	"railpool/internal/store/database"
	"railpool/internal/store/mongod/mongodtest"
)

func TestMain(m *testing.M) { mongodtest.Main(m) }

type counter struct {
	ID    string `bson:"_id"`
	Count int    `bson:"count"`
}

// tally is the tests' pool as one transaction sees it.
type tally struct {
	*commit.Tx
	*commit.Table[string, counter]
}

func (b *tally) raise(id string) int {
	c := b.Get(id)
	if c == nil {
		c = &counter{ID: id}
	}
	c.Count++
	b.Put(id, c)
	return c.Count
}

type job = func(*tally) (int, error)

func raising(id string) job { return func(b *tally) (int, error) { return b.raise(id), nil } }

// rig is a pipeline over a collection of counters.
type rig struct {
	t        *testing.T
	schema   *commit.Schema[counter]
	pipeline *commit.Pipeline[*tally]
	attempts atomic.Int64
}

func newRig(t *testing.T, change func(*commit.Settings)) *rig {
	client, prefix := mongodtest.Client(t)
	db := client.Database(prefix)
	schema := &commit.Schema[counter]{Live: db.Collection("live"), Archive: db.Collection("archive")}
	require.NoError(t, database.EnsureAll(t.Context(), map[*mongo.Collection]database.Layout{schema.Live: {}, schema.Archive: {}}))
	return startRig(t, schema, change)
}

func startRig(t *testing.T, schema *commit.Schema[counter], change func(*commit.Settings)) *rig {
	r, settings := &rig{t: t, schema: schema}, commit.DefaultSettings()
	settings.Timeout = time.Minute
	if change != nil {
		change(&settings)
	}
	var err error
	r.pipeline, err = commit.Start(schema.Live.Database().Client(), settings, func(tx *commit.Tx) *tally {
		r.attempts.Add(1)
		return &tally{tx, commit.NewTable[string](tx, schema)}
	})
	require.NoError(t, err)
	t.Cleanup(r.pipeline.Close)
	return r
}

func (r *rig) do(slot int, decide job) (int, error) {
	return commit.Do(r.t.Context(), r.pipeline, slot, func(*tally) {}, decide)
}

func (r *rig) stored(id string) int {
	c, err := r.schema.One(r.t.Context(), id)
	if assert.NoError(r.t, err); c == nil {
		return 0
	}
	return c.Count
}

// block keeps lane 0 busy until release is called.
func (r *rig) block() (release func()) {
	entered, gate := make(chan struct{}), make(chan struct{})
	release = sync.OnceFunc(func() { close(gate) })
	r.t.Cleanup(release)
	go func() {
		_, _ = r.do(0, func(*tally) (int, error) { // it may outlast a short timeout
			close(entered)
			<-gate
			return 0, nil
		})
	}()
	<-entered
	return release
}

// enqueue returns once a job is in lane 0. Do asks for its context's Done only then.
func (r *rig) enqueue(decide job) <-chan error {
	answer, ctx := make(chan error, 1), noticing{r.t.Context(), make(chan struct{}, 1)}
	go func() {
		_, err := commit.Do(ctx, r.pipeline, 0, func(*tally) {}, decide)
		answer <- err
	}()
	<-ctx.waiting
	return answer
}

type noticing struct {
	context.Context
	waiting chan struct{}
}

func (n noticing) Done() <-chan struct{} {
	n.waiting <- struct{}{}
	return n.Context.Done()
}

// batch has some jobs taken as one batch, and returns their answers.
func (r *rig) batch(jobs ...job) (errs []error) {
	release := r.block()
	var answers []<-chan error
	for _, decide := range jobs {
		answers = append(answers, r.enqueue(decide))
	}
	r.attempts.Store(0)
	release()
	for _, answer := range answers {
		errs = append(errs, <-answer)
	}
	return errs
}

func TestARefusalCostsItsNeighboursNothing(t *testing.T) {
	r, refusal := newRig(t, nil), fault.New(fault.SoldOut, "none left")
	upToTwo := func(b *tally) (int, error) {
		if c := b.Get("a"); c != nil && c.Count == 2 {
			return 0, refusal
		}
		return b.raise("a"), nil
	}
	require.Equal(t, []error{nil, nil, refusal, nil}, r.batch(upToTwo, upToTwo, upToTwo, raising("b")))
	require.EqualValues(t, 1, r.attempts.Load())
	require.Equal(t, []int{2, 1}, []int{r.stored("a"), r.stored("b")})
}

func TestAFailingJobSinksOnlyItself(t *testing.T) {
	r := newRig(t, nil)
	for says, fail := range map[string]func(*tally){
		"panic in a job": func(*tally) { panic("a bug") },
		"a failed read":  func(b *tally) { b.Must(errors.New("a failed read")) },
		"are missing":    func(b *tally) { b.Update(r.schema.Live, "absent", bson.M{"$inc": bson.M{"count": 1}}) },
		"code 11000": func(b *tally) {
			b.Insert(r.schema.Live, counter{ID: "private"})
			b.Insert(r.schema.Live, counter{ID: "private"})
		},
	} {
		bad := func(b *tally) (int, error) {
			b.raise(says)
			fail(b)
			return 0, nil
		}
		errs := r.batch(raising(says), raising(says), bad, raising(says), raising(says))
		require.ErrorContains(t, errs[2], says)
		require.NotContains(t, errs[2].Error(), "private")
		require.NoError(t, errors.Join(errs[0], errs[1], errs[3], errs[4]))
		require.Equal(t, 4, r.stored(says), says)
	}
}

func TestAConflictIsDecidedAgain(t *testing.T) {
	r := newRig(t, nil)
	rival := startRig(t, r.schema, nil)
	// The first round meets the rival's insert, and the second its update.
	for _, want := range []int{2, 4} {
		interfere := sync.OnceFunc(func() {
			_, err := rival.do(0, raising("a"))
			assert.NoError(t, err)
		})
		var committed []int
		got, err := r.do(0, func(b *tally) (int, error) {
			count := b.raise("a")
			b.AfterCommit(func() { committed = append(committed, count) })
			interfere()
			return count, nil
		})
		require.NoError(t, err)
		require.Equal(t, []int{want, want}, []int{got, r.stored("a")})
		require.Equal(t, []int{want}, committed)
	}
	require.EqualValues(t, 4, r.attempts.Load())
}

func TestAFullQueueRefusesWithoutWaiting(t *testing.T) {
	r := newRig(t, func(s *commit.Settings) { s.Queue = 2 })
	release := r.block()
	first, second := r.enqueue(raising("a")), r.enqueue(raising("a"))
	_, err := r.do(0, raising("a"))
	require.ErrorContains(t, err, "too many requests")
	require.True(t, fault.Is(err, fault.Unavailable))
	_, err = r.do(1, raising("b"))
	require.NoError(t, err, "the other lane is free")
	release()
	require.NoError(t, errors.Join(<-first, <-second))
	require.Equal(t, 2, r.stored("a"))
}

func TestAJobThatWaitedTooLongIsDropped(t *testing.T) {
	r := newRig(t, func(s *commit.Settings) { s.Timeout = 500 * time.Millisecond })
	release := r.block()
	require.True(t, fault.Is(<-r.enqueue(raising("late")), fault.Unavailable))
	release()
	require.Eventually(t, func() bool {
		_, err := r.do(0, raising("next"))
		return err == nil
	}, time.Minute, time.Millisecond)
	require.Zero(t, r.stored("late"))
}

func TestTwoPipelinesLoseNoUpdate(t *testing.T) {
	const callers, each = 16, 15
	first := newRig(t, nil)
	rigs := []*rig{first, startRig(t, first.schema, nil)}
	var answers sync.Map
	var running sync.WaitGroup
	for caller := range callers {
		running.Go(func() {
			for range each {
				count, err := rigs[caller%2].do(caller/2, raising("a"))
				_, twice := answers.LoadOrStore(count, true)
				assert.NoError(t, err)
				assert.False(t, twice, "%d was answered twice", count)
			}
		})
	}
	running.Wait()
	require.Equal(t, callers*each, first.stored("a"))
}

func TestATableFollowsADocumentToTheArchive(t *testing.T) {
	r := newRig(t, nil)
	for _, step := range []struct {
		change func(*tally)
		want   string // the counts of the live documents, then of the archived
	}{
		{func(b *tally) { b.raise("a"); b.raise("b"); b.Table.Delete("b") }, "[{a 1}] []"},
		{func(b *tally) { b.raise("a"); b.Archive("a"); b.Archive("absent") }, "[] [{a 2}]"},
		{func(b *tally) { b.raise("a") }, "[] [{a 3}]"},
		{func(b *tally) { b.Table.Delete("a"); b.Create("c", &counter{"c", 9}) }, "[{c 9}] []"},
	} {
		_, err := r.do(0, func(b *tally) (int, error) {
			step.change(b)
			return 0, nil
		})
		live, liveErr := database.All[counter](t.Context(), r.schema.Live, bson.M{})
		archived, archiveErr := database.All[counter](t.Context(), r.schema.Archive, bson.M{})
		require.NoError(t, errors.Join(err, liveErr, archiveErr))
		require.Equal(t, step.want, fmt.Sprint(live, archived))
	}
}
