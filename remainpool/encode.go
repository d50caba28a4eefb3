package remainpool

import (
	"encoding/binary"
	"strconv"

	"github.com/bits-and-blooms/bitset"
	"go.mongodb.org/mongo-driver/v2/x/bsonx/bsoncore"

	"railpool/dictionary"
	"railpool/internal/rail/inventory"
)

// appendDocument appends a run's remaining document as BSON.
func appendDocument(dst []byte, run *inventory.Run) []byte {
	calls := run.Train.Calls
	classes := make([]classEncoder, len(run.Train.Consist.Classes))
	for class := range classes {
		classes[class] = newClassEncoder(run, class)
	}
	document, dst := bsoncore.AppendDocumentStart(dst)
	dst = bsoncore.AppendStringElement(dst, "_id", string(run.ID))
	dst = bsoncore.AppendInt64Element(dst, "version", run.Version)
	remaining, dst := bsoncore.AppendDocumentElementStart(dst, "remaining")
	for from := range run.Legs() {
		var origin, pair int32
		origin, dst = bsoncore.AppendDocumentElementStart(dst, calls[from].Key)
		for to := from + 1; to < len(calls); to++ {
			pair, dst = bsoncore.AppendDocumentElementStart(dst, calls[to].Key)
			for class := range classes {
				dst = append(dst, classes[class].extend(from, to)...)
			}
			dst = end(dst, pair)
		}
		dst = end(dst, origin)
	}
	return end(end(dst, remaining), document)
}

// end closes the document or array that began at start.
func end(dst []byte, start int32) []byte {
	dst = append(dst, 0)
	return bsoncore.UpdateLength(dst, start, int32(len(dst))-start)
}

// classEncoder writes one class of every pair of calls. Most pairs have the
// same free places as some other, so it writes each set of places once.
type classEncoder struct {
	class    *dictionary.Class
	legs     []*bitset.BitSet // the places free on each
	free     *bitset.BitSet   // on the current ride
	element  []byte           // of the current ride
	elements map[string][]byte
	key      []byte
	ranges   []string
}

func newClassEncoder(run *inventory.Run, class int) classEncoder {
	e := classEncoder{class: run.Class(class), legs: make([]*bitset.BitSet, run.Legs()), elements: map[string][]byte{}}
	for leg := range e.legs {
		e.legs[leg] = run.Free(class, inventory.Ride{From: leg, To: leg + 1})
	}
	e.free = e.legs[0].Clone()
	return e
}

// extend returns the BSON element of a ride that is one leg long, or one leg longer than the last.
func (e *classEncoder) extend(from, to int) []byte {
	switch leg := e.legs[to-1]; {
	case to == from+1:
		leg.Copy(e.free)
	case leg.IsSuperSet(e.free):
		return e.element
	default:
		e.free.InPlaceIntersection(leg)
	}
	e.key = e.key[:0]
	for _, word := range e.free.Words() {
		e.key = binary.LittleEndian.AppendUint64(e.key, word)
	}
	if e.element = e.elements[string(e.key)]; e.element == nil {
		e.element = e.encode()
		e.elements[string(e.key)] = e.element
	}
	return e.element
}

func (e *classEncoder) encode() []byte {
	e.ranges = e.class.AppendRanges(e.ranges[:0], e.free)
	class, dst := bsoncore.AppendDocumentElementStart(make([]byte, 0, 64+32*len(e.ranges)), e.class.Name)
	dst = bsoncore.AppendInt32Element(dst, "count", int32(e.free.Count()))
	seats, dst := bsoncore.AppendArrayElementStart(dst, "seats")
	for i, text := range e.ranges {
		dst = bsoncore.AppendStringElement(dst, strconv.Itoa(i), text)
	}
	return end(end(dst, seats), class)
}
