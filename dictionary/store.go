package dictionary

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"sync"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"
	"golang.org/x/sync/singleflight"

	"railpool/internal/kit/fault"
	"railpool/internal/rail/money"
	"railpool/internal/store/database"
)

// storeFormat is the layout of the stored documents. A newer one is refused.
const storeFormat = 1

// The collections. Each document but a version's own has a field "version".
const (
	versionsCollection  = "versions"
	trainsCollection    = "trains"
	stationsCollection  = "stations"
	consistsCollection  = "consists"
	tariffsCollection   = "tariffs"
	transfersCollection = "transfers"
)

const loadTimeout = 2 * time.Minute

// Store keeps the versions of the dictionary in the database PREFIX_dictionary.
type Store struct {
	db   *mongo.Database
	zone *time.Location

	loading singleflight.Group
	mu      sync.RWMutex
	loaded  map[int]*Dictionary
}

// VersionInfo describes a stored version. Numbers rise, and may have gaps.
type VersionInfo struct {
	Version int       `bson:"_id" json:"version"`
	At      time.Time `bson:"at" json:"at"`
	By      string    `bson:"by" json:"by"`
	Counts  `bson:",inline"`
}

type versionDocument struct {
	VersionInfo `bson:",inline"`
	Format      int          `bson:"format"`
	State       string       `bson:"state"`
	Keys        []string     `bson:"keys,omitempty"` // of the imports that it answered
	Digest      string       `bson:"digest"`
	Currency    string       `bson:"currency"`
	FareStep    money.Amount `bson:"fare_step"`
	Zone        string       `bson:"timezone,omitempty"`
	Transfers   int          `bson:"transfers,omitempty"`
	Agency      string       `bson:"agency,omitempty"`
	Language    string       `bson:"language,omitempty"`
}

// The states of a version. It leaves importing once, for one of the other two.
const (
	importing = "importing"
	complete  = "complete"
	abandoned = "abandoned"
)

// NewStore returns the store of a railway. Zone is the zone of dictionaries that name none.
func NewStore(client *mongo.Client, prefix string, zone *time.Location) *Store {
	return &Store{db: client.Database(prefix + "_dictionary"), zone: zone, loaded: map[int]*Dictionary{}}
}

// newest returns the highest version that matches, or a zero document.
func (s *Store) newest(ctx context.Context, filter bson.M) (versionDocument, error) {
	var document versionDocument
	err := s.db.Collection(versionsCollection).FindOne(ctx, filter, options.FindOne().SetSort(bson.M{"_id": -1})).Decode(&document)
	if err != nil && !errors.Is(err, mongo.ErrNoDocuments) {
		return document, fmt.Errorf("reading dictionary versions: %w", err)
	}
	if document.Format > storeFormat {
		return document, fmt.Errorf("dictionary version %d has format %d, and this railpool reads up to %d; upgrade it",
			document.Version, document.Format, storeFormat)
	}
	return document, nil
}

// Latest returns the newest version, or 0 if none has been imported.
func (s *Store) Latest(ctx context.Context) (int, error) {
	document, err := s.newest(ctx, bson.M{"state": complete})
	return document.Version, err
}

// Versions lists up to limit versions below one, newest first. Zero sets no bound for either.
func (s *Store) Versions(ctx context.Context, below, limit int) ([]VersionInfo, error) {
	filter := bson.M{"state": complete, "_id": bson.M{"$lt": cmp.Or(below, math.MaxInt)}}
	return database.All[VersionInfo](ctx, s.db.Collection(versionsCollection), filter, options.Find().SetSort(bson.M{"_id": -1}).SetLimit(int64(limit)))
}

// Cached returns a version if it is in memory, or nil.
func (s *Store) Cached(version int) *Dictionary {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return s.loaded[version]
}

// Load returns a version, which stays in memory until Forget drops it. An
// unknown version is a fault.NotFound.
func (s *Store) Load(ctx context.Context, version int) (*Dictionary, error) {
	if d := s.Cached(version); d != nil {
		return d, nil
	}
	results := s.loading.DoChan(strconv.Itoa(version), func() (any, error) {
		if d := s.Cached(version); d != nil {
			return d, nil
		}
		// The load serves every waiter, so it shares neither the first one's deadline nor its transaction.
		shared, cancel := context.WithTimeout(context.Background(), loadTimeout)
		defer cancel()
		d, err := s.read(shared, version)
		if err != nil {
			return nil, err
		}
		s.mu.Lock()
		defer s.mu.Unlock()
		s.loaded[version] = d
		return d, nil
	})
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case result := <-results:
		d, _ := result.Val.(*Dictionary)
		return d, result.Err
	}
}

// Forget drops from memory each version that keep does not want.
func (s *Store) Forget(keep func(version int) bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	maps.DeleteFunc(s.loaded, func(version int, _ *Dictionary) bool { return !keep(version) })
}

func (s *Store) read(ctx context.Context, version int) (*Dictionary, error) {
	head, err := s.newest(ctx, bson.M{"_id": version, "state": complete})
	if err != nil {
		return nil, err
	}
	if head.Version == 0 {
		return nil, fault.New(fault.NotFound, "there is no dictionary version %d", version)
	}
	r := &restorer{
		Dictionary: &Dictionary{Version: version, Currency: head.Currency, FareStep: head.FareStep, Zone: s.zone},
		stations:   map[string]*Station{}, consists: map[string]*Consist{}, tariffs: map[string]*Tariff{},
	}
	r.Agency, r.Language = head.Agency, head.Language
	r.Transfers = make([]Transfer, head.Transfers)
	if own := r.zone(head.Zone); own != nil {
		r.Zone, r.OwnZone = own, true
	}
	if err := errors.Join(
		scan(ctx, s.db.Collection(stationsCollection), version, r.station),
		scan(ctx, s.db.Collection(consistsCollection), version, r.consist),
		scan(ctx, s.db.Collection(tariffsCollection), version, r.tariff),
		scan(ctx, s.db.Collection(trainsCollection), version, r.train),
		scan(ctx, s.db.Collection(transfersCollection), version, r.transfer),
	); err != nil {
		return nil, fmt.Errorf("loading dictionary version %d: %w", version, err)
	}
	r.need(!slices.Contains(r.Transfers, Transfer{}), "it lacks some of its transfers")
	if r.need(r.Counts() == head.Counts, "it holds %+v, not %+v", r.Counts(), head.Counts); r.err != nil {
		return nil, fmt.Errorf("dictionary version %d is damaged: %w", version, r.err)
	}
	r.index()
	return r.Dictionary, nil
}

func scan[Document any](ctx context.Context, collection *mongo.Collection, version int, visit func(*Document)) error {
	return database.Each(ctx, collection, bson.M{"version": version}, visit, options.Find().SetProjection(bson.M{"trains": 0, "seats": 0}))
}
