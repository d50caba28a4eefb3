package backup_test

import (
	"bytes"
	"context"
	"crypto/rand"
	"io"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/klauspost/compress/zstd"
	"github.com/stretchr/testify/require"
	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"railpool/internal/ops/backup"
	"railpool/internal/store/database"
	"railpool/internal/store/mongod/mongodtest"
)

func TestMain(m *testing.M) { mongodtest.Main(m) }

// system has two counters in different databases whose sum is always 0. The
// first is followed by padding that does not compress, so that a backup has
// begun to write before it reads the second.
type system struct {
	client         *mongo.Client
	prefix         string
	orders, seats  *mongo.Collection
	documentsTotal int64
}

func at(client *mongo.Client, prefix string) system {
	return system{
		client: client, prefix: prefix,
		orders: client.Database(prefix + "_orderpool").Collection("orders"),
		seats:  client.Database(prefix + "_seatpool").Collection("seats"),
	}
}

func newSystem(t *testing.T) system {
	ctx, s := t.Context(), at(mongodtest.Client(t))
	require.NoError(t, database.Stamp(ctx, s.client, s.prefix, true))
	unique := mongo.IndexModel{
		Keys:    bson.D{{Key: "pad", Value: 1}, {Key: "n", Value: -1}},
		Options: options.Index().SetUnique(true).SetPartialFilterExpression(bson.M{"pad": bson.M{"$exists": true}}),
	}
	require.NoError(t, database.Ensure(ctx, s.orders, database.Layout{Indexes: []mongo.IndexModel{unique}}))
	require.NoError(t, database.Ensure(ctx, s.seats, database.Layout{Clustered: true, Shard: database.RangeByID}))
	documents := []bson.M{{"_id": "counter", "n": 0}}
	for range 1000 {
		pad := make([]byte, 500)
		rand.Read(pad)
		documents = append(documents, bson.M{"pad": pad})
	}
	_, err := s.orders.InsertMany(ctx, documents)
	require.NoError(t, err)
	_, err = s.seats.InsertOne(ctx, documents[0])
	require.NoError(t, err)
	s.documentsTotal = int64(len(documents)) + 1
	return s
}

func (s system) transfer(ctx context.Context) error {
	return s.client.UseSession(ctx, func(ctx context.Context) error {
		_, err := mongo.SessionFromContext(ctx).WithTransaction(ctx, func(ctx context.Context) (any, error) {
			if _, err := s.orders.UpdateByID(ctx, "counter", bson.M{"$inc": bson.M{"n": 1}}); err != nil {
				return nil, err
			}
			return s.seats.UpdateByID(ctx, "counter", bson.M{"$inc": bson.M{"n": -1}})
		})
		return err
	})
}

func counter(t *testing.T, coll *mongo.Collection) int {
	var doc struct{ N int }
	require.NoError(t, coll.FindOne(t.Context(), bson.M{"_id": "counter"}).Decode(&doc))
	return doc.N
}

// interrupted is a file that runs midway before it takes its first bytes.
type interrupted struct {
	file   bytes.Buffer
	once   sync.Once
	midway func()
}

func (w *interrupted) Write(p []byte) (int, error) {
	w.once.Do(w.midway)
	return w.file.Write(p)
}

func (s system) backUp(t *testing.T, midway func()) []byte {
	w := &interrupted{midway: midway}
	summary, err := backup.Write(t.Context(), s.client, s.prefix, w)
	require.NoError(t, err)
	require.Equal(t, s.documentsTotal, summary.Documents)
	return w.file.Bytes()
}

func restored(t *testing.T, file []byte) system {
	s := at(mongodtest.Client(t))
	_, err := backup.Restore(t.Context(), s.client, s.prefix, bytes.NewReader(file))
	require.NoError(t, err)
	return s
}

func TestRestoreGivesBackDocumentsLayoutAndFormat(t *testing.T) {
	ctx, s := t.Context(), newSystem(t)
	neighbour := at(s.client, s.prefix+"_test")
	_, err := neighbour.orders.InsertOne(ctx, bson.M{})
	require.NoError(t, err)

	r := restored(t, s.backUp(t, func() {}))

	require.Equal(t, describe(t, s.orders), describe(t, r.orders))
	require.Equal(t, describe(t, s.seats), describe(t, r.seats))
	require.NoError(t, database.Stamp(ctx, r.client, r.prefix, true))
	names, err := r.client.ListDatabaseNames(ctx, bson.M{"name": bson.Regex{Pattern: "^" + r.prefix}})
	require.NoError(t, err)
	require.ElementsMatch(t, []string{r.prefix + "_orderpool", r.prefix + "_seatpool", r.prefix + "_system"}, names)
}

func describe(t *testing.T, coll *mongo.Collection) []any {
	ctx := t.Context()
	all := func(cursor *mongo.Cursor, err error) (found []bson.M) {
		require.NoError(t, err)
		require.NoError(t, cursor.All(ctx, &found))
		return found
	}
	return []any{
		all(coll.Database().ListCollections(ctx, bson.M{}))[0]["options"],
		all(coll.Indexes().List(ctx)),
		all(coll.Find(ctx, bson.M{}, options.Find().SetSort(bson.M{"_id": 1}))),
	}
}

func TestBackupIsOneInstantOfALiveSystem(t *testing.T) {
	s := newSystem(t)
	require.NoError(t, s.transfer(t.Context()))
	ctx, stop := context.WithCancel(t.Context())
	var selling sync.WaitGroup
	selling.Go(func() {
		for ctx.Err() == nil && s.transfer(t.Context()) == nil {
			time.Sleep(time.Millisecond)
		}
	})
	var later int
	file := s.backUp(t, func() {
		require.NoError(t, s.transfer(t.Context()))
		later = counter(t, s.orders)
	})
	stop()
	selling.Wait()

	r := restored(t, file)
	require.Positive(t, counter(t, r.orders))
	require.Less(t, counter(t, r.orders), later)
	require.Zero(t, counter(t, r.orders)+counter(t, r.seats))
}

func TestADayRetiredMidwayIsNeverSilentlyMissing(t *testing.T) {
	s := newSystem(t)
	w := &interrupted{midway: func() { require.NoError(t, s.seats.Drop(t.Context())) }}
	if _, err := backup.Write(t.Context(), s.client, s.prefix, w); err != nil {
		require.ErrorContains(t, err, "seatpool.seats")
		t.Log(err)
		return
	}
	require.Zero(t, counter(t, restored(t, w.file.Bytes()).seats))
}

func TestBackupOutlastsTheServersHistory(t *testing.T) {
	s := newSystem(t)
	ctx, admin := t.Context(), s.client.Database("admin")
	const name = "minSnapshotHistoryWindowInSeconds"
	setWindow := func(seconds int32) (was int32) {
		reply, err := admin.RunCommand(ctx, bson.D{{Key: "setParameter", Value: 1}, {Key: name, Value: seconds}}).Raw()
		require.NoError(t, err)
		return reply.Lookup("was").Int32()
	}
	if admin.RunCommand(ctx, bson.D{{Key: "isdbgrid", Value: 1}}).Err() == nil {
		t.Skip("a mongos cannot change its shards' window")
	}
	defer setWindow(setWindow(0))
	outlast := func() {
		for range 12 {
			require.NoError(t, s.transfer(ctx))
			time.Sleep(100 * time.Millisecond)
		}
	}

	require.Zero(t, counter(t, restored(t, s.backUp(t, outlast)).seats))
	require.Zero(t, setWindow(0), "the window is put back")

	_, err := backup.Write(ctx, s.client, s.prefix, &interrupted{midway: func() { setWindow(0); outlast() }})
	require.ErrorContains(t, err, "hostManager", "the control: with a narrow window the backup fails")
}

func TestBadFilesLeaveNothing(t *testing.T) {
	file := newSystem(t).backUp(t, func() {})
	flipped := slices.Clone(file)
	flipped[len(file)/2] ^= 1
	edited := func(edit func([]byte) []byte) []byte {
		plain, err := zstd.DecodeTo(nil, file)
		require.NoError(t, err)
		return zstd.EncodeTo(nil, edit(plain))
	}
	replaced := func(old, replacement string) []byte {
		return edited(func(b []byte) []byte { return bytes.Replace(b, []byte(old), []byte(replacement), 1) })
	}
	for name, c := range map[string]struct {
		file []byte
		want string
	}{
		"empty":             {nil, "cut short"},
		"text":              {[]byte("train,consist\n"), "not a railpool backup"},
		"half":              {file[:len(file)/2], "cut short"},
		"last byte missing": {file[:len(file)-1], "cut short"},
		"flipped bit":       {flipped, "damaged"},
		"twice":             {slices.Concat(file, file), "does not end"},
		"edited":            {replaced("counter", "Counter"), "checksum"},
		"another prefix":    {replaced("orderpool", "test_pool"), "another prefix"},
		"newer backup":      {replaced("railpool_backup\x00\x01", "railpool_backup\x00\x02"), "newer railpool"},
		"newer data":        {replaced("version\x00"+string(rune(database.FormatVersion)), "version\x00"+string(rune(database.FormatVersion+1))), "newer railpool"},
	} {
		t.Run(name, func(t *testing.T) {
			client, prefix := mongodtest.Client(t)
			_, err := backup.Restore(t.Context(), client, prefix, bytes.NewReader(c.file))
			require.ErrorContains(t, err, c.want)
			names, err := database.Names(t.Context(), client, prefix)
			require.NoError(t, err)
			require.Empty(t, names)
		})
	}
}

func TestAnUnfinishedRestoreIsNotASystem(t *testing.T) {
	file := newSystem(t).backUp(t, func() {})
	client, prefix := mongodtest.Client(t)
	r, w := io.Pipe()
	done := make(chan error)
	go func() {
		_, err := backup.Restore(t.Context(), client, prefix, r)
		done <- err
	}()
	_, err := w.Write(file[:len(file)-100])
	require.NoError(t, err)
	require.ErrorContains(t, database.Stamp(t.Context(), client, prefix, false), "restore")

	_, err = w.Write(file[len(file)-100:])
	require.NoError(t, err)
	require.NoError(t, w.Close())
	require.NoError(t, <-done)
	require.NoError(t, database.Stamp(t.Context(), client, prefix, false))
}

func TestRestoreNeverReplacesData(t *testing.T) {
	s := newSystem(t)
	file := s.backUp(t, func() {})
	require.NoError(t, s.transfer(t.Context()))
	_, err := backup.Restore(t.Context(), s.client, s.prefix, bytes.NewReader(file))
	require.ErrorContains(t, err, "already has data")
	require.Equal(t, 1, counter(t, s.orders))
}

func TestThereIsNoBackupOfNothing(t *testing.T) {
	client, prefix := mongodtest.Client(t)
	_, err := backup.Write(t.Context(), client, prefix, io.Discard)
	require.ErrorContains(t, err, "no railpool data")
}
