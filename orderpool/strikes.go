package orderpool

import (
	"slices"
	"time"
)

// briefly is how long a document is kept that matters for a day at most.
const briefly = 48 * time.Hour

// strikes are the things that count against an account, an address or a name, until they all lapse together.
type strikes struct {
	Key    string    `bson:"_id"` // a keyed hash
	Marks  []string  `bson:"marks"`
	Until  time.Time `bson:"until"`
	Forget time.Time `bson:"forget"` // when MongoDB deletes it, by the wall clock
}

// WantStrikes asks for the strikes under a key to be loaded with the batch.
func (b *Batch) WantStrikes(key string) { b.strikes.Want(key) }

// Strikes returns how many strikes stand under a key, and until when.
func (b *Batch) Strikes(key string, now time.Time) (count int, until time.Time) {
	if s := b.strikes.Get(key); s != nil && now.Before(s.Until) {
		return len(s.Marks), s.Until
	}
	return 0, time.Time{}
}

// Strike adds a strike, unless one with that mark stands. If it is the first, all lapse at until.
func (b *Batch) Strike(key, mark string, now, until time.Time) {
	s := b.strikes.Get(key)
	if s == nil || !now.Before(s.Until) {
		s = &strikes{Key: key, Until: until, Forget: time.Now().Add(briefly)}
	}
	if !slices.Contains(s.Marks, mark) {
		s.Marks = append(s.Marks, mark)
		b.strikes.Put(key, s)
	}
}
