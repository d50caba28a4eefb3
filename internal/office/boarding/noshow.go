package boarding

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"time"

	"railpool/internal/office"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/ticket"
	"railpool/pickuppool"
)

// noShowsEvery is how often a node looks for no-shows.
const noShowsEvery = 5 * time.Second

// KeepReselling calls Resell until ctx ends, if the railway resells no-shows' places.
func (d *Desk) KeepReselling(ctx context.Context, mine func(slot int) bool) {
	if d.rules.Boarding.Resell == 0 {
		return
	}
	for tick := time.Tick(noShowsEvery); ; {
		select {
		case <-ctx.Done():
			return
		case <-tick:
		}
		if err := d.Resell(ctx, mine); err != nil && ctx.Err() == nil {
			slog.Warn("could not put no-shows' places on sale; still trying", "error", err)
		}
	}
}

// Resell puts on sale again the places of those who have missed their train at a station that checked who boarded.
func (d *Desk) Resell(ctx context.Context, mine func(slot int) bool) (err error) {
	wait, now := d.rules.Boarding.Grace+d.rules.Boarding.Resell, d.clock()
	var runs []*inventory.Run
	for run := range d.remaining.Each {
		if len(run.Checked) > len(run.Resold) && d.rules.Boarding.Resell > 0 && mine(inventory.Slot(run.Train.Name)) {
			runs = append(runs, run)
		}
	}
	for _, run := range runs {
		for _, call := range run.Checked {
			if !slices.Contains(run.Resold, call) && !now.Before(run.Departs(call).Add(wait)) {
				err = errors.Join(err, d.resell(ctx, run.ID, call))
			}
		}
	}
	return err
}

func (d *Desk) resell(ctx context.Context, id inventory.RunID, call int) error {
	tickets, err := d.pickup.OnRun(ctx, id)
	if err != nil {
		return err
	}
	slot := inventory.Slot(id.Train())
	tickets = slices.DeleteFunc(tickets, func(t *pickuppool.Ticket) bool { return !t.Missed([]int{call}, d.clock()) })
	err = office.Each(tickets, func(missed *pickuppool.Ticket) error {
		return d.office.Apply(ctx, slot, func(b *office.Batch) { b.WantWhole(missed.ID.Order()) }, func(b *office.Batch) {
			order := b.Orders.Order(missed.ID.Order())
			if t := order.Ticket(missed.ID); t != nil && t.Run == id && !t.Forfeited && b.Standing(t).Missed() && b.Now.Before(t.Arrives.Time) {
				b.Forfeit(order, t)
			}
		})
	})
	if err != nil {
		return err
	}
	return d.office.Apply(ctx, slot, func(b *office.Batch) { b.Seats.Want(id) }, func(b *office.Batch) {
		if run := b.Seats.Run(id); run != nil {
			b.Seats.MarkResold(run, call)
		}
	})
}

// reinstate finds a place again for somebody on board who was taken for a no-show.
func reinstate(b *office.Batch, id ticket.ID) error {
	order := b.Orders.Order(id.Order())
	t := order.Ticket(id)
	to, _, err := Extension{}.plan(b, order, t)
	if err == nil {
		b.Extend(order, t, to, t.Price)
	}
	return err
}
