package seatpool

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/bits-and-blooms/bitset"

	"railpool/dictionary"
	"railpool/internal/kit/fault"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/rules"
)

// Quota keeps places on a train's runs for a channel or one agency, for long rides, or both.
type Quota struct {
	Class        string        `bson:"class"`
	Places       int           `bson:"places"`
	Channel      rules.Channel `bson:"channel,omitempty"`
	Agency       string        `bson:"agency,omitempty"` // the ID of the only agency that may have them
	From         string        `bson:"from,omitempty"`   // with to: only rides that cover this one may have the places
	To           string        `bson:"to,omitempty"`
	UntilMinutes int           `bson:"until_minutes"`        // the places fall back to everyone this long before the run starts
	FirstDate    string        `bson:"first_date,omitempty"` // only runs that start from then
	LastDate     string        `bson:"last_date,omitempty"`  // and until then
}

const maxUntilMinutes = 366 * 24 * 60

// String describes the quota for a log or a terminal.
func (q Quota) String() string {
	text := fmt.Sprintf("%d %s", q.Places, q.Class)
	if q.Channel != "" {
		text += " for " + string(q.Channel)
	}
	if q.Agency != "" {
		text += " " + q.Agency
	}
	if q.FirstDate+q.LastDate != "" {
		text += " on " + q.FirstDate + "…" + q.LastDate
	}
	if q.From != "" {
		text += " over " + q.From + "→" + q.To
	}
	return fmt.Sprintf("%s until %d min before the start", text, q.UntilMinutes)
}

type trainQuotas struct {
	Train    string  `bson:"_id"`
	Quotas   []Quota `bson:"quotas"`
	Revision int     `bson:"revision,omitempty"` // grows with each change by an operator
	Uses     int64   `bson:"uses"`               // grows with each write, as one that changes nothing locks nothing
}

// Check says why a quota could keep nothing on a train.
func (q Quota) Check(train *dictionary.Train) error {
	class, ok := train.Consist.Class(q.Class)
	if !ok {
		return fault.Field("class", "%s has no class %q", train.Name, q.Class)
	}
	if places := len(train.Consist.Classes[class].Places); q.Places > places {
		return fault.Field("places", "%s has only %d places in that class", train.Name, places).Because(fault.QuotaTooLarge, "most", places)
	}
	if q.Places < 1 {
		return fault.Field("places", "must be at least 1")
	}
	if q.UntilMinutes < 0 || q.UntilMinutes > maxUntilMinutes {
		return fault.Field("until_minutes", "must be from 0 to %d", maxUntilMinutes)
	}
	if q.Channel != "" && !slices.Contains(rules.Channels, q.Channel) {
		return fault.Field("channel", "must be web, window, phone or agency")
	}
	if q.Agency != "" && q.Channel != rules.Agency {
		return fault.Field("channel", "must be agency, or left out, for one agency's quota")
	}
	if q.LastDate != "" && q.LastDate < q.FirstDate {
		return fault.Field("last_date", "is before first_date").Because(fault.BadRange)
	}
	if q.Channel == "" && q.From == "" {
		return fault.Field("channel", "name a channel, or from and to, to keep the places for").Because(fault.QuotaForNobody)
	}
	if _, _, ok := train.Ride(q.From, q.To); !ok && q.From+q.To != "" {
		return fault.Field("from", "%s does not run from %q to %q", train.Name, q.From, q.To)
	}
	return nil
}

// Quotas returns a train's quotas, and their revision.
func (p *Pool) Quotas(ctx context.Context, train string) ([]Quota, int, error) {
	doc, err := p.quotas.One(ctx, train)
	if doc == nil {
		return nil, 0, err
	}
	return doc.Quotas, doc.Revision, err
}

// Quotas is the pool's, as the transaction sees them.
func (b *Batch) Quotas(train string) ([]Quota, int) {
	doc := cmp.Or(b.quotas.Get(train), &trainQuotas{})
	return doc.Quotas, doc.Revision
}

// SetQuotas replaces a train's quotas, and returns its open runs, to which it has applied them.
func (b *Batch) SetQuotas(train string, quotas []Quota) (runs []*inventory.Run) {
	doc := b.lockQuotas(train)
	doc.Quotas, doc.Revision = quotas, doc.Revision+1
	days, err := b.pool.Days(b.tx.Context())
	b.tx.Must(err)
	for start := range days {
		b.Want(inventory.ID(start, train))
	}
	for start := range days {
		if run := b.Run(inventory.ID(start, train)); run != nil {
			b.applyQuotas(run)
			runs = append(runs, run)
		}
	}
	return runs
}

// lockQuotas has a train's quotas written, so that a run cannot open unseen while they are being set.
func (b *Batch) lockQuotas(train string) *trainQuotas {
	doc := cmp.Or(b.quotas.Get(train), &trainQuotas{Train: train})
	doc.Uses++
	b.quotas.Put(train, doc)
	return doc
}

// applyQuotas sets aside places on a run for each of its train's quotas. It
// takes places that are still free, from the back, where the public buys last.
func (b *Batch) applyQuotas(run *inventory.Run) {
	run.Quotas = nil
	b.save(run)
	for _, q := range b.lockQuotas(run.Train.Name).Quotas {
		if start := run.Start.String(); start < q.FirstDate || start > cmp.Or(q.LastDate, start) || q.Check(run.Train) != nil {
			continue // it was set for other days, or for another variant or version of the train
		}
		kept := inventory.Quota{Channel: q.Channel, Agency: q.Agency, Places: &bitset.BitSet{}, Until: run.Departs(0).Add(-time.Duration(q.UntilMinutes) * time.Minute)}
		kept.Class, _ = run.Train.Consist.Class(q.Class)
		span := inventory.Ride{To: run.Legs()}
		if q.From != "" {
			span.From, span.To, _ = run.Train.Ride(q.From, q.To)
			kept.Cover = span
		}
		free := run.Free(kept.Class, span)
		if accessible := run.Class(kept.Class).Accessible; accessible != nil {
			free.InPlaceDifference(accessible)
		}
		for _, other := range run.Quotas {
			if other.Class == kept.Class {
				free.InPlaceDifference(other.Places)
			}
		}
		places := slices.Collect(free.EachSet())
		for _, place := range places[max(0, len(places)-q.Places):] {
			kept.Places.Set(place)
		}
		run.Quotas = append(run.Quotas, kept)
	}
}
