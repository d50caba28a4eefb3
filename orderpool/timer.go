package orderpool

import (
	"context"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"railpool/dictionary"
	"railpool/internal/rail/rules"
	"railpool/internal/store/database"
)

// Task is something that happens to an order when its time comes.
type Task string

// The tasks, in the order of an order's life.
const (
	Deadline Task = "deadline" // a hold, a waitlist request or the time to collect or claim a ticket runs out
	Archive  Task = "archive"
	Erase    Task = "erase"  // its time is when the order's retention began
	Settle   Task = "settle" // its personal data is gone, and it waits for money to move before it can be erased
)

// Timer is the next thing due to happen to an order. Every order has one, so one index serves all.
type Timer struct {
	Task Task      `bson:"task"`
	At   time.Time `bson:"at"`
}

// Due returns the order's timer.
func (o *Order) Due() Timer {
	switch {
	case !o.Archived.IsZero() && !o.Settled() && o.anonymous():
		return Timer{Settle, o.Archived}
	case !o.Archived.IsZero():
		return Timer{Erase, o.Archived}
	case o.Status == Unpaid:
		return Timer{Deadline, o.Expires}
	case o.Waiting():
		return Timer{Deadline, o.Wait.Deadline}
	case !o.Ended.IsZero():
		return Timer{Archive, o.Ended.Add(24 * time.Hour)}
	}
	next := Timer{Archive, o.TravelEnds()}
	for i := range o.Tickets {
		if at := o.Tickets[i].Deadline(); !at.IsZero() && (next.Task == Archive || at.Before(next.At)) {
			next = Timer{Deadline, at}
		}
	}
	return next
}

// Deadline returns when a ticket is refunded unless it has been named or collected or, if it is displaced, claimed. It is zero for most.
func (t *Ticket) Deadline() time.Time {
	switch {
	case t.State != Issued || t.Lap != "":
		return time.Time{}
	case t.Displaced:
		return t.Right.Until
	case t.Unnamed():
		return t.NameBy
	}
	return t.CollectBy
}

// encodeOrder returns what is stored for an order.
func encodeOrder(o *Order) any {
	o.Next, o.Marks = o.Due(), o.marks()
	return o
}

// TravelEnds returns the end of the day of the order's last arrival, or else of its last right.
func (o *Order) TravelEnds() (ends time.Time) {
	for i := range o.Tickets {
		t := &o.Tickets[i]
		ends = rules.Latest(ends, rules.Latest(dictionary.Midnight(t.Arrives.Time, 1), t.Right.Until))
	}
	return ends
}

// Due returns up to limit orders whose task was due by a time, earliest first.
// They hold only what it takes to route them and to ask after their payments.
func (p *Pool) Due(ctx context.Context, task Task, by time.Time, limit int) ([]*Order, error) {
	coll, filter := p.orders.Live, bson.M{"next.task": task, "next.at": bson.M{"$lte": by}}
	if task == Erase {
		coll = p.orders.Archive
	}
	return database.All[*Order](ctx, coll, filter, options.Find().SetSort(bson.M{"next.at": 1}).SetLimit(int64(limit)).
		SetBatchSize(int32(limit)).SetProjection(bson.M{"next": 1, "tickets.id": 1, "payments": 1}))
}
