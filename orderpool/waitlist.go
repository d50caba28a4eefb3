package orderpool

import (
	"context"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"railpool/internal/rail/identity"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/money"
	"railpool/internal/rail/rules"
	"railpool/internal/rail/ticket"
	"railpool/internal/store/database"
)

// Wait is what a waitlist order waits for: any one choice, for the whole party.
type Wait struct {
	Passengers []Rider   `bson:"passengers"`
	Choices    []Choice  `bson:"choices"`
	Deadline   time.Time `bson:"deadline"`
	Automatic  bool      `bson:"automatic,omitempty"` // the buyer named no deadline, so it follows the trains
}

// Rider is a passenger and the fare that they ask for, if any.
type Rider struct {
	identity.Passenger `bson:",inline"`
	Fare               rules.FareType    `bson:"fare,omitempty"`
	Assistance         ticket.Assistance `bson:"assistance,omitempty"`
}

// Choice is a ride and class that an order would take.
type Choice struct {
	Run   inventory.RunID `bson:"run"`
	Train string          `bson:"train"`
	Date  string          `bson:"date"`
	From  string          `bson:"from"`
	To    string          `bson:"to"`
	Class string          `bson:"class"`
	Turn  int64           `bson:"turn,omitempty"` // its place in the run's queue, while it is in it

	Quoted money.Amount `bson:"quoted,omitempty"` // the most that it could cost when it was asked for
	// PassedOver is the passenger whose journey stands in its way. Until that changes, the queue does not look at it.
	PassedOver identity.Person `bson:"passed_over,omitempty"`
}

// Waiting reports whether the order is on the waitlist.
func (o *Order) Waiting() bool { return o.Kind == Waitlist && o.Status == Paid && len(o.Tickets) == 0 }

// Need is all that decides whether a party fits. If one party does not fit, none with its Need does.
type Need struct {
	Channel rules.Channel  `bson:"channel"` // whose quotas it may use
	Ride    inventory.Ride `bson:"ride"`
	Places  int            `bson:"places"`
	Agency  string         `bson:"agency,omitempty"`
}

// Turn is the entry of one choice of one paid order, in the queue of a run and class.
type Turn struct {
	ID     string `bson:"_id"` // the order's ID and the choice's index
	Queue  string `bson:"queue"`
	Need   *Need  `bson:"need"` // nil while it is passed over
	Number int64  `bson:"turn"`
}

// EntryID returns the ID of a choice's entry.
func EntryID(o *Order, choice int) string { return fmt.Sprintf("%s-%d", o.ID, choice) }

// EntryOf returns the order and the choice that an entry's ID names.
func EntryOf(id string) (order ticket.OrderID, choice int) {
	text, index, _ := strings.Cut(id, "-")
	choice, _ = strconv.Atoi(index) // the ID was made by EntryID, so it ends in a number
	return ticket.OrderID(text), choice
}

func queue(run inventory.RunID, class string) string { return string(run) + " " + class }

// Enqueue puts a choice in its queue at the turn that its run gave it, or back there after it was passed over.
func (b *Batch) Enqueue(o *Order, choice int, need *Need, turn int64) {
	c, id := &o.Wait.Choices[choice], EntryID(o, choice)
	c.Turn, c.PassedOver = turn, ""
	b.entries[id] = &Turn{id, queue(c.Run, c.Class), need, turn}
	b.Save(o)
}

// PassOver sets a choice aside because of a passenger's other journey.
func (b *Batch) PassOver(o *Order, choice int, person identity.Person) {
	b.Enqueue(o, choice, nil, o.Wait.Choices[choice].Turn)
	o.Wait.Choices[choice].PassedOver = person
}

// Dequeue takes a choice out of its queue.
func (b *Batch) Dequeue(o *Order, choice int) {
	c := &o.Wait.Choices[choice]
	c.Turn, c.PassedOver = 0, ""
	b.entries[EntryID(o, choice)] = nil
	b.Save(o)
}

func (b *Batch) writeEntries() {
	for id, entry := range b.entries {
		if entry == nil {
			b.tx.Delete(b.pool.waiting, id)
		} else {
			b.tx.Upsert(b.pool.waiting, id, entry)
		}
	}
	clear(b.entries)
}

// Heads returns the first entry of each different need in a queue, in turn. It reads one index key for each,
// and none for those that have been passed over.
func (b *Batch) Heads(run inventory.RunID, class string) (heads []Turn) {
	if len(b.entries) > 0 {
		b.writeEntries()
		b.tx.Send()
	}
	cursor, err := b.pool.waiting.Aggregate(b.tx.Context(), []bson.M{
		{"$match": bson.M{"queue": queue(run, class), "need": bson.M{"$gt": bson.M{}}}},
		{"$sort": bson.D{{Key: "need", Value: 1}, {Key: "turn", Value: 1}}},
		{"$group": bson.M{"_id": "$need", "id": bson.M{"$first": "$_id"}, "turn": bson.M{"$first": "$turn"}}},
		{"$project": bson.M{"_id": "$id", "need": "$_id", "turn": 1, "queue": bson.M{"$literal": queue(run, class)}}},
		{"$sort": bson.M{"turn": 1}},
	}, options.Aggregate().SetBatchSize(math.MaxInt32))
	b.tx.Must(err)
	b.tx.Must(cursor.All(b.tx.Context(), &heads))
	return heads
}

// Behind returns up to limit entries that follow one in its queue and have the same need, in turn.
func (b *Batch) Behind(t Turn, limit int) []Turn {
	filter := bson.M{"queue": t.Queue, "need": t.Need, "turn": bson.M{"$gt": t.Number}}
	next, err := database.All[Turn](b.tx.Context(), b.pool.waiting, filter, options.Find().SetSort(bson.M{"turn": 1}).SetLimit(int64(limit)).SetBatchSize(int32(limit)))
	b.tx.Must(err)
	return next
}

// Order returns the ID of the order that waits.
func (t Turn) Order() ticket.OrderID {
	order, _ := EntryOf(t.ID)
	return order
}

// Position returns a choice's place among those who wait for its run and class, from 1.
func (p *Pool) Position(ctx context.Context, c Choice) (int, error) {
	ahead, err := p.waiting.CountDocuments(ctx, bson.M{"queue": queue(c.Run, c.Class), "turn": bson.M{"$lt": c.Turn}})
	return int(ahead) + 1, err
}

// WaitingFor returns the orders in a run's queues, also in that of a class which it no longer has.
// They may include some that wait for a train whose name is this one's, a space and more.
func (p *Pool) WaitingFor(ctx context.Context, run inventory.RunID) (orders []ticket.OrderID, err error) {
	err = database.Each(ctx, p.waiting, bson.M{"queue": bson.M{"$gt": queue(run, ""), "$lt": run + "!"}}, func(entry *Turn) {
		orders = append(orders, entry.Order())
	})
	return orders, err
}
