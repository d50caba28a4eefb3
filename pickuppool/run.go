package pickuppool

import (
	"cmp"
	"context"
	"slices"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"railpool/internal/rail/inventory"
	"railpool/internal/rail/ticket"
	"railpool/internal/store/database"
)

// OnRun returns the valid tickets for a run, live or archived, in the order of their IDs.
func (p *Pool) OnRun(ctx context.Context, run inventory.RunID) ([]*Ticket, error) {
	return p.onRun(ctx, bson.M{"run": run, "status": Valid}, options.Find())
}

// SoldOn returns the tickets that OnRun would by their IDs, with only the fields that a chart needs.
func (p *Pool) SoldOn(ctx context.Context, run inventory.RunID) (map[ticket.ID]*Ticket, error) {
	drawn := bson.M{"was": 1, "status": 1, "stage": 1, "seat": 1, "departs": 1, "from_call": 1}
	tickets, err := p.onRun(ctx, bson.M{"run": run, "status": Valid}, options.Find().SetProjection(drawn))
	sold := make(map[ticket.ID]*Ticket, len(tickets))
	for _, t := range tickets {
		sold[t.ID] = t
	}
	return sold, err
}

// onRun reads the live tickets before the archive, so that one on its way there is not missed.
func (p *Pool) onRun(ctx context.Context, filter bson.M, opts *options.FindOptionsBuilder) (tickets []*Ticket, err error) {
	for _, coll := range []*mongo.Collection{p.tickets.Live, p.tickets.Archive} {
		found, err := database.All[*Ticket](ctx, coll, filter, opts)
		if err != nil {
			return nil, err
		}
		tickets = append(tickets, found...)
	}
	slices.SortFunc(tickets, func(a, b *Ticket) int { return cmp.Compare(a.ID, b.ID) })
	return slices.CompactFunc(tickets, func(a, b *Ticket) bool { return a.ID == b.ID }), nil
}
