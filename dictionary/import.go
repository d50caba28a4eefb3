package dictionary

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/x/bsonx/bsoncore"

	"railpool/internal/kit/fault"
	"railpool/internal/store/database"
)

const (
	maxImportAttempts = 20
	insertBatch       = 5000
	// deadImport is the age at which an unfinished import is cleared away even
	// though no newer one has overtaken it.
	deadImport = time.Hour
)

var contentCollections = [...]string{stationsCollection, consistsCollection, tariffsCollection, trainsCollection, transfersCollection}

// encoded is a dictionary's documents, for each of contentCollections.
type encoded [len(contentCollections)][]bson.Raw

// Importer says who imports a dictionary, and on what conditions.
type Importer struct {
	By string
	// Key, if set, makes a repeat return the version that the first import stored.
	Key string
	// Previous, if set, is the version that they compared it with. If another has come since, it is refused.
	Previous *int
	// Record, if set, is called in the transaction that makes a new version count.
	Record func(ctx context.Context, version int) error
}

// Import stores a dictionary as a new version, unless it equals the latest,
// whose number it then returns. It refuses one that is not Sellable.
//
// An import takes the next number, writes its documents under it, and then
// marks the number complete: that one write makes it visible. Having done so it
// abandons every unfinished import before it, dead or alive. A live one starts again.
func (s *Store) Import(ctx context.Context, d *Dictionary, by Importer) (version int, err error) {
	if err := d.Sellable(); err != nil {
		return 0, err
	}
	head, documents, err := encode(d)
	if err != nil {
		return 0, fmt.Errorf("encoding the dictionary: %w", err)
	}
	head.By = by.By
	if by.Key != "" {
		head.Keys = []string{by.Key}
	}
	for range maxImportAttempts {
		version, err := s.tryImport(ctx, head, &documents, by)
		if err != nil {
			return 0, fmt.Errorf("importing the dictionary: %w", err)
		}
		if version > 0 {
			if err := s.sweep(ctx, version); err != nil {
				slog.WarnContext(ctx, "unfinished dictionary imports are left for the next import to clear", "error", err)
			}
			return version, nil
		}
	}
	return 0, fault.New(fault.Conflict, "other imports keep overtaking this one; try again")
}

// Digest is equal for two dictionaries exactly when Import would store the same for both.
func (d *Dictionary) Digest() (string, error) {
	head, _, err := encode(d)
	return head.Digest, err
}

// tryImport returns 0 if a rival import got in the way.
func (s *Store) tryImport(ctx context.Context, head versionDocument, documents *encoded, by Importer) (int, error) {
	latest, err := s.newest(ctx, bson.M{"state": complete})
	if err != nil {
		return 0, err
	}
	if version, err := s.storedAlready(ctx, head, latest, by); version > 0 || err != nil {
		return version, err
	}
	if by.Previous != nil && *by.Previous != latest.Version {
		return 0, fault.New(fault.VersionChanged, "%s has imported version %d since this was compared with version %d; check it again", latest.By, latest.Version, *by.Previous)
	}
	highest, err := s.newest(ctx, bson.M{})
	if err != nil {
		return 0, err
	}
	head.Version, head.At = highest.Version+1, time.Now()
	versions := s.db.Collection(versionsCollection)
	if _, err := versions.InsertOne(ctx, head); mongo.IsDuplicateKeyError(err) {
		return 0, nil
	} else if err != nil {
		return 0, err
	}
	for i, name := range contentCollections {
		if err := insert(ctx, s.db.Collection(name), head.Version, documents[i]); err != nil {
			return 0, err
		}
	}
	if by.Previous != nil || by.Key != "" {
		if alone, err := s.overtake(ctx, latest.Version, head.Version); err != nil || !alone {
			return 0, err
		}
	}
	return s.complete(ctx, head.Version, by)
}

// complete makes a version count, and returns it. It returns 0 if a rival has abandoned it.
func (s *Store) complete(ctx context.Context, version int, by Importer) (completed int, err error) {
	err = database.Transact(ctx, s.db.Client(), func(ctx context.Context) error {
		result, err := s.db.Collection(versionsCollection).UpdateOne(ctx, bson.M{"_id": version, "state": importing}, bson.M{"$set": bson.M{"state": complete}})
		if completed = 0; err != nil || result.MatchedCount == 0 {
			return err
		}
		if completed = version; by.Record == nil {
			return nil
		}
		return by.Record(ctx, version)
	})
	return completed, err
}

// storedAlready returns the version that an earlier import with this key stored, or the latest if that is the same, or else 0.
func (s *Store) storedAlready(ctx context.Context, head, latest versionDocument, by Importer) (int, error) {
	if by.Key != "" {
		first, err := s.newest(ctx, bson.M{"state": complete, "keys": by.Key})
		if first.Version > 0 && first.Digest != head.Digest {
			return 0, fault.New(fault.IdempotencyMismatch, "this Idempotency-Key was used for a different timetable")
		} else if first.Version > 0 || err != nil {
			return first.Version, err
		}
	}
	if latest.Digest != head.Digest {
		return 0, nil
	}
	if by.Key == "" {
		return latest.Version, nil
	}
	_, err := s.db.Collection(versionsCollection).UpdateByID(ctx, latest.Version, bson.M{"$addToSet": bson.M{"keys": by.Key}})
	return latest.Version, err
}

// overtake abandons the unfinished imports before one, and reports whether none has finished since it began.
// If one has, it abandons this one too.
func (s *Store) overtake(ctx context.Context, latest, own int) (alone bool, err error) {
	abandon := func(numbers bson.M) error {
		_, err := s.db.Collection(versionsCollection).UpdateMany(ctx, bson.M{"_id": numbers, "state": importing}, bson.M{"$set": bson.M{"state": abandoned}})
		return err
	}
	if err := abandon(bson.M{"$lt": own}); err != nil {
		return false, err
	}
	if now, err := s.Latest(ctx); err != nil || now == latest {
		return err == nil, err
	}
	return false, abandon(bson.M{"$eq": own})
}

func insert(ctx context.Context, collection *mongo.Collection, version int, documents []bson.Raw) error {
	if _, err := collection.Indexes().CreateOne(ctx, mongo.IndexModel{Keys: bson.M{"version": 1}}); err != nil {
		return err
	}
	field := bsoncore.AppendInt32Element(nil, "version", int32(version))
	for batch := range slices.Chunk(documents, insertBatch) {
		stamped := each(batch, func(document bson.Raw) bson.Raw {
			elements := document[4 : len(document)-1] // between its length and its terminator
			return bsoncore.BuildDocument(nil, field, elements)
		})
		if _, err := collection.InsertMany(ctx, stamped); err != nil {
			return err
		}
	}
	return nil
}

// sweep deletes what unfinished imports have written. An abandoned version
// keeps its own document, so that its number is never used again.
func (s *Store) sweep(ctx context.Context, latest int) error {
	versions := s.db.Collection(versionsCollection)
	if _, err := versions.Indexes().CreateOne(ctx, mongo.IndexModel{Keys: bson.D{{Key: "state", Value: 1}, {Key: "_id", Value: 1}}}); err != nil {
		return err
	}
	unfinished := bson.M{"state": importing, "$or": bson.A{
		bson.M{"_id": bson.M{"$lt": latest}}, bson.M{"at": bson.M{"$lt": time.Now().Add(-deadImport)}},
	}}
	if _, err := versions.UpdateMany(ctx, unfinished, bson.M{"$set": bson.M{"state": abandoned}}); err != nil {
		return err
	}
	var numbers []int
	if err := versions.Distinct(ctx, "_id", bson.M{"state": abandoned}).Decode(&numbers); err != nil || len(numbers) == 0 {
		return err
	}
	for _, name := range contentCollections {
		if _, err := s.db.Collection(name).DeleteMany(ctx, bson.M{"version": bson.M{"$in": numbers}}); err != nil {
			return err
		}
	}
	return nil
}

// encode returns a dictionary's documents without their version. The digest covers all of them.
func encode(d *Dictionary) (head versionDocument, documents encoded, err error) {
	head = versionDocument{Format: storeFormat, State: importing, Currency: d.Currency, FareStep: d.FareStep}
	head.Counts, head.Transfers = d.Counts(), len(d.Transfers)
	if d.OwnZone {
		head.Zone = d.Zone.String()
	}
	hash := sha256.New()
	hash.Write(digest{}.text(head.Currency).number(int64(head.FareStep)).text(head.Zone))
	if head.Agency, head.Language = d.Agency, d.Language; d.Agency+d.Language != "" { // stored digests were made without them
		hash.Write(digest{}.text(d.Agency).text(d.Language))
	}
	marshal := func(document any) bson.Raw {
		raw, marshalErr := bson.Marshal(document)
		hash.Write(raw)
		if err == nil {
			err = marshalErr
		}
		return raw
	}
	c := contentsOf(d)
	documents = encoded{
		marshalAll(c.stations, marshal), marshalAll(c.consists, marshal), marshalAll(c.tariffs, marshal), marshalAll(c.trains, marshal),
		marshalAll(c.transfers, marshal),
	}
	head.Digest = hex.EncodeToString(hash.Sum(nil))
	return head, documents, err
}

func marshalAll[Document any](documents []Document, marshal func(any) bson.Raw) []bson.Raw {
	return each(documents, func(document Document) bson.Raw { return marshal(document) })
}
