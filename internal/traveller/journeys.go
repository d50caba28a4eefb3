package traveller

import (
	"context"
	"slices"
	"time"

	"go.mongodb.org/mongo-driver/v2/mongo"

	"railpool/internal/commit"
	"railpool/internal/database"
	"railpool/internal/digest"
)

// Person is the keyed hash of a normalized Identity.
type Person string

// Journey is the time that one hold or ticket takes up.
type Journey struct {
	Ticket  string    `bson:"ticket"`
	Departs time.Time `bson:"departs"`
	Arrives time.Time `bson:"arrives"`
}

// Overlaps reports whether nobody could make both journeys. One may start as the other ends.
func (j Journey) Overlaps(other Journey) bool {
	return j.Departs.Before(other.Arrives) && other.Departs.Before(j.Arrives)
}

// diary is one person's journeys. Rivals who sell to that person both write it, so only one commits.
type diary struct {
	Person   Person    `bson:"_id"`
	Journeys []Journey `bson:"journeys"`
}

// Registry is the travellers' database.
type Registry struct {
	diaries commit.Schema[diary]
	key     *digest.Key
}

// Open returns the registry in PREFIX_traveller.
func Open(ctx context.Context, client *mongo.Client, prefix string) (*Registry, error) {
	db := client.Database(prefix + "_traveller")
	secret, err := database.Secret(ctx, db)
	if err != nil {
		return nil, err
	}
	r := &Registry{diaries: commit.Schema[diary]{Live: db.Collection("journeys")}, key: digest.NewKey(secret)}
	return r, database.Ensure(ctx, r.diaries.Live, database.Layout{Shard: database.HashedID})
}

// Key returns the railway's key for hashing private input. It is stored beside the journeys.
func (r *Registry) Key() *digest.Key { return r.key }

// Person returns who a normalized identity is.
func (r *Registry) Person(id Identity) Person { return Person(r.key.Sum(20, id.Type, id.Number)) }

// Batch is the registry as one transaction sees it.
type Batch struct{ diaries *commit.Table[Person, diary] }

// Begin returns the registry's part of a transaction.
func (r *Registry) Begin(tx *commit.Tx) Batch { return Batch{commit.NewTable[Person](tx, &r.diaries)} }

// Want asks for a person's journeys to be loaded with the batch.
func (b Batch) Want(person Person) { b.diaries.Want(person) }

// Busy reports whether a journey overlaps one of the person's, other than that of the ticket except.
func (b Batch) Busy(person Person, journey Journey, except string) bool {
	d := b.diaries.Get(person)
	return d != nil && slices.ContainsFunc(d.Journeys, func(j Journey) bool { return j.Ticket != except && j.Overlaps(journey) })
}

// Add records a journey.
func (b Batch) Add(person Person, journey Journey) {
	d := b.diaries.Get(person)
	if d == nil {
		d = &diary{Person: person}
	}
	d.Journeys = append(d.Journeys, journey)
	b.diaries.Put(person, d)
}

// Remove forgets a ticket's journey, and the person with their last.
func (b Batch) Remove(person Person, ticket string) {
	d := b.diaries.Get(person)
	if d == nil {
		return
	}
	if d.Journeys = slices.DeleteFunc(d.Journeys, func(j Journey) bool { return j.Ticket == ticket }); len(d.Journeys) == 0 {
		b.diaries.Delete(person)
	} else {
		b.diaries.Put(person, d)
	}
}
