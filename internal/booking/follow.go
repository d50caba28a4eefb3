package booking

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"railpool/internal/outside/notice"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/rules"
	"railpool/internal/rail/ticket"
	"railpool/internal/store/outbox"
	"railpool/orderpool"
	"railpool/pickuppool"
)

// followKind names the tasks that bring a run's orders in line with it.
const followKind = "run.follow"

// followAgain is when the outbox repeats the work, in case the process that began it died.
const followAgain = 10 * time.Second

type followTask struct{ Run inventory.RunID }

// alterAndFollow is alter for a change that reaches the run's orders, each in a transaction of its own.
func (o *Office) alterAndFollow(ctx context.Context, e Edit, id inventory.RunID, what string, change func(*batch, *inventory.Run) error) error {
	err := o.alter(ctx, e, id, what, func(b *batch, run *inventory.Run) error {
		err := change(b, run)
		if err == nil {
			b.Outbox.Add(b.tx, outbox.Task{ID: fmt.Sprintf("follow-%s-%d", id, run.Version), Kind: followKind, Payload: followTask{id}, Due: b.now.Add(followAgain)})
		}
		return err
	})
	if err != nil {
		return err
	}
	return o.followNow(ctx, id)
}

func (o *Office) followNow(ctx context.Context, id inventory.RunID) error {
	orders, err := o.follow(ctx, id)
	if err == nil {
		slog.InfoContext(ctx, "orders follow their run", "run", id, "orders", orders)
	}
	return err
}

// follow brings each order on a run in line with it, and returns how many there were. It is safe to repeat.
func (o *Office) follow(ctx context.Context, id inventory.RunID) (int, error) {
	run, err := o.Seats.Run(ctx, id)
	if run == nil {
		return 0, err
	}
	orders, err := o.Orders.WaitingFor(ctx, run)
	if err != nil {
		return 0, err
	}
	occupants, err := o.Seats.Occupants(ctx, run)
	if err != nil {
		return 0, err
	}
	for _, occupant := range occupants {
		orders = append(orders, ticket.ID(occupant).Order())
	}
	slices.Sort(orders)
	orders = slices.Compact(orders)
	return len(orders), each(orders, func(orderID ticket.OrderID) error {
		return o.apply(ctx, inventory.Slot(id.Train()), func(b *batch) { b.wantWhole(orderID) }, func(b *batch) {
			switch order, run := b.orders.Order(orderID), b.seats.Run(id); {
			case order == nil || run == nil:
			case order.Waiting():
				b.followQueued(order, id)
			case run.State == inventory.Cancelled:
				b.followCancelled(order, run)
			default:
				b.followTimes(order, run)
			}
		})
	})
}

func (b *batch) followQueued(order *orderpool.Order, run inventory.RunID) {
	for i, c := range order.Wait.Choices {
		if b.seats.Want(c.Run); c.Run == run && c.Turn != 0 {
			b.enqueue(order, i)
		}
	}
	b.followTrains(order)
	b.lapseIfHopeless(order, "")
}

func (b *batch) followCancelled(order *orderpool.Order, run *inventory.Run) {
	for i := range order.Tickets {
		switch t := &order.Tickets[i]; {
		case t.Run != run.ID || t.Lap != "" || !t.Live() || !b.cancelled(t):
		case t.State == orderpool.Held:
			b.end(order, orderpool.Cancelled, "")
			b.notify(order, notice.TrainCancelled, 0, order.Tickets)
		case t.State == orderpool.Issued:
			// An unpaid change counts on this ticket's money, which is about to go back.
			if change := b.tickets.Ticket(t.ID).Changing; change != "" {
				b.end(b.orders.Order(change), orderpool.Cancelled, "")
			}
			b.refund(order, t, 0, orderpool.ForCancelledTrain, "")
		}
	}
}

func (b *batch) followTimes(order *orderpool.Order, run *inventory.Run) {
	var moved []orderpool.Ticket
	for i := range order.Tickets {
		t := &order.Tickets[i]
		before := t.Departs.Time
		if t.Run != run.ID || !t.Live() || !t.SetTimes(run) {
			continue
		}
		t.Retimed = true
		if !t.CollectBy.IsZero() {
			t.CollectBy = t.CollectBy.Add(t.Departs.Sub(before))
		}
		if t.State == orderpool.Held {
			order.Expires = rules.Earliest(order.Expires, t.Departs.Time)
		}
		if t.Person != "" {
			if b.journeys.Retime(t.Person, t.Journey()) {
				b.recalls = append(b.recalls, t.Person)
			}
		}
		b.tickets.Update(t.ID, func(issued *pickuppool.Ticket) {
			if issued.Details = t.Details; issued.Changing != "" {
				change := b.orders.Order(issued.Changing)
				change.Expires = rules.Earliest(change.Expires, b.changeLapses(t))
				b.orders.Save(change)
			}
		})
		moved = append(moved, *t)
	}
	if moved != nil {
		b.orders.Save(order)
		b.notify(order, notice.Retimed, 0, moved)
	}
}
