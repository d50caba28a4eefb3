package upkeep

import (
	"cmp"
	"context"
	"slices"

	"railpool/internal/office"
	"railpool/internal/outside/notice"
	"railpool/internal/rail/identity"
	"railpool/internal/rail/ticket"
	"railpool/internal/store/journal"
	"railpool/orderpool"
)

// Forget bars a passenger's account from ordering, and erases the personal data in all its orders, tickets
// and unsent notices. It keeps their books. It refuses while any is to be travelled, waited for or refunded.
func (d *Desk) Forget(ctx context.Context, r office.Request) error {
	orders, err := d.office.CloseAccount(ctx, r)
	if err != nil {
		return err
	}
	err = office.Each(orders, func(seen *orderpool.Order) error {
		return d.office.Apply(ctx, office.OrderSlot(seen.ID), func(b *office.Batch) { b.WantPersonal(seen.ID) }, func(b *office.Batch) {
			if order := b.Orders.Order(seen.ID); order != nil {
				anonymize(b, order, nil)
				b.RecordOrder(journal.Erased, order, 0, "")
			}
		})
	})
	return cmp.Or(err, d.withdrawNotices(ctx, orders), d.notices.Withdraw(ctx, notice.ResetsOf(r.ID)))
}

func (d *Desk) withdrawNotices(ctx context.Context, orders []*orderpool.Order) error {
	ids := make([]string, len(orders))
	for i, order := range orders {
		ids[i] = string(order.ID)
	}
	return d.notices.Withdraw(ctx, ids...)
}

// ForgetPerson erases the holder of a document from every order that names them, and returns how many those are.
// It keeps the books, the other passengers and any bar. It refuses while one of the orders is unfinished.
func (d *Desk) ForgetPerson(ctx context.Context, holder identity.Document, reason string) (int, error) {
	holder, err := d.office.Normalize(holder)
	reason, unexplained := journal.Reason(reason, false)
	if err = cmp.Or(err, unexplained); err != nil {
		return 0, err
	}
	orders, err := d.orders.Naming(ctx, holder)
	for _, order := range orders {
		err = cmp.Or(err, office.Finished(order, d.clock()))
	}
	if err == nil {
		err = d.withdrawNotices(ctx, orders) // first, since a repeat would not find the orders again
	}
	if err != nil {
		return 0, err
	}
	return len(orders), office.Each(orders, func(seen *orderpool.Order) error {
		return d.office.Apply(ctx, office.OrderSlot(seen.ID), func(b *office.Batch) { b.WantPersonal(seen.ID) }, func(b *office.Batch) {
			if order := b.Orders.Order(seen.ID); order != nil {
				anonymize(b, order, &holder)
				b.Record(journal.Entry{Action: journal.Erased, Orders: []ticket.OrderID{order.ID}, Reason: reason})
			}
		})
	})
}

// anonymize removes one passenger's personal data from an order and its tickets or, with nil, everybody's.
func anonymize(b *office.Batch, order *orderpool.Order, only *identity.Document) {
	for i := range order.Tickets {
		t := &order.Tickets[i]
		if only != nil && !t.Passenger.Is(*only) {
			continue
		}
		if t.Live() {
			b.DropJourney(t)
		}
		t.Anonymize()
		b.Tickets.Restate(t.ID, t.Details)
	}
	if only == nil {
		order.Anonymize()
	} else if order.Wait != nil {
		order.Wait.Passengers = slices.DeleteFunc(order.Wait.Passengers, func(p orderpool.Rider) bool { return p.Is(*only) })
	}
	b.Orders.Save(order)
}
