package dictionary_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"golang.org/x/sync/errgroup"

	"railpool/dictionary"
	dt "railpool/dictionary/dictionarytest"
	"railpool/internal/kit/fault"
	"railpool/internal/store/mongod/mongodtest"
)

func TestMain(m *testing.M) { mongodtest.Main(m) }

func newStore(t testing.TB) (*dictionary.Store, *mongo.Database) {
	client, prefix := mongodtest.Client(t)
	return dictionary.NewStore(client, prefix, dt.Zone), client.Database(prefix + "_dictionary")
}

// edition is the test railway with one fare changed.
func edition(t *testing.T, n int) *dictionary.Dictionary {
	return dt.Railway.With("fares.csv", strings.Replace(dt.Railway["fares.csv"], "538.00", fmt.Sprint(500+n), 1)).Read(t)
}

func mustImport(t *testing.T, store *dictionary.Store, d *dictionary.Dictionary) int {
	version, err := store.Import(t.Context(), d, dictionary.Importer{By: "test"})
	require.NoError(t, err)
	return version
}

func requireLatest(t *testing.T, store *dictionary.Store, want int) {
	latest, err := store.Latest(t.Context())
	require.NoError(t, err)
	require.Equal(t, want, latest)
}

func TestVersionsAreKeptAndLoaded(t *testing.T) {
	store, _ := newStore(t)
	requireLatest(t, store, 0)
	first := edition(t, 1)
	second := dt.Railway.With("settings.csv", "currency,fare_step,timezone\nEUR,0.10,Europe/Berlin\n").Read(t)
	require.Equal(t, 1, mustImport(t, store, first))
	require.Equal(t, 1, mustImport(t, store, edition(t, 1)), "equal content makes no new version")
	require.Equal(t, 2, mustImport(t, store, second))
	requireLatest(t, store, 2)

	for version, want := range map[int]*dictionary.Dictionary{1: first, 2: second} {
		loaded, err := store.Load(t.Context(), version)
		require.NoError(t, err)
		require.Equal(t, version, loaded.Version)
		require.Same(t, loaded, store.Cached(version))
		dt.RequireSame(t, want, loaded)
	}
	require.Equal(t, 2, mustImport(t, store, store.Cached(2)))
	store.Forget(func(version int) bool { return version == 2 })
	require.Nil(t, store.Cached(1))
	require.NotNil(t, store.Cached(2))

	versions, err := store.Versions(t.Context(), 0, 0)
	require.NoError(t, err)
	require.Len(t, versions, 2)
	require.Equal(t, dictionary.VersionInfo{Version: 2, At: versions[0].At, By: "test", Counts: second.Counts()}, versions[0])
	_, err = store.Load(t.Context(), 3)
	require.True(t, fault.Is(err, fault.NotFound))
}

func TestAnUnfinishedImportIsInvisibleAndClearedAway(t *testing.T) {
	store, db := newStore(t)
	mustImport(t, store, edition(t, 1))
	// A rule that refuses trains stops the import where a crash would: with its stations written.
	collMod := func(validator bson.M) {
		require.NoError(t, db.RunCommand(t.Context(), bson.D{{Key: "collMod", Value: "trains"}, {Key: "validator", Value: validator}}).Err())
	}
	leftOver := func() int64 {
		n, err := db.Collection("stations").CountDocuments(t.Context(), bson.M{"version": 2})
		require.NoError(t, err)
		return n
	}
	collMod(bson.M{"version": 1})
	_, err := store.Import(t.Context(), edition(t, 2), dictionary.Importer{By: "test"})
	require.Error(t, err)
	require.NotZero(t, leftOver())
	requireLatest(t, store, 1)
	_, err = store.Load(t.Context(), 2)
	require.True(t, fault.Is(err, fault.NotFound))

	collMod(bson.M{})
	require.Equal(t, 3, mustImport(t, store, edition(t, 2)))
	require.Zero(t, leftOver())
}

func TestConcurrentImportsEachGetTheirOwnWholeVersion(t *testing.T) {
	store, db := newStore(t)
	const rivals = 6
	var group errgroup.Group
	var versions [rivals]int
	for n := range rivals {
		d := edition(t, n)
		group.Go(func() (err error) {
			versions[n], err = store.Import(t.Context(), d, dictionary.Importer{By: "test"})
			return err
		})
	}
	require.NoError(t, group.Wait())
	for n, version := range versions {
		loaded, err := store.Load(t.Context(), version)
		require.NoError(t, err)
		dt.RequireSame(t, edition(t, n), loaded)
	}
	trains, err := db.Collection("trains").CountDocuments(t.Context(), bson.M{})
	require.NoError(t, err)
	require.EqualValues(t, rivals*5, trains)
}

func TestStoreRefusesWhatItCannotSell(t *testing.T) {
	store, db := newStore(t)
	_, err := store.Import(t.Context(), dt.Files{"a.csv": "train,station,arrive,depart\nG1,A,,8:00\n,B,9:00,\n"}.Read(t), dictionary.Importer{By: "test"})
	require.ErrorContains(t, err, "add consists.csv")

	mustImport(t, store, edition(t, 1))
	_, err = db.Collection("trains").DeleteOne(t.Context(), bson.M{"train": "K9"})
	require.NoError(t, err)
	_, err = store.Load(t.Context(), 1)
	require.ErrorContains(t, err, "damaged")

	_, err = db.Collection("versions").InsertOne(t.Context(), bson.M{"_id": 2, "state": "complete", "format": 2, "at": time.Now()})
	require.NoError(t, err)
	_, err = store.Latest(t.Context())
	require.ErrorContains(t, err, "format 2")
}

// BenchmarkTimetable times the timetable at the path in the variable TIMETABLE.
func BenchmarkTimetable(b *testing.B) {
	d := dt.Timed(b)
	store, db := newStore(b)
	b.Run("check", func(b *testing.B) {
		for b.Loop() {
			dt.Timed(b)
		}
	})
	b.Run("import", func(b *testing.B) {
		for b.Loop() {
			require.NoError(b, db.Drop(b.Context()))
			_, err := store.Import(b.Context(), d, dictionary.Importer{By: "benchmark"})
			require.NoError(b, err)
		}
	})
	b.Run("load", func(b *testing.B) {
		version, err := store.Import(b.Context(), d, dictionary.Importer{By: "benchmark"})
		require.NoError(b, err)
		for b.Loop() {
			store.Forget(func(int) bool { return false })
			_, err := store.Load(b.Context(), version)
			require.NoError(b, err)
		}
		dt.RequireSame(b, d, store.Cached(version))
	})
}
