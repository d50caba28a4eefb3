package seatpool

import (
	"slices"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/x/bsonx/bsoncore"

	"railpool/dictionary"
	"railpool/internal/rail/inventory"
	"railpool/internal/store/commit"
)

// Batch is the pool as one transaction sees it.
type Batch struct {
	pool    *Pool
	tx      *commit.Tx
	runs    *commit.Table[inventory.RunID, inventory.Run]
	quotas  *commit.Table[string, trainQuotas]
	prices  *commit.Table[string, priceList]
	changes map[seatKey][]stay // in order, so that a seat is written once with the last word on each leg
	days    map[dictionary.Date]*mongo.Collection
	retired *dictionary.Date
	kept    []*inventory.Run // changed since the last CatchUp, and behind the newest dictionary
}

type seatKey struct {
	run  *inventory.Run
	seat dictionary.SeatID
}

// stay is who occupies a seat on a ride: a ticket's ID, or "" for nobody.
type stay struct {
	ride     inventory.Ride
	occupant string
}

// Begin returns the pool's part of a transaction.
func (p *Pool) Begin(tx *commit.Tx) *Batch {
	b := &Batch{
		pool: p, tx: tx, runs: commit.NewTable[inventory.RunID](tx, &p.runs), quotas: commit.NewTable[string](tx, &p.quotas),
		prices: commit.NewTable[string](tx, &p.prices), changes: map[seatKey][]stay{}, days: map[dictionary.Date]*mongo.Collection{},
	}
	tx.BeforeWrite(b.writeSeats)
	tx.AfterCommit(func() { p.publish(b.runs.Changed()...) })
	tx.InDoubt(func() {
		select {
		case p.doubt <- struct{}{}:
		default:
		}
	})
	return b
}

// Want asks for a run to be loaded with the batch, and returns it if it has been.
func (b *Batch) Want(id inventory.RunID) *inventory.Run { return b.runs.Want(id) }

// Run returns a run, or nil if it is not open.
func (b *Batch) Run(id inventory.RunID) *inventory.Run { return b.runs.Get(id) }

// save has the run written, which locks it against rivals.
func (b *Batch) save(run *inventory.Run) {
	run.Version++
	b.runs.Put(run.ID, run)
	if run.Newer != 0 {
		b.kept = append(b.kept, run)
	}
}

// Lock writes a run although nothing in it has changed, so that a rival who frees a place must see this transaction.
func (b *Batch) Lock(run *inventory.Run) { b.save(run) }

// Take gives a place that Choose has found to a ticket.
func (b *Batch) Take(run *inventory.Run, seat dictionary.SeatID, ride inventory.Ride, ticket string) {
	b.occupy(run, seat, ride, ticket)
}

// Release frees a place. The caller must own it: in the same transaction it ends the hold or ticket that took it.
func (b *Batch) Release(run *inventory.Run, seat dictionary.SeatID, ride inventory.Ride) {
	b.occupy(run, seat, ride, "")
}

// Join counts one more entry on a run's waitlist and returns its turn. As it
// writes the run, a rival that frees a seat at that moment must see the entry.
func (b *Batch) Join(run *inventory.Run) int64 {
	run.Waiting++
	run.Joined++
	b.save(run)
	return run.Joined
}

// Leave counts one entry fewer on a run's waitlist.
func (b *Batch) Leave(run *inventory.Run) {
	run.Waiting--
	b.save(run)
}

func (b *Batch) occupy(run *inventory.Run, seat dictionary.SeatID, ride inventory.Ride, occupant string) {
	class, place, _ := run.Train.Consist.Find(seat)
	run.Mark(class, place, ride, occupant != "")
	b.save(run)
	b.changes[seatKey{run, seat}] = append(b.changes[seatKey{run, seat}], stay{ride, occupant})
}

func (b *Batch) writeSeats() {
	var update []byte
	for key, stays := range b.changes {
		var fields int32
		var written [dictionary.MaxCalls]bool
		_, update = bsoncore.AppendDocumentStart(update[:0])
		fields, update = bsoncore.AppendDocumentElementStart(update, "$set")
		for _, s := range slices.Backward(stays) {
			for leg := s.ride.From; leg < s.ride.To; leg++ {
				switch field := "station." + key.run.Train.Calls[leg].Key; {
				case written[leg]:
				case s.occupant == "":
					update = bsoncore.AppendNullElement(update, field)
				default:
					update = bsoncore.AppendStringElement(update, field, s.occupant)
				}
				written[leg] = true
			}
		}
		update, _ = bsoncore.AppendDocumentEnd(update, fields)
		update, _ = bsoncore.AppendDocumentEnd(update, 0)
		b.tx.Update(b.seats(key.run.Start), seatDocID(key.run.ID, key.seat), bson.Raw(update))
	}
	clear(b.changes)
}

func (b *Batch) seats(start dictionary.Date) *mongo.Collection {
	if b.days[start] == nil {
		b.days[start] = b.pool.seats(start)
	}
	return b.days[start]
}
