// Package traveller owns when each person is travelling. Journeys are stored under a keyed hash of
// the person's document, so this database holds no ID number.
package traveller

import (
	"cmp"
	"context"
	"slices"
	"time"

	"go.mongodb.org/mongo-driver/v2/mongo"

	"railpool/internal/kit/digest"
	"railpool/internal/rail/identity"
	"railpool/internal/store/commit"
	"railpool/internal/store/database"
)

// Journey is the time that one hold or ticket takes up.
type Journey struct {
	Ticket  string    `bson:"ticket"`
	Departs time.Time `bson:"departs"`
	Arrives time.Time `bson:"arrives"`
	// Bidder is the owner of a hold that overlapped another buyer's when it was placed, until it is paid for.
	// Of any other journey, only its order says whose it is and whether it is paid for.
	Bidder string `bson:"bidder,omitempty"`
	Issuer string `bson:"issuer,omitempty"` // tells apart people whose documents differ only in their country
}

// Overlaps reports whether two journeys may be one person's, who could not make both. One may start as the other ends.
func (j Journey) Overlaps(other Journey) bool {
	return j.Departs.Before(other.Arrives) && other.Departs.Before(j.Arrives) && !identity.Apart(j.Issuer, other.Issuer)
}

// diary is one person's journeys. Rivals who sell to that person both write it, so only one commits.
type diary struct {
	Person   identity.Person `bson:"_id"`
	Journeys []Journey       `bson:"journeys"`
	// The waitlist entries that the journeys stand in the way of, and those that are to be tried again.
	PassedOver []string `bson:"passed_over,omitempty"`
	Recalled   []string `bson:"recalled,omitempty"`
	Bar        *Bar     `bson:"bar,omitempty"`
}

// Registry is the travellers' database.
type Registry struct {
	diaries        commit.Schema[diary]
	key            *digest.Key
	identity.Kinds // the documents that the railway takes
}

// Open returns the registry in PREFIX_traveller.
func Open(ctx context.Context, client *mongo.Client, prefix string, kinds identity.Kinds) (*Registry, error) {
	db := client.Database(prefix + "_traveller")
	secret, err := database.Secret(ctx, db)
	if err != nil {
		return nil, err
	}
	r := &Registry{diaries: commit.Schema[diary]{Live: db.Collection("journeys")}, key: digest.NewKey(secret), Kinds: kinds}
	return r, database.Ensure(ctx, r.diaries.Live, database.Layout{Shard: database.HashedID})
}

// Key returns the railway's key for hashing private input. It is stored beside the journeys.
func (r *Registry) Key() *digest.Key { return r.key }

// Person returns who a normalized identity is.
func (r *Registry) Person(id identity.Document) identity.Person {
	id = id.Key()
	return identity.Person(r.key.Sum(20, id.Type, id.Number))
}

// Journeys returns a person's holds and tickets.
func (r *Registry) Journeys(ctx context.Context, person identity.Person) ([]Journey, error) {
	d, err := r.diaries.One(ctx, string(person))
	if d == nil {
		return nil, err
	}
	return d.Journeys, nil
}

// Batch is the registry as one transaction sees it.
type Batch struct {
	diaries *commit.Table[identity.Person, diary]
}

// Begin returns the registry's part of a transaction.
func (r *Registry) Begin(tx *commit.Tx) Batch {
	return Batch{commit.NewTable[identity.Person](tx, &r.diaries)}
}

// Want asks for a person's journeys to be loaded with the batch, and returns them if they have been.
func (b Batch) Want(person identity.Person) []Journey {
	if person == "" {
		return nil
	}
	if d := b.diaries.Want(person); d != nil {
		return d.Journeys
	}
	return nil
}

// Overlapping returns the person's journeys that overlap one, other than that one itself.
func (b Batch) Overlapping(person identity.Person, journey Journey) (found []Journey) {
	for _, j := range b.diary(person).Journeys {
		if j.Ticket != journey.Ticket && j.Overlaps(journey) {
			found = append(found, j)
		}
	}
	return found
}

// Add records a journey.
func (b Batch) Add(person identity.Person, journey Journey) {
	d := b.diary(person)
	d.Journeys = append(d.Journeys, journey)
	b.store(d)
}

// Confirm records that a hold has been paid for. Most holds had no rival, and then it writes nothing.
func (b Batch) Confirm(person identity.Person, ticket string) {
	if d := b.diary(person); d.find(ticket) >= 0 && d.Journeys[d.find(ticket)].Bidder != "" {
		d.Journeys[d.find(ticket)].Bidder = ""
		b.store(d)
	}
}

// Retime gives a journey new times. Like Remove, it reports whether any waitlist choices are to be recalled.
func (b Batch) Retime(person identity.Person, journey Journey) (recall bool) {
	return b.change(person, journey.Ticket, func(d *diary, at int) {
		d.Journeys[at].Departs, d.Journeys[at].Arrives = journey.Departs, journey.Arrives
	})
}

// Remove forgets a ticket's journey. It reports whether any waitlist choices are to be recalled.
func (b Batch) Remove(person identity.Person, ticket string) (recall bool) {
	return b.change(person, ticket, func(d *diary, at int) { d.Journeys = slices.Delete(d.Journeys, at, at+1) })
}

func (b Batch) change(person identity.Person, ticket string, change func(*diary, int)) (recall bool) {
	d := b.diary(person)
	if at := d.find(ticket); at >= 0 {
		change(d, at)
		d.Recalled, d.PassedOver = append(d.Recalled, d.PassedOver...), nil
		b.store(d)
	}
	return len(d.Recalled) > 0
}

// PassOver records a waitlist entry that one of the person's journeys stands in the way of.
func (b Batch) PassOver(person identity.Person, entry string) {
	d := b.diary(person)
	d.PassedOver = append(d.PassedOver, entry)
	b.store(d)
}

// Recall takes up to limit entries that were passed over before the person's journeys last
// changed, the earliest first. It reports whether more are left.
func (b Batch) Recall(person identity.Person, limit int) (entries []string, more bool) {
	d := b.diary(person)
	if limit = min(limit, len(d.Recalled)); limit > 0 {
		entries, d.Recalled = d.Recalled[:limit], d.Recalled[limit:]
		b.store(d)
	}
	return entries, len(d.Recalled) > 0
}

// diary returns an empty one, which is never stored, for a ticket that names nobody.
func (b Batch) diary(person identity.Person) *diary {
	if person == "" {
		return &diary{}
	}
	return cmp.Or(b.diaries.Get(person), &diary{Person: person})
}

// store forgets a person of whom there is nothing left to say.
func (b Batch) store(d *diary) {
	if d.Person == "" {
		return
	}
	if len(d.Journeys)+len(d.PassedOver)+len(d.Recalled) == 0 && d.Bar == nil {
		b.diaries.Delete(d.Person)
	} else {
		b.diaries.Put(d.Person, d)
	}
}

func (d *diary) find(ticket string) int {
	return slices.IndexFunc(d.Journeys, func(j Journey) bool { return j.Ticket == ticket })
}
