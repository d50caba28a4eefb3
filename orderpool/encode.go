package orderpool

import (
	"strconv"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/x/bsonx/bsoncore"
)

// encodeOrder returns what is stored for an order. A plain hold, which is what
// a rush is made of, is written out directly: by reflection it cost a tenth of
// the whole request. A test keeps the two ways equal, field by field.
func encodeOrder(o *Order) any {
	if o.Next = o.Due(); !o.plainHold() {
		return o
	}
	start, doc := bsoncore.AppendDocumentStart(make([]byte, 0, 256+448*len(o.Tickets)))
	doc = appendTexts(doc, "_id", string(o.ID), "kind", string(o.Kind), "status", string(o.Status), "owner", o.Owner,
		"buyer", o.Buyer, "channel", string(o.Channel), "request", o.Request)
	doc = bsoncore.AppendTimeElement(doc, "created", o.Created)
	doc = bsoncore.AppendTimeElement(doc, "expires", o.Expires)
	next, doc := bsoncore.AppendDocumentElementStart(doc, "next")
	doc = end(bsoncore.AppendTimeElement(appendTexts(doc, "task", string(o.Next.Task)), "at", o.Next.At), next)
	tickets, doc := bsoncore.AppendArrayElementStart(doc, "tickets")
	for i := range o.Tickets {
		doc = appendHeld(doc, strconv.Itoa(i), &o.Tickets[i])
	}
	doc = appendTexts(end(doc, tickets), "currency", o.Currency)
	return bson.Raw(end(bsoncore.AppendInt64Element(doc, "total", int64(o.Total)), start))
}

// plainHold reports whether an order has only the fields that encodeOrder writes out.
func (o *Order) plainHold() bool {
	for i := range o.Tickets {
		if t := &o.Tickets[i]; *t != (Ticket{ID: t.ID, State: t.State, Details: t.Details}) {
			return false
		}
	}
	return o.Address == "" && !o.Outbid && o.Waived == 0 && o.Contact.IsZero() && o.Notices == 0 && o.Ended.IsZero() && o.Archived.IsZero() && !o.Backup && o.Untaken == nil &&
		o.Wait == nil && o.Fees == 0 && o.Prepaid == 0 && o.Payments == nil && o.Refunds == nil
}

func appendHeld(doc []byte, key string, t *Ticket) []byte {
	start, doc := bsoncore.AppendDocumentElementStart(doc, key)
	doc = appendTexts(doc, "id", string(t.ID), "state", string(t.State), "run", string(t.Run), "train", t.Train, "from", t.From, "to", t.To)
	doc = bsoncore.AppendInt32Element(doc, "from_call", int32(t.FromCall))
	doc = bsoncore.AppendInt32Element(doc, "to_call", int32(t.ToCall))
	doc = appendTexts(doc, "departs", t.Departs.Format(time.RFC3339), "arrives", t.Arrives.Format(time.RFC3339),
		"class", t.Class, "seat", string(t.Seat), "level", t.Level, "fare", string(t.Fare))
	doc = bsoncore.AppendInt64Element(doc, "price", int64(t.Price))
	p := &t.Passenger
	passenger, doc := bsoncore.AppendDocumentElementStart(doc, "passenger")
	doc = end(appendTexts(doc, "name", p.Name, "id_type", p.Type, "id_number", p.Number, "phone", p.Phone, "email", p.Email), passenger)
	return end(appendTexts(doc, "person", string(t.Person)), start)
}

// appendTexts appends names and values in turn, and leaves out the empty ones.
func appendTexts(doc []byte, pairs ...string) []byte {
	for i := 0; i < len(pairs); i += 2 {
		if pairs[i+1] != "" {
			doc = bsoncore.AppendStringElement(doc, pairs[i], pairs[i+1])
		}
	}
	return doc
}

// end closes the document or array that began at start.
func end(doc []byte, start int32) []byte {
	doc, _ = bsoncore.AppendDocumentEnd(doc, start) // it fails only on a start that is not in doc
	return doc
}
