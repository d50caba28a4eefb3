package commit

import (
	"bytes"
	"fmt"
	"iter"
	"slices"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/x/bsonx/bsoncore"
)

// writes is what a bulkWrite in the making needs besides its bytes.
type writes struct {
	matches     int64 // documents that its updates must find
	collections []*mongo.Collection

	scratch bytes.Buffer
	encoder *bson.Encoder // writes to scratch
}

// Insert adds a document. Here and below, a document is a bson.Raw or anything that encodes as one.
func (tx *Tx) Insert(coll *mongo.Collection, doc any) { tx.add("insert", coll, "", "document", doc) }

// Update replaces a document, or applies update operators to it. It must exist.
func (tx *Tx) Update(coll *mongo.Collection, id string, update any) {
	tx.writes.matches++
	tx.add("update", coll, id, "updateMods", update)
}

// Upsert is Update for a document that may not exist yet.
func (tx *Tx) Upsert(coll *mongo.Collection, id string, update any) {
	tx.writes.matches++
	tx.add("update", coll, id, "updateMods", update, bsoncore.AppendBooleanElement(nil, "upsert", true)...)
}

// Delete removes a document if it exists.
func (tx *Tx) Delete(coll *mongo.Collection, id string) { tx.add("delete", coll, id, "", nil) }

func (tx *Tx) add(verb string, coll *mongo.Collection, id, field string, doc any, options ...byte) {
	if tx.rehearsal {
		return
	}
	w := &tx.writes
	namespace := slices.Index(w.collections, coll)
	if namespace < 0 {
		namespace, w.collections = len(w.collections), append(w.collections, coll)
	}
	c := &tx.buffers.bulk
	if c.count == 0 {
		c.begin(bsoncore.AppendInt32Element(nil, "bulkWrite", 1), "ops")
	}
	op, ops := bsoncore.AppendDocumentElementStart(c.bytes, c.nextKey())
	ops = bsoncore.AppendInt32Element(ops, verb, int32(namespace))
	if verb != "insert" {
		var filter int32
		filter, ops = bsoncore.AppendDocumentElementStart(ops, "filter")
		ops, _ = bsoncore.AppendDocumentEnd(bsoncore.AppendStringElement(ops, "_id", id), filter)
	}
	if doc != nil {
		ops = bsoncore.AppendDocumentElement(ops, field, tx.encode(doc))
	}
	if c.bytes, _ = bsoncore.AppendDocumentEnd(append(ops, options...), op); c.full() {
		tx.Send()
	}
}

// encode returns a document's bytes, which last until the next call.
func (tx *Tx) encode(doc any) []byte {
	if raw, ok := doc.(bson.Raw); ok {
		return raw
	}
	w := &tx.writes
	if w.encoder == nil {
		w.encoder = bson.NewEncoder(bson.NewDocumentWriter(&w.scratch))
	}
	w.scratch.Reset()
	tx.Must(w.encoder.Encode(doc))
	return w.scratch.Bytes()
}

// Send makes the buffered writes now, for the rare job that reads or writes the same documents again.
func (tx *Tx) Send() {
	w := &tx.writes
	if tx.rehearsal || tx.buffers.bulk.count == 0 {
		return
	}
	namespaces := bsoncore.NewArrayBuilder()
	for _, coll := range w.collections {
		namespaces.AppendDocument(bsoncore.NewDocumentBuilder().AppendString("ns", coll.Database().Name()+"."+coll.Name()).Build())
	}
	options := bsoncore.AppendBooleanElement(bsoncore.AppendBooleanElement(nil, "ordered", false), "errorsOnly", true)
	reply := tx.run(tx.client.Database("admin"), tx.buffers.bulk.end(bsoncore.AppendArrayElement(options, "nsInfo", namespaces.Build())))
	if failed, ok := reply.Lookup("cursor", "firstBatch", "0").DocumentOK(); ok {
		tx.Must(refused(failed))
	}
	if matched := reply.Lookup("nMatched").AsInt64() + reply.Lookup("nUpserted").AsInt64(); matched != w.matches {
		tx.Must(fmt.Errorf("%d of %d documents to update are missing: run railpool audit", w.matches-matched, w.matches))
	}
	w.matches = 0
}

// InsertAll inserts documents now. For thousands of them it is much cheaper than Insert.
func (tx *Tx) InsertAll(coll *mongo.Collection, docs iter.Seq[bson.Raw]) {
	if tx.rehearsal {
		return
	}
	c := &tx.buffers.insert
	send := func() {
		if failed, ok := tx.run(coll.Database(), c.end(nil)).Lookup("writeErrors", "0").DocumentOK(); ok {
			tx.Must(refused(failed))
		}
	}
	for doc := range docs {
		if c.count == 0 {
			c.begin(bsoncore.AppendStringElement(nil, "insert", coll.Name()), "documents")
		}
		if c.bytes = bsoncore.AppendDocumentElement(c.bytes, c.nextKey(), doc); c.full() {
			send()
		}
	}
	if c.count > 0 {
		send()
	}
}

func (tx *Tx) run(db *mongo.Database, command bson.Raw) bson.Raw {
	reply, err := db.RunCommand(tx.ctx, command).Raw()
	tx.Must(err)
	return reply
}

// refused returns one write's error by its code alone, as its text can quote the document.
func refused(failed bson.Raw) error {
	code := failed.Lookup("code").AsInt64()
	return mongo.CommandError{Code: int32(code), Message: fmt.Sprintf("a write failed with code %d", code)}
}
