package commit

import (
	"strconv"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/x/bsonx/bsoncore"
)

// A command is sent early at half of what MongoDB takes.
const (
	maxCommandBytes = 8 << 20
	maxCommandItems = 50_000
)

// command is a MongoDB command with one long array. It is built as bytes,
// because the driver's write models cost more than deciding the sale does.
type command struct {
	bytes []byte
	array int32 // where the array starts
	count int   // of its items
}

// buffers are a lane's commands, whose memory serves one batch after another.
type buffers struct{ bulk, insert command }

// begin starts a command with the element that names it, and opens its array.
func (c *command) begin(name []byte, array string) {
	_, c.bytes = bsoncore.AppendDocumentStart(c.bytes[:0])
	c.array, c.bytes = bsoncore.AppendArrayElementStart(append(c.bytes, name...), array)
}

// nextKey counts one more item, which the caller appends under that key.
func (c *command) nextKey() string {
	c.count++
	return strconv.Itoa(c.count - 1)
}

func (c *command) full() bool { return len(c.bytes) > maxCommandBytes || c.count == maxCommandItems }

// end adds the elements that follow the array, and returns the command. It lasts until the next begin.
func (c *command) end(elements []byte) bson.Raw {
	c.bytes, _ = bsoncore.AppendArrayEnd(c.bytes, c.array) // closing a BSON document fails only if its start index is out of range
	c.bytes, _ = bsoncore.AppendDocumentEnd(append(c.bytes, elements...), 0)
	c.count = 0
	return c.bytes
}
