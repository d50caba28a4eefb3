package boarding

import (
	"context"

	"railpool/internal/kit/fault"
	"railpool/internal/office"
	"railpool/internal/people/account"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/money"
	"railpool/internal/rail/ticket"
	"railpool/orderpool"
	"railpool/pickuppool"
)

// Payment is how a passenger pays a conductor, who takes the money at once.
type Payment struct {
	Method   string
	Expected office.Expected
	DryRun   bool // only the sum is wanted
}

// Sold is what a passenger pays on board, and the ticket that they then have.
type Sold struct {
	Due      money.Amount
	Currency string
	Ticket   ticket.ID
	Details  ticket.Details
}

func (p Payment) check(due money.Amount, currency string) error {
	if !orderpool.AtWindow(p.Method) {
		return fault.Field("method", "a conductor takes cash or card").Because(fault.MethodRefused)
	}
	return p.Expected.Check(due, 0, currency)
}

// take books money in the conductor's shift.
func (p Payment) take(b *office.Batch, c account.Caller, order *orderpool.Order, amount money.Amount) {
	payment := order.StartPayment(p.Method, b.Now)
	payment.Amount = amount
	b.Orders.Receive(order, payment, b.Now, office.Till(c))
}

// seen marks a ticket that a conductor has just dealt with as checked.
func seen(b *office.Batch, c account.Caller, id ticket.ID) {
	if t := b.Tickets.Ticket(id); t.LastScan(pickuppool.Check) == nil {
		_ = use(b, t, pickuppool.Scan{Kind: pickuppool.Check, At: b.Now, By: c.ID, Place: c.Name}) // too many scans do not undo a sale
	}
}

// Sell sells a ride to somebody on board, also from a call that has been passed. They need a place only on the legs still to come.
func (d *Desk) Sell(ctx context.Context, r office.Request, request *office.TicketRequest, pay Payment) (Sold, error) {
	items := []office.Item{{Aboard: true}}
	invalid := d.office.Check(&items[0], request)
	if invalid != nil {
		items = nil
	}
	load := func(b *office.Batch) { b.WantItems(items) }
	plan := func(b *office.Batch, order *orderpool.Order) (*office.Plan, error) {
		if invalid != nil {
			return nil, invalid
		}
		p, err := b.PlanSale(order, items)
		if err != nil {
			return nil, err
		}
		return p, b.Accept(&office.Visitor{}, order, p, pay.check(p.Price(), p.Currency()))
	}
	slot := inventory.Slot(request.Run.Train())
	if pay.DryRun {
		return office.Do(ctx, d.office, slot, load, func(b *office.Batch) (Sold, error) {
			p, err := plan(b, office.Imagined(r.Caller))
			if err != nil {
				return Sold{}, err
			}
			return Sold{Due: p.Price(), Currency: p.Currency(), Details: p.Tickets[0].Details}, nil
		})
	}
	order, err := d.office.Place(ctx, r, slot, nil, load, func(b *office.Batch, _ *office.Visitor, order *orderpool.Order) error {
		p, err := plan(b, order)
		if err != nil {
			return err
		}
		order.Kind, order.Aboard, order.Total = orderpool.Sale, true, p.Price()
		b.HoldUnpaid(order, p)
		pay.take(b, r.Caller, order, order.Total)
		b.Paid(order, office.Till(r.Caller))
		seen(b, r.Caller, order.Tickets[0].ID)
		return nil
	})
	if err != nil {
		return Sold{}, err
	}
	return Sold{order.Payments[0].Amount, order.Currency, order.Tickets[0].ID, order.Tickets[0].Details}, nil
}
