package upkeep

import (
	"cmp"
	"context"

	"railpool/internal/office"
	"railpool/internal/outside/notice"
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
				anonymize(b, order)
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

func anonymize(b *office.Batch, order *orderpool.Order) {
	for _, t := range order.Tickets {
		if t.Live() {
			b.DropJourney(&t)
		}
		t.Anonymize()
		b.Tickets.Restate(t.ID, t.Details)
	}
	order.Anonymize()
	b.Orders.Save(order)
}
