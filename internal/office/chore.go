package office

import (
	"context"
	"crypto/rand"
	"time"

	"railpool/internal/kit/fault"
	"railpool/internal/rail/identity"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/ticket"
	"railpool/internal/store/outbox"
)

const (
	// batchEffort is how many orders a batch may touch besides those that its jobs name, such as
	// waitlist requests. It keeps one job from holding up its lane. What is left over becomes a chore.
	batchEffort = 256
	// maxTries is how many batches a sale may spend waiting for the waitlist to be served.
	maxTries = 200
	// choreKind names the outbox tasks that carry chores.
	choreKind = "booking.chore"
)

var errWaitlistFirst = &fault.Error{Code: fault.Unavailable, Message: "the waitlist is being served first; try again", RetryAfter: time.Second}

// A chore is work that a batch had no effort left for. It is one of three things.
type chore struct {
	Run    inventory.RunID // with Class: a queue to serve
	Class  string
	Person identity.Person // whose waitlist requests are to be recalled
	Order  ticket.OrderID  // whose rival holds are to be released
}

// spend takes the effort for one more order, or postpones the chore that it is part of.
func (b *Batch) spend(c chore) bool {
	if b.effort == 0 {
		b.postpone(c)
		return false
	}
	b.effort--
	return true
}

func (b *Batch) postpone(c chore) {
	if !b.postponed[c] {
		b.postponed[c] = true
		b.AddTask(outbox.Task{ID: "chore-" + rand.Text(), Kind: choreKind, Payload: c})
	}
}

// resume goes on with a chore for one batch, which postpones it again if need be.
func (o *Office) resume(ctx context.Context, _ int, c chore) error {
	return o.Apply(ctx, inventory.Slot(c.Run.Train()), func(*Batch) {}, func(b *Batch) {
		switch {
		case c.Run != "":
			b.free(queue{c.Run, c.Class})
		case c.Person != "":
			b.recalls = append(b.recalls, c.Person)
		default:
			if order := b.Orders.Order(c.Order); order != nil {
				b.outbid(order)
			}
		}
	})
}
