package audit

import (
	"bytes"

	"go.mongodb.org/mongo-driver/v2/x/bsonx/bsoncore"
)

// document is BSON, read in place: there are too many to decode by reflection.
// A value of the wrong type reads as zero, and so breaks a rule instead of ending the audit.
type document []byte

type value bsoncore.Value

// fields yields the names and values in order.
func (d document) fields(yield func([]byte, value) bool) {
	if len(d) < 5 {
		return
	}
	for rest := d[4 : len(d)-1]; len(rest) > 0; {
		end := 1 + bytes.IndexByte(rest[1:], 0)
		v, after, ok := bsoncore.ReadValue(rest[end+1:], bsoncore.Type(rest[0]))
		if !ok || !yield(rest[1:end], value(v)) {
			return
		}
		rest = after
	}
}

func (d document) get(name string) value {
	for key, v := range d.fields {
		if string(key) == name {
			return v
		}
	}
	return value{}
}

func (d document) id() string { return d.get("_id").text() }

func (v value) text() string { return string(v.bytes()) }

// bytes returns the content of a string or of binary data.
func (v value) bytes() []byte {
	if v.Type == bsoncore.TypeString {
		return v.Data[4 : len(v.Data)-1]
	}
	_, data, _ := bsoncore.Value(v).BinaryOK()
	return data
}

// number returns a number, or a date in seconds.
func (v value) number() int64 {
	if millis, ok := bsoncore.Value(v).DateTimeOK(); ok {
		return millis / 1000
	}
	n, _ := bsoncore.Value(v).AsInt64OK()
	return n
}

func (v value) flag() bool { return v.Type == bsoncore.TypeBoolean && v.Data[0] == 1 }

// document returns a subdocument or an array.
func (v value) document() document {
	if v.Type != bsoncore.TypeEmbeddedDocument && v.Type != bsoncore.TypeArray {
		return nil
	}
	return v.Data
}

// list reads each document of an array.
func list[T any](v value, read func(document) T) (items []T) {
	for _, item := range v.document().fields {
		items = append(items, read(item.document()))
	}
	return items
}
