package helpdesk

import (
	"cmp"
	"context"
	"slices"
	"time"

	"railpool/internal/kit/fault"
	"railpool/internal/office"
	"railpool/internal/people/traveller"
	"railpool/internal/rail/identity"
	"railpool/internal/rail/inventory"
	"railpool/internal/store/journal"
	"railpool/orderpool"
)

// SetBar bars the holder of a document from buying until a time, which may be zero, or lets them again. The tickets that they have stay good.
func (d *Desk) SetBar(ctx context.Context, holder identity.Document, barred bool, until time.Time, reason string) error {
	holder, err := d.travellers.Normalize(holder)
	reason, unexplained := journal.Reason(reason, barred)
	if err = cmp.Or(err, unexplained); err != nil {
		return err
	} else if !until.IsZero() && !until.After(d.clock()) {
		return fault.Field("until", "has passed")
	}
	person := d.travellers.Person(holder)
	return d.office.Apply(ctx, inventory.Slot(string(person)), func(b *office.Batch) { b.WantJourneys(person) }, func(b *office.Batch) {
		entry, bar := journal.Entry{Action: journal.Barred, Subject: string(person), Reason: reason}, &traveller.Bar{Since: b.Now, Until: until, Reason: reason, Issuer: holder.Issuer()}
		if !barred {
			entry.Action, bar = journal.Unbarred, nil
		}
		b.SetBar(person, bar)
		b.Record(entry)
	})
}

// Export returns the orders that name the holder of a document, cut down to that person's own part, and any bar on them.
func (d *Desk) Export(ctx context.Context, holder identity.Document) (found Found, err error) {
	if holder, err = d.travellers.Normalize(holder); err != nil {
		return found, err
	}
	if found.Orders, err = d.orders.Naming(ctx, holder); err != nil {
		return found, err
	}
	for _, order := range found.Orders {
		order.Tickets = slices.DeleteFunc(order.Tickets, func(t orderpool.Ticket) bool { return !t.Passenger.Is(holder) })
		if order.Wait != nil {
			order.Wait.Passengers = slices.DeleteFunc(order.Wait.Passengers, func(p orderpool.Rider) bool { return !p.Is(holder) })
		}
	}
	if found.Bar, err = d.travellers.Bar(ctx, holder, d.clock()); err != nil {
		return found, err
	}
	return found, d.journal.Write(ctx, journal.Entry{Action: journal.Exported, Orders: IDs(found.Orders)})
}
