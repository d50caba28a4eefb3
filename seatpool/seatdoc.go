package seatpool

import (
	"context"
	"maps"
	"slices"
	"strings"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/x/bsonx/bsoncore"

	"railpool/dictionary"
	"railpool/internal/rail/inventory"
	"railpool/internal/store/database"
)

// seatDoc is one seat of one run: who occupies it on leaving each call.
type seatDoc struct {
	ID      string            `bson:"_id"`
	Station map[string]string `bson:"station"` // a ticket's ID; null reads as ""
}

func seatDocID(run inventory.RunID, seat dictionary.SeatID) string {
	return string(run) + "-" + string(seat)
}

// kept says which places already have the documents that they need.
type kept func(seat dictionary.SeatID, class string) bool

func none(dictionary.SeatID, string) bool { return false }

// insertSeats writes an empty document for each place of the run that is not kept.
// A national night is ten million of them, so they are built as bytes.
func (b *Batch) insertSeats(run *inventory.Run, except kept) {
	station := bsoncore.NewDocumentBuilder()
	for _, call := range run.Train.Calls[:run.Legs()] {
		station.AppendNull(call.Key)
	}
	empty := station.Build()
	b.tx.InsertAll(b.seats(run.Start), func(yield func(bson.Raw) bool) {
		var doc []byte
		for _, class := range run.Train.Consist.Classes {
			for _, place := range class.Places {
				if except(place.ID, class.Name) {
					continue
				}
				_, doc = bsoncore.AppendDocumentStart(doc[:0])
				doc = bsoncore.AppendStringElement(doc, "_id", seatDocID(run.ID, place.ID))
				doc = bsoncore.AppendStringElement(doc, "class", class.Name)
				if doc, _ = bsoncore.AppendDocumentEnd(bsoncore.AppendDocumentElement(doc, "station", empty), 0); !yield(doc) {
					return
				}
			}
		}
	})
}

// sendSeats makes the batch's changes to seats so far, ahead of a read of the same documents.
func (b *Batch) sendSeats() {
	b.writeSeats()
	b.tx.Send()
}

// deleteSeats removes a run's documents for the places of a consist that are not kept.
func (b *Batch) deleteSeats(run *inventory.Run, consist *dictionary.Consist, except kept) {
	for _, class := range consist.Classes {
		for _, place := range class.Places {
			if !except(place.ID, class.Name) {
				delete(b.changes, seatKey{run, place.ID})
				b.tx.Delete(b.seats(run.Start), seatDocID(run.ID, place.ID))
			}
		}
	}
	b.tx.Send()
}

// occupied calls visit for each occupied leg in a run's seat documents.
func (p *Pool) occupied(ctx context.Context, run *inventory.Run, visit func(class, place, leg int, ticket string)) error {
	docs, err := database.All[seatDoc](ctx, p.seats(run.Start), withPrefix(string(run.ID)))
	if err != nil {
		return err
	}
	for _, doc := range docs {
		class, place, ok := run.Train.Consist.Find(dictionary.SeatID(strings.TrimPrefix(doc.ID, string(run.ID)+"-")))
		if !ok {
			continue // a seat of train "G1-A" also sorts among those of "G1"
		}
		for leg, call := range run.Train.Calls[:run.Legs()] {
			if ticket := doc.Station[call.Key]; ticket != "" {
				visit(class, place, leg, ticket)
			}
		}
	}
	return nil
}

// Tickets returns the IDs of the holds and tickets that occupy a run's seats or are displaced from them, in order.
func (p *Pool) Tickets(ctx context.Context, run *inventory.Run) ([]string, error) {
	tickets := map[string]bool{}
	err := p.occupied(ctx, run, func(_, _, _ int, ticket string) { tickets[ticket] = true })
	for _, d := range run.Displaced {
		tickets[d.Ticket] = true
	}
	return slices.Sorted(maps.Keys(tickets)), err
}

// Tickets is the pool's, as the transaction sees them.
func (b *Batch) Tickets(run *inventory.Run) []string {
	if run.Unsold() {
		return nil
	}
	b.sendSeats()
	tickets, err := b.pool.Tickets(b.tx.Context(), run)
	b.tx.Must(err)
	return tickets
}

// Recount rebuilds a run's index from its seat documents, and gives it the true length of its waitlist.
func (b *Batch) Recount(run *inventory.Run, waiting int) {
	b.sendSeats()
	counted := &inventory.Run{Train: run.Train}
	b.tx.Must(b.pool.occupied(b.tx.Context(), run, func(class, place, leg int, _ string) {
		counted.Mark(class, place, inventory.Ride{From: leg, To: leg + 1}, true)
	}))
	run.Taken, run.Waiting = counted.Taken, waiting
	b.save(run)
}
