package commit

import (
	"context"
	"errors"
	"slices"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"
)

// Schema tells a Table where its documents live and how they are coded.
type Schema[D any] struct {
	Live    *mongo.Collection
	Archive *mongo.Collection // optional; holds what Table.Archive moved there

	Decode func(bson.Raw) (*D, error) // nil means bson.Unmarshal
	Encode func(*D) any               // nil means the document itself
}

// One reads a live or archived document outside any transaction. It returns nil if there is none.
func (s *Schema[D]) One(ctx context.Context, id string) (*D, error) {
	for _, coll := range []*mongo.Collection{s.Live, s.Archive} {
		if coll == nil {
			break
		}
		raw, err := coll.FindOne(ctx, byID(id)).Raw()
		if err == nil {
			return s.decode(raw)
		} else if !errors.Is(err, mongo.ErrNoDocuments) {
			return nil, err
		}
	}
	return nil, nil
}

func byID(id any) bson.D { return bson.D{{Key: "_id", Value: id}} }

func (s *Schema[D]) decode(raw bson.Raw) (*D, error) {
	if s.Decode != nil {
		return s.Decode(raw)
	}
	doc := new(D)
	return doc, bson.Unmarshal(raw, doc)
}

// Table is a collection, keyed by a string _id, as one transaction sees it:
// each document is read once, changed in memory, and written once.
type Table[K ~string, D any] struct {
	tx      *Tx
	schema  *Schema[D]
	rows    map[K]*row[K, D]
	wanted  []string
	changed []*row[K, D]
}

type row[K ~string, D any] struct {
	key      K
	doc      *D
	from, to *mongo.Collection // where it was read and where it belongs; nil for nowhere
	wanted   bool
	loaded   bool
	changed  bool
}

// NewTable returns the transaction's view of a collection.
func NewTable[K ~string, D any](tx *Tx, schema *Schema[D]) *Table[K, D] {
	t := &Table[K, D]{tx: tx, schema: schema, rows: map[K]*row[K, D]{}}
	tx.tables = append(tx.tables, t)
	tx.BeforeWrite(t.flush)
	return t
}

// Want asks for a document to be read with the rest of the batch's. It
// returns the document if an earlier round has read it, and otherwise nil.
func (t *Table[K, D]) Want(key K) *D {
	r := t.want(key)
	r.wanted = true
	return r.doc
}

// Get returns a document, or nil if there is none. One that was not wanted
// beforehand costs a read of its own, and is counted as a miss.
func (t *Table[K, D]) Get(key K) *D { return t.load(key).doc }

// Put stores a new or changed document.
func (t *Table[K, D]) Put(key K, doc *D) {
	r := t.change(key)
	r.doc = doc
	if r.to == nil {
		r.to = t.schema.Live
	}
}

// Create stores a document whose key is new by construction, without looking for it.
func (t *Table[K, D]) Create(key K, doc *D) {
	if t.rows[key] == nil {
		t.rows[key] = &row[K, D]{key: key, loaded: true}
	}
	t.Put(key, doc)
}

// Delete removes a document.
func (t *Table[K, D]) Delete(key K) {
	r := t.change(key)
	r.doc, r.to = nil, nil
}

// Archive moves a document to the archive, where Get still finds it.
func (t *Table[K, D]) Archive(key K) {
	if r := t.change(key); r.doc != nil {
		r.to = t.schema.Archive
	}
}

// Changed returns the documents that the transaction stores.
func (t *Table[K, D]) Changed() []*D {
	docs := make([]*D, 0, len(t.changed))
	for _, r := range t.changed {
		if r.doc != nil {
			docs = append(docs, r.doc)
		}
	}
	return docs
}

func (t *Table[K, D]) want(key K) *row[K, D] {
	r := t.rows[key]
	if r == nil {
		r = &row[K, D]{key: key}
		t.rows[key] = r
		t.wanted = append(t.wanted, string(key))
	}
	return r
}

func (t *Table[K, D]) load(key K) *row[K, D] {
	r := t.want(key)
	if !r.loaded {
		if !r.wanted {
			misses.WithLabelValues(t.schema.Live.Name()).Inc()
		}
		t.fetch()
	}
	return r
}

func (t *Table[K, D]) change(key K) *row[K, D] {
	r := t.load(key)
	if !r.changed {
		r.changed = true
		t.changed = append(t.changed, r)
	}
	return r
}

func (t *Table[K, D]) fetch() bool {
	keys := t.wanted
	if len(keys) == 0 {
		return false
	}
	t.wanted = nil
	for _, key := range keys {
		t.rows[K(key)].loaded = true
	}
	t.read(t.schema.Live, keys)
	keys = slices.DeleteFunc(keys, func(key string) bool { return t.rows[K(key)].from != nil })
	if t.schema.Archive != nil && len(keys) > 0 {
		t.read(t.schema.Archive, keys)
	}
	return true
}

func (t *Table[K, D]) read(coll *mongo.Collection, keys []string) {
	cursor, err := coll.Find(t.tx.ctx, byID(bson.D{{Key: "$in", Value: keys}}), options.Find().SetBatchSize(int32(len(keys)+1)))
	t.tx.Must(err)
	for cursor.Next(t.tx.ctx) {
		r := t.rows[K(cursor.Current.Lookup("_id").StringValue())]
		r.from, r.to = coll, coll
		r.doc, err = t.schema.decode(cursor.Current)
		t.tx.Must(err)
	}
	t.tx.Must(cursor.Err())
}

func (t *Table[K, D]) flush() {
	for _, r := range t.changed {
		if r.from != nil && r.from != r.to {
			t.tx.Delete(r.from, string(r.key))
		}
		if r.to == nil {
			continue
		}
		var doc any = r.doc
		if t.schema.Encode != nil {
			doc = t.schema.Encode(r.doc)
		}
		if r.from == r.to {
			t.tx.Update(r.to, string(r.key), doc)
		} else {
			t.tx.Insert(r.to, doc)
		}
	}
}
