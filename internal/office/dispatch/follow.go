package dispatch

import (
	"context"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"time"

	"railpool/internal/kit/fault"
	"railpool/internal/office"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/ticket"
	"railpool/internal/store/outbox"
)

const (
	// followKind names the tasks that bring a run's orders in line with it.
	followKind = "run.follow"
	// followAgain is when the outbox repeats the work, in case the process that began it died.
	followAgain = 10 * time.Second
	// A step follows about stepTickets tickets, and a node takes stepsAtOnce steps
	// at a time, however many runs are changing. So buyers never wait long behind them.
	stepTickets = 200
	stepsAtOnce = 2
)

// following says which of a run's orders have still to follow a change.
type following int

const (
	everyone following = iota
	waitlist
	nobody
)

type followTask struct {
	Run inventory.RunID
	Who following
	ID  string // under which it is in the outbox
}

// leaveTask has the outbox finish a change to a run, unless follow has by then.
func leaveTask(b *office.Batch, id inventory.RunID, who following) followTask {
	task := followTask{id, who, fmt.Sprintf("follow-%s-%d", id, b.Seats.Run(id).Version)}
	if who != nobody {
		b.AddTask(outbox.Task{ID: task.ID, Kind: followKind, Payload: task, Due: b.Now.Add(followAgain)})
	}
	return task
}

// follow brings the orders on a run in line with it, a step at a time. It is safe to repeat.
func (d *Desk) follow(ctx context.Context, task followTask) (effects []office.Effect, err error) {
	if task.Who == nobody {
		return nil, nil
	}
	var steps [][]ticket.OrderID
	err = d.step(ctx, func() (err error) {
		steps, err = d.divide(ctx, task)
		return err
	})
	for i := 0; i < len(steps) && err == nil; i++ {
		err = d.step(ctx, func() error {
			load := func(b *office.Batch) { wantToFollow(b, task.Run, steps[i]) }
			more, err := office.Do(ctx, d.office, inventory.Slot(task.Run.Train()), load, func(b *office.Batch) ([]office.Effect, error) {
				if i == len(steps)-1 && task.ID != "" {
					b.RemoveTask(task.ID)
				}
				return followAll(b, task.Run, steps[i]), nil
			})
			effects = append(effects, more...)
			return err
		})
	}
	return effects, err
}

func (d *Desk) step(ctx context.Context, take func() error) error {
	if err := d.stepping.Acquire(ctx, 1); err != nil {
		return fault.New(fault.Unavailable, "the run has changed, and its orders are still following; they will without this request")
	}
	defer d.stepping.Release(1)
	return take()
}

// divide lists the orders that have to follow, in steps. Where they compete for places on other runs, early buyers come first.
func (d *Desk) divide(ctx context.Context, task followTask) (steps [][]ticket.OrderID, err error) {
	run, err := d.seats.Run(ctx, task.Run)
	if run == nil {
		return nil, err
	}
	var tickets []string
	if task.Who == everyone {
		if tickets, err = d.seats.Tickets(ctx, run); err != nil {
			return nil, err
		}
	}
	sizes := map[ticket.OrderID]int{}
	for _, id := range tickets {
		sizes[ticket.ID(id).Order()]++
	}
	orders := slices.Sorted(maps.Keys(sizes))
	if len(run.Rebook) > 0 {
		if orders, err = d.orders.OldestFirst(ctx, orders); err != nil {
			return nil, err
		}
	}
	waiting, err := d.orders.WaitingFor(ctx, run.ID)
	size := stepTickets
	for _, id := range slices.Concat(slices.Compact(waiting), orders) {
		if size >= stepTickets {
			steps, size = append(steps, nil), 0
		}
		steps[len(steps)-1], size = append(steps[len(steps)-1], id), size+max(sizes[id], 1)
	}
	slog.InfoContext(ctx, "orders follow their run", "run", run.ID, "orders", len(waiting)+len(orders))
	return steps, err
}

func wantToFollow(b *office.Batch, id inventory.RunID, orders []ticket.OrderID) {
	if run := b.Seats.Want(id); run != nil {
		for _, other := range run.Rebook {
			b.Seats.Want(other)
		}
	}
	for _, order := range orders {
		b.WantWhole(order)
	}
}

func followAll(b *office.Batch, id inventory.RunID, orders []ticket.OrderID) (effects []office.Effect) {
	for _, orderID := range orders {
		switch order, run := b.Orders.Order(orderID), b.Seats.Run(id); {
		case order == nil || run == nil:
		case order.Waiting():
			b.FollowQueued(order, id)
		case run.State == inventory.Cancelled:
			effects = append(effects, b.Revise(order, id, func() { followCancelled(b, order, run) })...)
		default:
			effects = append(effects, b.Revise(order, id, func() { office.FollowTimes(order, run) })...)
		}
	}
	return effects
}
