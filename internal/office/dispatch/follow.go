package dispatch

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"railpool/internal/office"
	"railpool/internal/outside/notice"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/rules"
	"railpool/internal/rail/ticket"
	"railpool/internal/store/outbox"
	"railpool/orderpool"
)

// followKind names the tasks that bring a run's orders in line with it.
const followKind = "run.follow"

// followAgain is when the outbox repeats the work, in case the process that began it died.
const followAgain = 10 * time.Second

type followTask struct{ Run inventory.RunID }

// alterAndFollow is alter for a change that reaches the run's orders, each in a transaction of its own.
func (d *Desk) alterAndFollow(ctx context.Context, e Edit, id inventory.RunID, what string, change func(*office.Batch, *inventory.Run) error) error {
	err := d.alter(ctx, e, id, what, func(b *office.Batch, run *inventory.Run) error {
		err := change(b, run)
		if err == nil {
			b.AddTask(outbox.Task{ID: fmt.Sprintf("follow-%s-%d", id, run.Version), Kind: followKind, Payload: followTask{id}, Due: b.Now.Add(followAgain)})
		}
		return err
	})
	if err != nil {
		return err
	}
	return d.follow(ctx, id)
}

// follow brings each order on a run in line with it. It is safe to repeat.
func (d *Desk) follow(ctx context.Context, id inventory.RunID) error {
	run, err := d.seats.Run(ctx, id)
	if run == nil {
		return err
	}
	orders, err := d.orders.WaitingFor(ctx, run)
	if err != nil {
		return err
	}
	occupants, err := d.seats.Occupants(ctx, run)
	if err != nil {
		return err
	}
	for _, occupant := range occupants {
		orders = append(orders, ticket.ID(occupant).Order())
	}
	slices.Sort(orders)
	orders = slices.Compact(orders)
	slog.InfoContext(ctx, "orders follow their run", "run", id, "orders", len(orders))
	return office.Each(orders, func(orderID ticket.OrderID) error {
		return d.office.Apply(ctx, inventory.Slot(id.Train()), func(b *office.Batch) { b.WantWhole(orderID) }, func(b *office.Batch) {
			switch order, run := b.Orders.Order(orderID), b.Seats.Run(id); {
			case order == nil || run == nil:
			case order.Waiting():
				b.FollowQueued(order, id)
			case run.State == inventory.Cancelled:
				followCancelled(b, order, run)
			default:
				followTimes(b, order, run)
			}
		})
	})
}

func followCancelled(b *office.Batch, order *orderpool.Order, run *inventory.Run) {
	for i := range order.Tickets {
		switch t := &order.Tickets[i]; {
		case t.Run != run.ID || t.Lap != "" || !t.Live() || !b.Standing(t).Cancelled():
		case t.State == orderpool.Held:
			b.End(order, orderpool.Cancelled, orderpool.TrainCancelled, "")
			b.Notify(order, notice.TrainCancelled, 0, slices.DeleteFunc(slices.Clone(order.Tickets), func(t orderpool.Ticket) bool { return t.Run != run.ID }))
		case t.State == orderpool.Issued:
			// An unpaid change counts on this ticket's money, which is about to go back.
			if change := b.Tickets.Ticket(t.ID).Changing; change != "" {
				b.End(b.Orders.Order(change), orderpool.Cancelled, orderpool.TrainCancelled, "")
			}
			b.Refund(order, t, 0, orderpool.ForCancelledTrain, "")
		}
	}
}

func followTimes(b *office.Batch, order *orderpool.Order, run *inventory.Run) {
	var moved []orderpool.Ticket
	was := map[ticket.ID]ticket.Details{}
	for i := range order.Tickets {
		t := &order.Tickets[i]
		before := t.Details
		if t.Run != run.ID || !t.Live() || !t.SetTimes(run) {
			continue
		}
		t.Retimed, was[t.ID] = true, before
		if !t.CollectBy.IsZero() {
			t.CollectBy = t.CollectBy.Add(t.Departs.Sub(before.Departs.Time))
		}
		if t.State == orderpool.Held {
			order.Expires = rules.Earliest(order.Expires, t.Departs.Time)
		}
		if t.Person != "" {
			b.RetimeJourney(t)
		}
		b.Tickets.Restate(t.ID, t.Details)
		if issued := b.Tickets.Ticket(t.ID); issued != nil && issued.Changing != "" {
			change := b.Orders.Order(issued.Changing)
			change.Expires = rules.Earliest(change.Expires, b.Standing(t).ChangeLapses())
			b.Orders.Save(change)
		}
		moved = append(moved, *t)
	}
	if moved != nil {
		b.Orders.Save(order)
		b.TellMoved(order, moved, was)
	}
}
