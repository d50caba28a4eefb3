package orderpool

import (
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"
)

// AnswerLife is how long a key is remembered for requests that make no order.
const AnswerLife = 48 * time.Hour

// Answer is what a request got, kept under its idempotency key.
// A request that makes an order needs none: the order's ID is its key.
type Answer struct {
	Key     string    `bson:"_id"`
	Request string    `bson:"request"` // a keyed hash
	Body    bson.Raw  `bson:"answer"`
	Stored  time.Time `bson:"stored"` // by the wall clock, which MongoDB's expiry follows
}

// WantAnswer asks for an answer to be loaded with the batch.
func (b *Batch) WantAnswer(key string) { b.answers.Want(key) }

// Answer returns the answer under a key, or nil.
func (b *Batch) Answer(key string) *Answer { return b.answers.Get(key) }

// Remember stores an answer, which is a struct with no personal data.
func (b *Batch) Remember(key, request string, answer any) {
	raw, err := bson.Marshal(answer)
	b.tx.Must(err)
	b.answers.Put(key, &Answer{key, request, raw, time.Now()})
}
