package seatpool

import (
	"context"

	"railpool/internal/rail/inventory"
)

// Span is the neighbouring legs of one place that one hold or ticket occupies.
type Span struct {
	Class, Place int
	Ride         inventory.Ride
	Ticket       string
}

// Spans returns what a run's seat documents hold, each place's in running order.
func (p *Pool) Spans(ctx context.Context, run *inventory.Run) (spans []Span, err error) {
	err = p.occupied(ctx, run, func(class, place, leg int, ticket string) {
		if last := len(spans) - 1; last >= 0 && spans[last] == (Span{class, place, inventory.Ride{From: spans[last].Ride.From, To: leg}, ticket}) {
			spans[last].Ride.To++
			return
		}
		spans = append(spans, Span{class, place, inventory.Ride{From: leg, To: leg + 1}, ticket})
	})
	return spans, err
}
