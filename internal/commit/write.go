package commit

import (
	"bytes"
	"fmt"
	"iter"
	"slices"
	"strconv"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/x/bsonx/bsoncore"
)

// maxCommand is the size at which buffered writes are sent early: half of what MongoDB takes.
const maxCommand = 8 << 20

// writes is a bulkWrite command in the making. It is built as bytes, because
// the driver's write models cost more than deciding the sale does.
type writes struct {
	ops         []byte // the elements of its array
	count       int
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

// Delete removes a document if it exists.
func (tx *Tx) Delete(coll *mongo.Collection, id string) { tx.add("delete", coll, id, "", nil) }

func (tx *Tx) add(verb string, coll *mongo.Collection, id, field string, doc any) {
	w := &tx.writes
	namespace := slices.Index(w.collections, coll)
	if namespace < 0 {
		namespace, w.collections = len(w.collections), append(w.collections, coll)
	}
	op, ops := bsoncore.AppendDocumentElementStart(w.ops, strconv.Itoa(w.count))
	ops = bsoncore.AppendInt32Element(ops, verb, int32(namespace))
	if verb != "insert" {
		var filter int32
		filter, ops = bsoncore.AppendDocumentElementStart(ops, "filter")
		ops, _ = bsoncore.AppendDocumentEnd(bsoncore.AppendStringElement(ops, "_id", id), filter)
	}
	if doc != nil {
		ops = bsoncore.AppendDocumentElement(ops, field, tx.encode(doc))
	}
	w.ops, _ = bsoncore.AppendDocumentEnd(ops, op)
	if w.count++; len(w.ops) > maxCommand || w.count == 50_000 {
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
	if w.count == 0 {
		return
	}
	namespaces := bsoncore.NewArrayBuilder()
	for _, coll := range w.collections {
		namespaces.AppendDocument(bsoncore.NewDocumentBuilder().AppendString("ns", coll.Database().Name()+"."+coll.Name()).Build())
	}
	command := bsoncore.NewDocumentBuilder().AppendInt32("bulkWrite", 1).AppendBoolean("ordered", false).AppendBoolean("errorsOnly", true).
		AppendArray("nsInfo", namespaces.Build()).AppendArray("ops", bsoncore.BuildDocument(nil, w.ops)).Build()
	reply := tx.run(tx.client.Database("admin"), command)
	if failed, ok := reply.Lookup("cursor", "firstBatch", "0").DocumentOK(); ok {
		tx.Must(refused(failed))
	}
	if matched := reply.Lookup("nMatched").AsInt64(); matched != w.matches {
		tx.Must(fmt.Errorf("%d of %d documents to update are missing: run railpool audit", w.matches-matched, w.matches))
	}
	w.ops, w.count, w.matches = w.ops[:0], 0, 0
}

// InsertAll inserts documents now. For thousands of them it is much cheaper than Insert.
func (tx *Tx) InsertAll(coll *mongo.Collection, docs iter.Seq[bson.Raw]) {
	var array []byte
	count := 0
	send := func() {
		command := bsoncore.NewDocumentBuilder().AppendString("insert", coll.Name()).AppendArray("documents", bsoncore.BuildDocument(nil, array)).Build()
		if failed, ok := tx.run(coll.Database(), command).Lookup("writeErrors", "0").DocumentOK(); ok {
			tx.Must(refused(failed))
		}
		array, count = array[:0], 0
	}
	for doc := range docs {
		array = bsoncore.AppendDocumentElement(array, strconv.Itoa(count), doc)
		if count++; len(array) > maxCommand {
			send()
		}
	}
	if count > 0 {
		send()
	}
}

func (tx *Tx) run(db *mongo.Database, command bsoncore.Document) bson.Raw {
	reply, err := db.RunCommand(tx.ctx, bson.Raw(command)).Raw()
	tx.Must(err)
	return reply
}

// refused returns one write's error by its code alone, as its text can quote the document.
func refused(failed bson.Raw) error {
	code := failed.Lookup("code").AsInt64()
	return mongo.CommandError{Code: int32(code), Message: fmt.Sprintf("a write failed with code %d", code)}
}
